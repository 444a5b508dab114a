import { checkInteger } from '../checks/check.js';
import { clone } from '../checks/json.js';
import { AREA, type Part, partsOf } from '../collision/mask.js';
import type { Nearby } from '../collision/nearby.js';
import type { Level, Shape } from '../level/level.js';
import { limits } from '../limits.js';

/** A level's cells, with the changes made to them during play. */
export class TileGrid {
  /** By cell value: nothing, the level's shapes, then those that were set later. */
  readonly shapes: (Shape | null)[];
  /** The cells that differ from the level, by index. */
  readonly edits = new Map<number, number>();
  private readonly cells: Uint16Array;
  private readonly parts: (readonly Part[] | undefined)[];
  private byText: Map<string, number> | undefined;
  private readonly size: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly x: number;
  private readonly y: number;

  constructor(readonly level: Level) {
    this.cells = new Uint16Array(level.cells);
    this.shapes = [null, ...level.shapes];
    this.parts = this.shapes.map(() => undefined);
    this.size = level.tileSize | 0;
    this.columns = level.columns | 0;
    this.rows = level.rows | 0;
    this.x = level.origin.x | 0;
    this.y = level.origin.y | 0;
  }

  /** The index of a cell, or -1 outside the grid. */
  indexOf(column: number, row: number): number {
    return column >= 0 && column < this.columns && row >= 0 && row < this.rows ? row * this.columns + column : -1;
  }

  shapeAt(column: number, row: number): Shape | null {
    return this.shapes[this.cells[this.indexOf(column, row)] ?? 0]!;
  }

  /** The cell value for a shape. Equal shapes share one, so that snapshots do not depend on object identity. */
  valueOf(shape: Shape | null): number {
    this.byText ??= new Map(this.shapes.map((each, value) => [JSON.stringify(each), value]));
    const text = JSON.stringify(shape);
    let value = this.byText.get(text);
    if (value === undefined) {
      value = checkInteger('the number of different shapes', this.shapes.length, 0, limits.shapes);
      this.shapes.push(clone(shape));
      this.parts.push(undefined);
      this.byText.set(text, value);
    }
    return value;
  }

  set(index: number, value: number): void {
    this.cells[index] = value;
    if (value === this.level.cells[index]) this.edits.delete(index);
    else this.edits.set(index, value);
  }

  /** Widens the window to whole cells and adds their pieces. A run of like, full-width tiles becomes one piece. */
  gather(near: Nearby): void {
    const { size, cells, columns } = this;
    const firstColumn = Math.floor((near.left - this.x) / size) | 0;
    const firstRow = Math.floor((near.top - this.y) / size) | 0;
    const endColumn = Math.ceil((near.right - this.x) / size) | 0;
    const endRow = Math.ceil((near.bottom - this.y) / size) | 0;
    near.left = this.x + firstColumn * size;
    near.top = this.y + firstRow * size;
    near.right = this.x + endColumn * size;
    near.bottom = this.y + endRow * size;
    const end = Math.min(endColumn, columns);
    for (let row = Math.max(firstRow, 0); row < endRow && row < this.rows; row++) {
      for (let column = Math.max(firstColumn, 0); column < end; column++) {
        const value = cells[row * columns + column]!;
        if (value === 0) continue;
        const parts = (this.parts[value] ??= partsOf(this.shapes[value]!));
        const start = column;
        const only = parts.length === 1 ? parts[0]! : undefined;
        if (only && only.kind !== AREA && only.mask === null && only.right - only.left === size) {
          while (column + 1 < end && cells[row * columns + column + 1] === value) column++;
        }
        for (let i = 0; i < parts.length; i++) {
          near.addPart(parts[i]!, this.x + start * size, this.y + row * size, (column - start) * size);
        }
      }
    }
  }
}
