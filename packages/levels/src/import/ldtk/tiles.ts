import type { Point, Rect } from '@surefoot/controller';
import { resolvePath } from '../../paths.js';
import { isRemote } from '../files.js';
import type { Cell, Labels, SourceTile } from '../source-map.js';
import type { LdtkLayer, LdtkLayerDefinition, LdtkTileset } from './schema.js';

export const unlabelled: Labels = { classes: [], name: '', properties: {} };

/** Custom data is free text. Read as JSON or as lines of `key=value`, `key: value` or `key`, it acts as properties. */
function customProperties(data: string): Labels['properties'] {
  const pairs = data
    .split(/[\n,;{}]/)
    .map((line) => /^\s*"?([\w -]+?)"?\s*(?:[=:]\s*"?(.*?)"?\s*)?$/.exec(line.slice(0, 200)));
  return Object.fromEntries(pairs.flatMap((pair) => (pair?.[1]?.trim() ? [[pair[1], pair[2] ?? true]] : [])));
}

/** Stands in for a tileset that has been deleted from the project. */
export function lostTileset(tileGridSize: number): LdtkTileset {
  return {
    uid: -tileGridSize,
    identifier: 'deleted',
    tileGridSize,
    pxWid: 0,
    spacing: 0,
    padding: 0,
    enumTags: [],
    customData: [],
  };
}

/** The tiles and IntGrid values that a project's levels use. */
export class TileTable {
  readonly tiles: SourceTile[] = [];
  private readonly cells = new Map<string, Cell>();

  /** `shift` is how far a layer's pivot moves a tile that is not of the layer's own size. */
  tile(set: LdtkTileset, [x, y]: readonly [number, number], shift: Point): Cell {
    const { tileGridSize: size, spacing, padding } = set;
    return this.once(`tile ${set.uid} ${x} ${y} ${shift.x} ${shift.y}`, () => {
      const columns = Math.ceil((set.pxWid - 2 * padding) / (size + spacing));
      const id = Math.round((y - padding) / (size + spacing)) * columns + Math.round((x - padding) / (size + spacing));
      return {
        ...plainTile(set.relPath, { x, y, width: size, height: size }),
        drawn: { ...shift, width: size, height: size },
        key: `tile:${set.identifier}/${id}`,
        classes: set.enumTags.filter(({ tileIds }) => tileIds.includes(id)).map(({ enumValueId }) => enumValueId),
        properties: customProperties(set.customData.find(({ tileId }) => tileId === id)?.data ?? ''),
      };
    });
  }

  value(layer: LdtkLayer, definition: LdtkLayerDefinition | undefined, value: number): Cell {
    const size = layer.__gridSize;
    return this.once(`value ${layer.__identifier} ${size} ${value}`, () => {
      const own = definition?.intGridValues.find((item, index) => (item.value ?? index + 1) === value);
      const group = definition?.intGridValuesGroups.find(({ uid }) => uid === own?.groupUid);
      return {
        ...plainTile(null, { x: 0, y: 0, width: size, height: size }),
        key: `value:${own?.identifier || `${layer.__identifier}/${value}`}`,
        classes: [own?.identifier, group?.identifier].filter((name) => typeof name === 'string'),
      };
    });
  }

  /** A piece of an image that is only a picture: an entity's icon or a level's background. */
  picture(path: string, rect: Rect): Cell {
    return this.once(`picture ${path} ${JSON.stringify(rect)}`, () => plainTile(path, rect));
  }

  private once(key: string, make: () => SourceTile): Cell {
    if (!this.cells.has(key)) this.cells.set(key, 8 * this.tiles.push(make()));
    return this.cells.get(key) as Cell;
  }
}

function plainTile(path: string | null | undefined, rect: Rect): SourceTile {
  const { width, height } = rect;
  const picture = path && !isRemote(path) ? { path: resolvePath('', path), ...rect } : undefined;
  return { ...unlabelled, key: 'image', width, height, drawn: { x: 0, y: 0, width, height }, shapes: [], picture };
}
