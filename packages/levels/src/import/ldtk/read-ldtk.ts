import type { Json, Point } from '@surefoot/controller';
import { checked, parseJson } from '../../json/checked.js';
import { LevelError, type LevelPlace, quote } from '../../level-error.js';
import type { MapFiles } from '../files.js';
import { Placements, type Properties, type SourceLayer, type SourceMap, type SourceObject } from '../source-map.js';
import {
  type LdtkEntity,
  type LdtkLayer,
  type LdtkLevel,
  type LdtkProject,
  layerSchema,
  levelSchema,
  projectSchema,
} from './schema.js';
import { TileTable, unlabelled } from './tiles.js';

const saveAgain = 'Save the project again from LDtk.';

/** Fields as properties. A point becomes the pixel at the middle of its cell, and a reference its entity's iid. */
function propertiesOf(
  fields: LdtkEntity['fieldInstances'],
  middle: (column: number, row: number) => Point,
): Properties {
  const convert = (value: unknown): Json => {
    if (Array.isArray(value)) return value.map(convert);
    const { cx, cy, entityIid } = (value ?? {}) as Record<string, unknown>;
    const point = typeof cx === 'number' && typeof cy === 'number' && middle(cx, cy);
    return JSON.parse(JSON.stringify(point || (entityIid ?? value ?? null)));
  };
  return Object.fromEntries(fields.map((field) => [field.__identifier, convert(field.__value)]));
}

function readEntity(entity: LdtkEntity, layer: LdtkLayer, { defs }: LdtkProject, table: TileTable): SourceObject {
  const { __gridSize: grid, __pxTotalOffsetX: offsetX, __pxTotalOffsetY: offsetY } = layer;
  const middle = (column: number, row: number) => ({
    x: offsetX + (column + 0.5) * grid,
    y: offsetY + (row + 0.5) * grid,
  });
  const definition = defs.entities.find(({ uid }) => uid === entity.defUid);
  const width = entity.width ?? definition?.width ?? grid;
  const height = entity.height ?? definition?.height ?? grid;
  const [pivotX, pivotY] = entity.__pivot ?? [definition?.pivotX ?? 0, definition?.pivotY ?? 0];
  const [x, y] = entity.px;
  const icon = entity.__tile;
  const path = defs.tilesets.find(({ uid }) => uid === icon?.tilesetUid)?.relPath;
  const [left = 0, top = 0, w = 0, h = 0] = icon?.srcRect ?? [icon?.x, icon?.y, icon?.w, icon?.h];
  return {
    id: entity.iid ?? '',
    classes: [entity.__identifier, ...entity.__tags],
    name: '',
    properties: propertiesOf(entity.fieldInstances, middle),
    form: 'rect',
    x: offsetX + x - pivotX * width,
    y: offsetY + y - pivotY * height,
    width,
    height,
    rotation: 0,
    // LDtk puts an entity's pivot on the same point of its cell.
    anchor: middle(x / grid - pivotX, y / grid - pivotY),
    cell: path ? table.picture(path, { x: left, y: top, width: w, height: h }) : undefined,
    opacity: 1,
  };
}

function intGridOf(layer: LdtkLayer, at: LevelPlace): readonly unknown[] {
  const cells = layer.__cWid * layer.__cHei;
  const values = layer.intGridCsv ?? Array<unknown>(cells).fill(0);
  if (!layer.intGridCsv) for (const { coordId, v } of layer.intGrid) values[coordId] = v + 1;
  if (values.length === cells) return values;
  throw new LevelError(at, `It has ${values.length} cells of data, but its size needs ${cells}.`, saveAgain);
}

/** One layer of the file gives two when an IntGrid carries tiles. */
function readLayer(layer: LdtkLayer, project: LdtkProject, table: TileTable, at: LevelPlace) {
  const { __gridSize: grid, __cWid: columns } = layer;
  const definition = project.defs.layers.find(({ uid }) => uid === layer.layerDefUid);
  const common = {
    ...unlabelled,
    name: layer.__identifier,
    groups: [],
    offset: { x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY },
    opacity: layer.visible ? layer.__opacity : 0,
    parallax: { x: 1 - (definition?.parallaxFactorX ?? 0), y: 1 - (definition?.parallaxFactorY ?? 0) },
    cellWidth: grid,
    cellHeight: grid,
    placements: new Placements(),
    objects: [],
  };
  if (layer.__type === 'Entities') {
    const objects = layer.entityInstances.map((entity) => readEntity(entity, layer, project, table));
    return { count: objects.length, layers: [{ ...common, kind: 'objects', objects }] satisfies SourceLayer[] };
  }

  const layers: SourceLayer[] = [];
  const drawn = [...layer.autoLayerTiles, ...layer.gridTiles];
  if (layer.__type === 'IntGrid') {
    const cells: number[] = [];
    intGridOf(layer, at).forEach((value, index) => {
      if (value === 0) return;
      if (typeof value !== 'number' || !Number.isInteger(value) || value < 0) {
        throw new LevelError(
          at,
          `Cell ${index} is ${JSON.stringify(value).slice(0, 40)}, which is no IntGrid value.`,
          saveAgain,
        );
      }
      const cell = (cells[value] ??= table.value(layer, definition, value));
      common.placements.add((index % columns) * grid, Math.floor(index / columns) * grid, cell);
    });
    layers.push({ ...common, kind: 'values' });
  }
  if (drawn.length) {
    const set = project.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
    if (!set) throw new LevelError(at, `Its tileset, uid ${layer.__tilesetDefUid}, is not in the project.`, saveAgain);
    const placements = new Placements();
    // LDtk's flip bits are the same as a cell's.
    for (const { px, src, f } of drawn) placements.add(px[0], px[1], table.tile(set, src) + f);
    layers.push({
      ...common,
      kind: layer.__type === 'Tiles' ? 'tiles' : 'auto',
      cellWidth: set.tileGridSize,
      cellHeight: set.tileGridSize,
      placements,
      opacities: drawn.some(({ a }) => a !== 1) ? drawn.map(({ a }) => a) : undefined,
    });
  }
  const filled = () => new Set(drawn.map(({ px }) => `${Math.floor(px[0] / grid)} ${Math.floor(px[1] / grid)}`)).size;
  return { count: layer.__type === 'IntGrid' ? common.placements.count : filled(), layers };
}

