import { checkInteger } from '../checks/check.js';
import { clone } from '../checks/json.js';
import { partsOf, SOLID } from '../collision/mask.js';
import type { Window } from '../collision/nearby.js';
import { type Piece, pieceOf } from '../collision/piece.js';
import type { Level, Shape } from '../level/level.js';
import { limits } from '../limits.js';
import { diff, put, type Table } from '../stored/table.js';

/** Cells along the side of a chunk. */
const CHUNK = 4;

/** What a world needs of its cells. */
export interface Grid extends Pick<TileGrid, 'edits' | 'revision' | 'indexOf' | 'shapeAt' | 'set' | 'load' | 'gather'> {
  /** What a snapshot's edits are told apart from. */
  readonly level: { readonly shapes: readonly Shape[]; readonly cells: ArrayLike<number> };
}

/** A level's cells, with the changes made to them during play. */
export class TileGrid {
  revision = 0;
  /** The cells that differ from the level, by index. */
  edits: Table<Shape | null> = undefined;
  /** By cell value: nothing, the level's shapes, then those that were set later. */
  readonly #shapes: (Shape | null)[];
  #values: Map<Shape | null | string, number> | undefined;
  readonly #cells: Uint16Array;
  /** The pieces of each square of cells, made when first needed and shared by all who come near. */
  readonly #chunks: (readonly Piece[] | undefined)[];
  readonly #across: number;
  readonly #down: number;
  readonly #side: number;
  readonly #x: number;
  readonly #y: number;

  constructor(readonly level: Level) {
    this.#cells = new Uint16Array(level.cells);
    this.#shapes = [null, ...level.shapes];
    this.#across = Math.ceil(level.columns / CHUNK) | 0;
    this.#down = Math.ceil(level.rows / CHUNK) | 0;
    this.#chunks = Array<undefined>(this.#across * this.#down).fill(undefined);
    this.#side = (level.tileSize * CHUNK) | 0;
    this.#x = level.origin.x | 0;
    this.#y = level.origin.y | 0;
  }

  /** The index of a cell, or -1 outside the grid. */
  indexOf(column: number, row: number): number {
    const { columns, rows } = this.level;
    return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
  }

  shapeAt(column: number, row: number): Shape | null {
    return this.#shapes[this.#cells[this.indexOf(column, row)] ?? 0]!;
  }

  /** The cell value for a shape. Equal shapes share one, so that snapshots do not depend on object identity. */
  #valueOf(shape: Shape | null): number {
    const values = (this.#values ??= new Map(this.#shapes.map((each, value) => [JSON.stringify(each), value])));
    const text = JSON.stringify(shape);
    if (!values.has(text)) {
      values.set(text, checkInteger('the number of different shapes', this.#shapes.length, 0, limits.shapes));
      this.#shapes.push(clone(shape));
    }
    return values.get(text)!;
  }

  #write(index: number, value: number): void {
    this.revision++;
    const { columns } = this.level;
    this.#cells[index] = value;
    this.#chunks[Math.floor(index / columns / CHUNK) * this.#across + Math.floor((index % columns) / CHUNK)] =
      undefined;
  }

  set(index: number, shape: Shape | null): void {
    const value = this.#valueOf(shape);
    this.#write(index, value);
    this.edits = put(this.edits, index, value === this.level.cells[index] ? undefined : this.#shapes[value]);
  }

  load(edits: Table<Shape | null>): void {
    diff(this.edits, edits, (index, shape) => {
      this.#write(index, shape === undefined ? this.level.cells[index]! : this.#valueOf(shape));
    });
    this.edits = edits;
  }

  /** A run of like, full-width solids becomes one piece. Planks do not: under sideways gravity, each end holds a body. */
  #build(across: number, down: number): Piece[] {
    const size = this.level.tileSize | 0;
    const pieces: Piece[] = [];
    for (let row = down * CHUNK; row < (down + 1) * CHUNK; row++) {
      for (let column = across * CHUNK, end = column + CHUNK; column < end; column++) {
        const shape = this.shapeAt(column, row);
        const parts = shape ? partsOf(shape) : [];
        const start = column;
        const [only, other] = parts;
        if (only && !other && only.kind === SOLID && only.mask === null && only.right - only.left === size) {
          while (column + 1 < end && this.shapeAt(column + 1, row) === shape) column++;
        }
        for (const part of parts) {
          pieces.push(pieceOf(part, this.#x + start * size, this.#y + row * size, (column - start) * size));
        }
      }
    }
    return pieces;
  }

  gather(near: Window): void {
    const { left, top, right, bottom } = near;
    const side = this.#side;
    const first = Math.max(((left - this.#x) / side) | 0, 0);
    const last = Math.min(((right - 1 - this.#x) / side) | 0, this.#across - 1);
    const lowest = Math.min(((bottom - 1 - this.#y) / side) | 0, this.#down - 1);
    for (let down = Math.max(((top - this.#y) / side) | 0, 0); down <= lowest; down++) {
      for (let across = first; across <= last; across++) {
        const pieces = (this.#chunks[down * this.#across + across] ??= this.#build(across, down));
        for (let i = 0; i < pieces.length; i++) {
          const piece = pieces[i]!;
          if (piece.top < bottom && piece.bottom > top && piece.left < right && piece.right > left) near.add(piece);
        }
      }
    }
  }
}
