import type { Json, Level, Link, Point, Rect } from '@surefoot/controller';
import type { LevelSource } from '../document.js';
import type { Reading } from './reading.js';

// What the Tiled and LDtk readers both give: a map in pixels, with nothing yet decided about what it means.

export type Properties = Readonly<Record<string, Json>>;

/** All that an author can write on a layer, a tile or an object. */
export interface Labels {
  /** Tiled's class; LDtk's identifier and tags. */
  readonly classes: readonly string[];
  readonly name: string;
  readonly properties: Properties;
  /** The properties whose type is a reference to an object. */
  readonly links?: readonly Link[] | undefined;
  /** The properties whose type is a number, and which therefore are no references. */
  readonly amounts?: readonly string[] | undefined;
}

/** The members of the properties that are a Tiled class, at any depth. */
export function membersOf(properties: Properties): [string, Json][] {
  return Object.entries(properties).flatMap(([, value]) =>
    isGroup(value) ? [...Object.entries(value), ...membersOf(value)] : [],
  );
}

export function isGroup(value: unknown): value is Properties {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A piece of an image. A width of 0 stands for the whole of one whose size the map does not give. */
export interface Picture extends Rect {
  readonly path: string;
  readonly transparent?: string | undefined;
}

export interface SourceTile extends Labels {
  /** Its key in a mapping: `tile:forest/12`, or `value:dirt` for an IntGrid value. */
  readonly key: string;
  /** Its own size, which its collision shapes are measured in. */
  readonly width: number;
  readonly height: number;
  /** Its size in a tile layer, and its distance there from the bottom left of the cell. */
  readonly drawn: Rect;
  readonly shapes: readonly SourceObject[];
  readonly picture?: Picture | undefined;
  /** Its animation. Durations are in milliseconds. */
  readonly frames?: readonly (Picture & { readonly duration: number })[] | undefined;
  /** The point of a tile object's box, from 0 to 1, that the object's x and y name. */
  readonly anchor?: Point;
  /** Whether a tile object shows it at its own proportions, in the middle of the object's box. */
  readonly keepsShape?: boolean;
}

/** A tile and its flips in one number, as in an `ArtLayer`: 8 × (index in `SourceMap.tiles` + 1) + flips. */
export type Cell = number;
export const flip = { x: 1, y: 2, diagonal: 4 } as const;

export function tileOf(tiles: readonly SourceTile[], cell: Cell): SourceTile {
  return tiles[(cell >> 3) - 1] as SourceTile;
}

/** `x`, `y` is the top left corner of its box, and the box is turned clockwise about that corner. */
export interface SourceObject extends Labels, Rect {
  readonly id: string;
  readonly form: 'rect' | 'ellipse' | 'capsule' | 'polygon' | 'polyline' | 'point' | 'text' | 'tile';
  readonly rotation: number;
  /** The point that the editor places it by. */
  readonly anchor: Point;
  /** Of a polygon or polyline, from `x`, `y`. */
  readonly points?: readonly Point[] | undefined;
  /** Its picture; a `tile` takes its shapes from it too. */
  readonly cell?: Cell | undefined;
  /** The pieces that its picture is drawn in, where that is not one stretched over its box. */
  readonly pieces?: readonly (Rect & { readonly cell: Cell })[] | undefined;
  /** 0 when hidden. */
  readonly opacity: number;
  /** Whether the editor allows only one of its kind, as is usual for the player. */
  readonly single?: boolean;
}

/** The non-empty cells of a layer in drawing order, so that cost follows content and not a map's claimed size. */
export class Placements {
  count = 0;
  private data = new Int32Array(3 * 64);

  /** `x` and `y` are whole pixels from the layer's offset to the top left of the cell. */
  add(x: number, y: number, cell: Cell): void {
    const start = this.count++ * 3;
    if (start === this.data.length) {
      const larger = new Int32Array(start * 2);
      larger.set(this.data);
      this.data = larger;
    }
    this.data[start] = x;
    this.data[start + 1] = y;
    this.data[start + 2] = cell;
  }

  forEach(visit: (x: number, y: number, cell: Cell, index: number) => void): void {
    const { data, count } = this;
    for (let index = 0; index < count; index++) {
      visit(data[index * 3] as number, data[index * 3 + 1] as number, data[index * 3 + 2] as number, index);
    }
  }
}

export interface SourceLayer extends Labels {
  /** `auto` tiles are drawn by rules over an IntGrid, whose `values` are the terrain. */
  readonly kind: 'tiles' | 'values' | 'auto' | 'objects' | 'image';
  /** The groups around it, innermost first. */
  readonly groups: readonly Labels[];
  /** Added to its placements. Objects have it added already. */
  readonly offset: Point;
  /** 0 when hidden. */
  readonly opacity: number;
  readonly tint?: string | undefined;
  readonly parallax: Point;
  /** How much its pictures are shrunk towards the map's `parallaxOrigin`. */
  readonly scale?: number;
  readonly repeat?: { readonly x: boolean; readonly y: boolean };
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly placements: Placements;
  /** One for each placement, where they are not all 1. */
  readonly opacities?: readonly number[] | undefined;
  readonly objects: readonly SourceObject[];
  /** Whether lower objects are drawn over higher ones, whatever their order. */
  readonly byHeight?: boolean;
}

export interface SourceMap {
  readonly format: 'tiled' | 'ldtk';
  readonly file: string;
  readonly name: string;
  readonly gridSize: number;
  /** Undefined for an infinite map. */
  readonly size: { readonly width: number; readonly height: number } | undefined;
  readonly properties: Properties;
  readonly background: string | undefined;
  readonly parallaxOrigin: Point;
  readonly tiles: readonly SourceTile[];
  /** Back to front. */
  readonly layers: readonly SourceLayer[];
  readonly counts: LevelSource['layers'];
  /** Where it lies, if it is a room of a world. */
  readonly room?: Room | undefined;
}

export type Room = Pick<Level, 'place' | 'depth' | 'world' | 'id'>;

/** Reads one map. It may be called twice: see `Reading`. */
export type MapReader = (reading: Reading) => Promise<SourceMap>;
