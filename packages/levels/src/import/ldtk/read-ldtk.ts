import type { Point } from '@surefoot/controller';
import { compact } from '../../compact.js';
import { checked, parseJson } from '../../json/checked.js';
import { LevelError, type LevelPlace, quote } from '../../level-error.js';
import type { MapFiles } from '../files.js';
import type { Reading } from '../reading.js';
import { type MapReader, Placements, type SourceLayer, type SourceMap } from '../source-map.js';
import { propertiesOf, readEntity } from './entities.js';
import { type LdtkLayer, type LdtkLevel, type LdtkProject, layerSchema, levelSchema, projectSchema } from './schema.js';
import { lostTileset, TileTable, unlabelled } from './tiles.js';

const saveAgain = 'Save the project again from LDtk.';

function intGridOf(layer: LdtkLayer, at: LevelPlace): readonly unknown[] {
  const cells = layer.__cWid * layer.__cHei;
  const values = layer.intGridCsv ?? Array<unknown>(cells).fill(0);
  if (!layer.intGridCsv) for (const { coordId, v } of layer.intGrid) values[coordId] = v + 1;
  if (values.length === cells) return values;
  throw new LevelError(at, `It has ${values.length} cells of data, but its size needs ${cells}.`, saveAgain);
}

/** One layer of the file gives two when an IntGrid carries tiles. */
function readLayer(layer: LdtkLayer, project: LdtkProject, table: TileTable, at: LevelPlace, reading: Reading) {
  const { __gridSize: grid, __cWid: columns } = layer;
  const definition = project.defs.layers.find(({ uid }) => uid === layer.layerDefUid);
  const common = {
    ...unlabelled,
    name: layer.__identifier,
    groups: [],
    offset: { x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY },
    opacity: layer.visible ? layer.__opacity : 0,
    parallax: { x: 1 - (definition?.parallaxFactorX ?? 0), y: 1 - (definition?.parallaxFactorY ?? 0) },
    scale: definition?.parallaxScaling ? Math.max(0.01, 1 - definition.parallaxFactorX) : 1,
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
    const known = project.defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
    if (!known) reading.warn(at, 'Its tileset is not in the project, so its tiles have no pictures and no tags.');
    const set = known ?? lostTileset(grid);
    const spare = layer.__type === 'Tiles' ? grid - set.tileGridSize : 0;
    const pivoted = { x: spare * (definition?.tilePivotX ?? 0) + 0, y: spare * (definition?.tilePivotY ?? 0) + 0 };
    const shift = (pivoted.x || pivoted.y) && reading.improves() ? pivoted : { x: 0, y: 0 };
    const placements = new Placements();
    // LDtk's flip bits are the same as a cell's.
    for (const { px, src, f } of drawn) placements.add(px[0], px[1], table.tile(set, src, shift) + f);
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

type World = Pick<LdtkProject, 'worldLayout' | 'defaultGridSize'> & { readonly identifier: string | undefined };

interface Setting {
  readonly project: LdtkProject;
  readonly world: World;
  readonly table: TileTable;
  readonly files: MapFiles;
}

async function readLevel(listed: LdtkLevel, place: Point, setting: Setting, reading: Reading): Promise<SourceMap> {
  const { project, world, table, files } = setting;
  const name = `level ${quote(listed.identifier)}`;
  let [file, level] = [files.main, listed];
  if (!level.layerInstances && level.externalRelPath) {
    const external = await files.follow('level file', level.externalRelPath, { file, place: name });
    file = external.file;
    level = checked(levelSchema, parseJson(external.text, file), { file });
  }
  if (!level.layerInstances) throw new LevelError({ file, place: name }, 'It has no layers.', saveAgain);
  const read = level.layerInstances.map((instance, index) => {
    const layer = checked(layerSchema, instance, { file, place: `${name}, layerInstances[${index}]` });
    const at = { file, place: `${name}, layer ${quote(layer.__identifier)}` };
    if (layer.__type === 'IntGrid') files.spendCells(layer.__cWid, layer.__cHei, at);
    return { layer, ...readLayer(layer, project, table, at, reading) };
  });
  const terrain = read.filter(({ layer, count }) => layer.__type === 'IntGrid' && count);
  const grids = terrain.toSorted((a, b) => b.count - a.count).map(({ layer }) => layer.__gridSize);
  const gridSize = grids[0] ?? world.defaultGridSize ?? project.defaultGridSize ?? read[0]?.layer.__gridSize ?? 16;
  return {
    format: 'ldtk',
    file,
    name: level.identifier,
    gridSize: grids.includes(project.defaultGridSize ?? 0) ? (project.defaultGridSize as number) : gridSize,
    size: { width: level.pxWid, height: level.pxHei },
    properties: {
      ...(world.identifier && { world: world.identifier }),
      ...(!world.worldLayout?.startsWith('Linear') && { worldX: level.worldX, worldY: level.worldY }),
      ...propertiesOf(level.fieldInstances, (x, y) => ({ x: (x + 0.5) * gridSize, y: (y + 0.5) * gridSize })),
    },
    background: /^#[\da-f]{6}$/i.exec(level.__bgColor ?? '')?.[0].toLowerCase(),
    parallaxOrigin: { x: level.pxWid / 2, y: level.pxHei / 2 },
    tiles: table.tiles,
    layers: [...backgroundOf(level, table), ...read.toReversed().flatMap(({ layers }) => layers)],
    counts: read.map(({ layer, count }) => ({ name: layer.__identifier, count })),
    room: compact({
      place,
      depth: listed.worldDepth || undefined,
      world: world.identifier,
      id: listed.iid ?? undefined,
    }),
  };
}

/** The linear layouts store no places: there, each level follows the one before it at its depth. */
function placesOf(levels: readonly LdtkLevel[], { worldLayout }: World): Point[] {
  const ends = new Map<number, number>();
  return levels.map(({ worldX, worldY, worldDepth, pxWid, pxHei }) => {
    if (!worldLayout?.startsWith('Linear')) return { x: Math.round(worldX) + 0, y: Math.round(worldY) + 0 };
    const start = ends.get(worldDepth) ?? 0;
    const vertical = worldLayout === 'LinearVertical';
    ends.set(worldDepth, start + (vertical ? pxHei : pxWid));
    return vertical ? { x: 0, y: start } : { x: start, y: 0 };
  });
}

/** Every level of every world of an LDtk project, each with its own top left corner at 0,0. */
export function readLdtk(data: unknown, files: MapFiles): MapReader[] {
  const file = files.main;
  const project = checked(projectSchema, data, { file });
  const table = new TileTable();
  let count = 0;
  const readers = [{ ...project, identifier: undefined }, ...project.worlds].flatMap((world) => {
    const levels = world.levels.map((item) => checked(levelSchema, item, { file, place: `level ${++count}` }));
    return placesOf(levels, world).map(
      (place, index): MapReader =>
        (reading) =>
          readLevel(levels[index] as LdtkLevel, place, { project, world, table, files }, reading),
    );
  });
  if (!readers.length) throw new LevelError({ file }, 'The project has no levels.', 'Add one in LDtk.');
  return readers;
}