function backgroundOf({ bgRelPath, __bgPos }: LdtkLevel, table: TileTable): SourceLayer[] {
  if (!bgRelPath || !__bgPos) return [];
  const [x, y, width, height] = __bgPos.cropRect;
  const anchor = { x: __bgPos.topLeftPx[0], y: __bgPos.topLeftPx[1] };
  const size = { width: width * __bgPos.scale[0], height: height * __bgPos.scale[1] };
  const cell = table.picture(bgRelPath, { x, y, width, height });
  return [
    {
      ...unlabelled,
      kind: 'image',
      name: 'Background image',
      groups: [],
      offset: { x: 0, y: 0 },
      opacity: 1,
      parallax: { x: 1, y: 1 },
      cellWidth: 1,
      cellHeight: 1,
      placements: new Placements(),
      objects: [{ ...unlabelled, ...anchor, ...size, id: '', form: 'tile', rotation: 0, anchor, cell, opacity: 1 }],
    },
  ];
}

/** Reads every level of every world of an LDtk project, each with its own top left corner at 0,0. */
export async function readLdtk(data: unknown, files: MapFiles): Promise<SourceMap[]> {
  const project = checked(projectSchema, data, { file: files.main });
  const table = new TileTable();
  const maps: SourceMap[] = [];
  for (const world of [{ ...project, identifier: undefined }, ...project.worlds]) {
    for (const item of world.levels) {
      let file = files.main;
      let level = checked(levelSchema, item, { file, place: `level ${maps.length + 1}` });
      const place = `level ${quote(level.identifier)}`;
      if (!level.layerInstances && level.externalRelPath) {
        const external = await files.follow('level file', level.externalRelPath, { file, place });
        file = external.file;
        level = checked(levelSchema, parseJson(external.text, file), { file });
      }
      if (!level.layerInstances) throw new LevelError({ file, place }, 'It has no layers.', saveAgain);
      const read = level.layerInstances.map((instance, index) => {
        const layer = checked(layerSchema, instance, { file, place: `${place}, layerInstances[${index}]` });
        const at = { file, place: `${place}, layer ${quote(layer.__identifier)}` };
        if (layer.__type === 'IntGrid') files.spendCells(layer.__cWid, layer.__cHei, at);
        return { layer, ...readLayer(layer, project, table, at) };
      });
      const terrain = read.filter(({ layer, count }) => layer.__type === 'IntGrid' && count);
      const grids = terrain.toSorted((a, b) => b.count - a.count).map(({ layer }) => layer.__gridSize);
      const gridSize = grids[0] ?? world.defaultGridSize ?? project.defaultGridSize ?? read[0]?.layer.__gridSize ?? 16;
      const placed = !world.worldLayout?.startsWith('Linear');
      maps.push({
        format: 'ldtk',
        file,
        name: level.identifier,
        gridSize: grids.includes(project.defaultGridSize ?? 0) ? (project.defaultGridSize as number) : gridSize,
        size: { width: level.pxWid, height: level.pxHei },
        properties: {
          ...(world.identifier && { world: world.identifier }),
          ...(placed && { worldX: level.worldX, worldY: level.worldY }),
          ...propertiesOf(level.fieldInstances, (x, y) => ({ x: (x + 0.5) * gridSize, y: (y + 0.5) * gridSize })),
        },
        background: /^#[\da-f]{6}$/i.exec(level.__bgColor ?? '')?.[0].toLowerCase(),
        parallaxOrigin: { x: level.pxWid / 2, y: level.pxHei / 2 },
        tiles: table.tiles,
        layers: [...backgroundOf(level, table), ...read.toReversed().flatMap(({ layers }) => layers)],
        counts: read.map(({ layer, count }) => ({ name: layer.__identifier, count })),
      });
    }
  }
  if (!maps.length) throw new LevelError({ file: files.main }, 'The project has no levels.', 'Add one in LDtk.');
  return maps;
}
