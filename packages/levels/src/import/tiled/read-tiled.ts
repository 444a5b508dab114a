import { limits } from '@surefoot/controller';
import { checked } from '../../json/checked.js';
import { LevelError, quote } from '../../level-error.js';
import { stemOf } from '../../paths.js';
import type { MapFiles } from '../files.js';
import type { Reading } from '../reading.js';
import { type Cell, Placements, type SourceLayer, type SourceMap, type SourceObject } from '../source-map.js';
import { LabelReader } from './labels.js';
import { ObjectReader } from './objects.js';
import { alphaOf, colourOf, type InFile, layerSchema, mapSchema, type TiledLabels, type TiledLayer } from './schema.js';
import { decodeGids } from './tile-data.js';
import type { TilesetLink } from './tilesets.js';

type Inherited = Pick<SourceLayer, 'groups' | 'offset' | 'opacity' | 'parallax' | 'tint'>;

/** The tints of a layer and of its groups multiply. */
function multiply(a: string | undefined, b: string | undefined): string | undefined {
  if (!a || !b) return a ?? b;
  const channel = (at: number) =>
    (Number.parseInt(a.slice(at, at + 2), 16) * Number.parseInt(b.slice(at, at + 2), 16)) / 255;
  return `#${[1, 3, 5].map((at) => Math.round(channel(at)).toString(16).padStart(2, '0')).join('')}`;
}

function inherit(group: Inherited, layer: TiledLayer): Inherited {
  return {
    groups: group.groups,
    offset: { x: group.offset.x + (layer.offsetx ?? 0), y: group.offset.y + (layer.offsety ?? 0) },
    opacity:
      layer.visible === false
        ? 0
        : group.opacity * alphaOf(layer.tintcolor) * Math.min(1, Math.max(0, layer.opacity ?? 1)),
    parallax: { x: group.parallax.x * (layer.parallaxx ?? 1), y: group.parallax.y * (layer.parallaxy ?? 1) },
    tint: multiply(colourOf(layer.tintcolor), group.tint),
  };
}

