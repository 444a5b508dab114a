import type { Rect } from '@surefoot/controller';
import { checked } from '../../json/checked.js';
import { type LevelPlace, quote } from '../../level-error.js';
import { relativePath, resolvePath, stemOf } from '../../paths.js';
import { isRemote, type MapFiles } from '../files.js';
import type { Reading } from '../reading.js';
import { type Cell, flip, type Picture, type SourceObject, type SourceTile } from '../source-map.js';
import type { LabelReader } from './labels.js';
import {
  colourOf,
  type InFile,
  parseTiled,
  type TiledTile,
  type TiledTileset,
  tileSchema,
  tilesetLink,
  tilesetSchema,
} from './schema.js';

/** What the readers of one map share. */
export interface MapContext {
  readonly files: MapFiles;
  readonly labels: LabelReader;
  readonly reading: Reading;
  readonly cell: { readonly width: number; readonly height: number };
}

/** Reads the objects that make up a tile's collision. */
type ReadShapes = (objects: readonly unknown[], at: InFile) => Promise<SourceObject[]>;

interface Tileset extends Omit<TiledTileset, 'tiles' | 'columns'> {
  readonly file: string;
  readonly columns: number;
  /** Ids below it lie on the tileset's one image. */
  readonly count: number;
  readonly tiles: Map<number, TiledTile & { readonly shapes: SourceObject[] }>;
  readonly cells: Map<number, Cell>;
}

export interface TilesetLink {
  readonly firstGid: number;
  readonly tileset: Tileset;
}

function gridOf(set: TiledTileset): { columns: number; count: number } {
  if (set.image == null) return { columns: 0, count: 0 };
  const fit = (image: number | null | undefined, tile: number) =>
    image && tile ? Math.max(0, Math.floor((image - set.margin + set.spacing) / (tile + set.spacing))) : 0;
  const columns = fit(set.imagewidth, set.tilewidth) || (set.columns ?? 0);
  // Tiled writes too low a count when it saves without the image at hand.
  return { columns, count: Math.max(set.tilecount ?? 0, columns * fit(set.imageheight, set.tileheight)) || Infinity };
}

/** A map's tilesets, and the tiles of them that it uses. */
export class Tilesets {
  readonly tiles: SourceTile[] = [];
  private readonly byFile = new Map<string, Tileset>();

  constructor(
    private readonly context: MapContext,
    private readonly readShapes: ReadShapes,
  ) {}

  async link(data: unknown, at: InFile): Promise<TilesetLink> {
    const { firstgid: firstGid, source } = checked(tilesetLink, data, at);
    if (!source) return { firstGid, tileset: await this.read(data, at) };
    const key = resolvePath(at.file, source);
    if (!this.byFile.has(key)) {
      const { file, text } = await this.context.files.follow('tileset', source, at);
      this.byFile.set(key, await this.read(parseTiled(text, file, 'tileset'), { file }));
    }
    return { firstGid, tileset: this.byFile.get(key) as Tileset };
  }

  /** `links` are in order of their first gid. */
  resolve(gid: number, links: readonly TilesetLink[], at: LevelPlace): Cell {
    const plain = gid & 0x0fff_ffff;
    if (!plain) return 0;
    const link = links.findLast(({ firstGid }) => firstGid <= plain);
    const id = plain - (link?.firstGid ?? 0);
    if (!link) {
      this.context.reading.warn(at, `The tile number ${plain} belongs to no tileset, so it is left out.`);
      return 0;
    }
    const { tileset } = link;
    if (!(id < tileset.count || tileset.tiles.has(id))) {
      // Tiled goes by the image as it is now, whatever the tileset says of its size.
      const why = tileset.image
        ? 'Its image may have grown; if so, save the tileset again in Tiled'
        : 'It has no picture, and collides as its layer does. Erase it or replace it';
      this.context.reading.warn(at, `The tileset ${quote(tileset.name ?? '')} has no tile ${id}. ${why}.`);
    }
    if (!tileset.cells.has(id)) tileset.cells.set(id, 8 * this.add(tileset, id));
    const flips =
      (gid >>> 31 ? flip.x : 0) + (gid & 0x4000_0000 ? flip.y : 0) + (gid & 0x2000_0000 ? flip.diagonal : 0);
    return (tileset.cells.get(id) as Cell) + flips;
  }