/** Reads a Tiled map, given as its JSON or as its XML turned into that. */
export async function readTiled(
  data: Readonly<Record<string, unknown>>,
  file: string,
  files: MapFiles,
  reading: Reading,
): Promise<SourceMap> {
  if (typeof data.orientation === 'string' && data.orientation !== 'orthogonal') {
    const reason = `The map is ${data.orientation.slice(0, 40)}, and a side view needs a square grid.`;
    throw new LevelError({ file, place: 'orientation' }, reason, 'Use a map whose orientation is orthogonal.');
  }
  const map = checked(mapSchema, data, { file, place: 'map' });
  const { tilewidth: cellWidth, tileheight: cellHeight } = map;
  const labelReader = await LabelReader.for(file, files, reading);
  const labelsOf = (item: TiledLabels) => labelReader.merged(labelReader.written(item, file));
  const reader = new ObjectReader({
    files,
    labels: labelReader,
    reading,
    cell: { width: cellWidth, height: cellHeight },
  });
  const { tilesets } = reader;
  const links: TilesetLink[] = [];
  for (const [index, link] of map.tilesets.entries()) {
    links.push(await tilesets.link(link, { file, place: `tilesets[${index}]` }));
  }
  links.sort((a, b) => a.firstGid - b.firstGid);
  const known = new Map<number, Cell>();

  function readCells(layer: TiledLayer, at: InFile): Placements {
    const placements = new Placements();
    const { x, y, width, height, data: cells } = layer;
    // An infinite layer with nothing in it has no chunks and no data.
    const blank = map.infinite && !(typeof cells === 'string' ? cells.trim() : cells)?.length;
    const entire = { x: x ?? 0, y: y ?? 0, width: width ?? map.width, height: height ?? map.height, data: cells ?? [] };
    for (const chunk of layer.chunks ?? (blank ? [] : [entire])) {
      const place = layer.chunks ? { file, place: `${at.place}, chunk at ${chunk.x},${chunk.y}` } : at;
      files.spendCells(chunk.width, chunk.height, place);
      const reach = Math.max(
        (Math.abs(chunk.x) + chunk.width) * cellWidth,
        (Math.abs(chunk.y) + chunk.height) * cellHeight,
      );
      if (reach > limits.coordinate) {
        throw new LevelError(
          place,
          `It reaches past ${limits.coordinate} px from 0,0.`,
          'Move it nearer, or split it.',
        );
      }
      decodeGids(chunk.data, layer, chunk.width * chunk.height, place).forEach((gid, index) => {
        if (!gid) return;
        const [column, row] = [chunk.x + (index % chunk.width), chunk.y + Math.floor(index / chunk.width)];
        const cell =
          known.get(gid) ?? tilesets.resolve(gid, links, { file, place: `${at.place}, cell ${column},${row}` });
        known.set(gid, cell);
        if (cell) placements.add(column * cellWidth, row * cellHeight, cell);
      });
    }
    return placements;
  }

  function imageOf(layer: TiledLayer, { offset }: Inherited): SourceObject[] {
    const box = { x: 0, y: 0, width: layer.imagewidth ?? 0, height: layer.imageheight ?? 0 };
    const picture = tilesets.picture(file, layer, box);
    if (!picture) return [];
    const unlabelled = labelsOf({});
    const cell = 8 * tilesets.tiles.push({ ...unlabelled, ...box, key: 'image', drawn: box, shapes: [], picture });
    // Before it had offsets, Tiled placed an image layer by x and y.
    const old = layer.offsetx == null && layer.offsety == null;
    const anchor = old ? { x: offset.x + (layer.x ?? 0), y: offset.y + (layer.y ?? 0) } : offset;
    return [{ ...unlabelled, ...box, ...anchor, id: '', form: 'tile', rotation: 0, anchor, cell, opacity: 1 }];
  }

  const layers: SourceLayer[] = [];
  async function readLayers(list: readonly unknown[], group: Inherited): Promise<void> {
    for (const item of list) {
      const name = (item as { name?: unknown } | null)?.name;
      const at = { file, place: `layer ${typeof name === 'string' ? quote(name) : layers.length + 1}` };
      const layer = checked(layerSchema, item, at);
      const own = inherit(group, layer);
      const labels = labelsOf({ ...layer, type: undefined });
      const common = { ...labels, ...own, cellWidth, cellHeight, placements: new Placements(), objects: [] };
      if (layer.type === 'group') await readLayers(layer.layers, { ...own, groups: [labels, ...group.groups] });
      else if (layer.type === 'tilelayer') layers.push({ ...common, kind: 'tiles', placements: readCells(layer, at) });
      else if (layer.type === 'imagelayer') {
        const repeat = { x: layer.repeatx ?? false, y: layer.repeaty ?? false };
        layers.push({ ...common, kind: 'image', repeat, objects: imageOf(layer, own) });
      } else {
        const objects = await reader.readAll(layer.objects, links, own.offset, at);
        layers.push({ ...common, kind: 'objects', objects, byHeight: layer.draworder !== 'index' });
      }
    }
  }
  await readLayers(map.layers, { groups: [], offset: { x: 0, y: 0 }, opacity: 1, parallax: { x: 1, y: 1 } });

  return {
    format: 'tiled',
    file,
    name: stemOf(file),
    gridSize: Math.min(cellWidth, cellHeight),
    size: map.infinite ? undefined : { width: map.width * cellWidth, height: map.height * cellHeight },
    properties: labelsOf({ ...map, type: undefined }).properties,
    background: colourOf(map.backgroundcolor),
    parallaxOrigin: { x: map.parallaxoriginx, y: map.parallaxoriginy },
    tiles: tilesets.tiles,
    layers,
    counts: layers
      .filter(({ kind }) => kind !== 'image')
      .map(({ name, placements, objects }) => ({ name, count: placements.count + objects.length })),
  };
}