  /** An image, by its path from the folder of the file that was opened. */
  picture(from: string, image: Pick<TiledTile, 'image' | 'transparentcolor'>, rect: Rect): Picture | undefined {
    if (!image.image || isRemote(image.image)) return undefined;
    const path = relativePath(this.context.files.main, resolvePath(from, image.image));
    return { path, transparent: colourOf(image.transparentcolor), ...rect };
  }

  private async read(data: unknown, at: InFile): Promise<Tileset> {
    const set = checked(tilesetSchema, data, at);
    const tiles: Tileset['tiles'] = new Map();
    for (const entry of Array.isArray(set.tiles) ? set.tiles : byId(set, set.tiles ?? {})) {
      const place = { file: at.file, place: `tileset ${quote(set.name ?? '')}, tile ${JSON.stringify(entry.id)}` };
      const tile = checked(tileSchema, entry, place);
      tiles.set(tile.id, { ...tile, shapes: await this.readShapes(tile.objectgroup?.objects ?? [], place) });
    }
    return { ...set, ...gridOf(set), file: at.file, tiles, cells: new Map() };
  }

  /** Where a tile lies in its image. */
  private pieceOf(set: Tileset, id: number): { rect: Rect; picture: Picture | undefined } {
    const own = set.tiles.get(id);
    const { tilewidth, tileheight, margin, spacing, columns } = set;
    const rect = own?.image
      ? {
          x: own.x ?? 0,
          y: own.y ?? 0,
          width: own.width ?? own.imagewidth ?? tilewidth,
          height: own.height ?? own.imageheight ?? tileheight,
        }
      : {
          x: margin + (id % (columns || 1)) * (tilewidth + spacing),
          y: margin + Math.floor(id / (columns || 1)) * (tileheight + spacing),
          width: tilewidth,
          height: tileheight,
        };
    return {
      rect,
      picture: own?.image || (columns && set.image) ? this.picture(set.file, own?.image ? own : set, rect) : undefined,
    };
  }

  private add(set: Tileset, id: number): number {
    const own = set.tiles.get(id);
    const { labels } = this.context;
    const { tileoffset } = set;
    const { rect, picture } = this.pieceOf(set, id);
    // A frame that cannot show is left out: collision does not depend on it.
    const frames = own?.animation?.flatMap(({ tileid, duration }) => {
      const exists = set.tiles.has(tileid) || (Number.isInteger(tileid) && tileid >= 0 && tileid < set.count);
      const frame = exists && duration >= 1 && duration < 2 ** 31 && this.pieceOf(set, tileid).picture;
      return frame ? [{ ...frame, duration: Math.round(duration) }] : [];
    });
    const [width, height] = [Math.max(1, rect.width), Math.max(1, rect.height)];
    const alignment = /top|bottom|left|right|center/.test(set.objectalignment ?? '')
      ? set.objectalignment
      : 'bottomleft';
    const side = (low: string, high: string) => (alignment?.includes(low) ? 0 : alignment?.includes(high) ? 1 : 0.5);
    return this.tiles.push({
      ...labels.merged(labels.written(own ?? {}, set.file)),
      key: `tile:${set.name || stemOf(set.file)}/${id}`,
      width,
      height,
      drawn: this.drawnBox(set, width, height),
      anchor: { x: side('left', 'right') - tileoffset.x / width, y: side('top', 'bottom') - tileoffset.y / height },
      shapes: own?.shapes ?? [],
      picture,
      frames,
      keepsShape: set.fillmode === 'preserve-aspect-fit',
    });
  }

  private drawnBox({ tileoffset, tilerendersize, fillmode }: Tileset, width: number, height: number): Rect {
    if (tilerendersize !== 'grid') return { ...tileoffset, width, height };
    const { cell } = this.context;
    let [scaleX, scaleY] = [cell.width / width, cell.height / height];
    if (fillmode === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
    return {
      x: tileoffset.x * scaleX + (cell.width - width * scaleX) / 2,
      y: tileoffset.y * scaleY - (cell.height - height * scaleY) / 2,
      width: width * scaleX,
      height: height * scaleY,
    };
  }
}

/** Before Tiled 1.2, a JSON tileset kept its tiles, their properties and those types in three objects keyed by id. */
function byId(set: TiledTileset, tiles: Record<string, Record<string, unknown>>): Record<string, unknown>[] {
  return Object.keys({ ...tiles, ...set.tileproperties }).map((id) => ({
    properties: set.tileproperties?.[id],
    propertytypes: set.tilepropertytypes?.[id],
    ...tiles[id],
    id: Number(id),
  }));
}
