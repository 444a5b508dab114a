import type { Rect } from '@surefoot/controller';

const NONE: readonly number[] = [];
const MOST_CELLS = 256;

/** Tells at once which of some boxes may lie near a point. A point outside the bounds counts as on their edge. */
export class Vicinity {
  private readonly size: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly cells: (number[] | undefined)[];

  constructor(
    private readonly bounds: Rect,
    cellSize: number,
    boxes: readonly Rect[],
    margin: number,
  ) {
    this.size = Math.max(cellSize, Math.sqrt(bounds.width * bounds.height) / MOST_CELLS);
    this.columns = Math.ceil(bounds.width / this.size);
    this.rows = Math.ceil(bounds.height / this.size);
    this.cells = Array.from({ length: this.columns * this.rows });
    boxes.forEach(({ x, y, width, height }, index) => {
      for (let row = this.row(y - margin); row <= this.row(y + height + margin); row++) {
        for (let column = this.column(x - margin); column <= this.column(x + width + margin); column++) {
          (this.cells[row * this.columns + column] ??= []).push(index);
        }
      }
    });
  }

  private column(x: number): number {
    return Math.max(0, Math.min(this.columns - 1, Math.floor((x - this.bounds.x) / this.size)));
  }

  private row(y: number): number {
    return Math.max(0, Math.min(this.rows - 1, Math.floor((y - this.bounds.y) / this.size)));
  }

  /** The indexes of the boxes. */
  at(x: number, y: number): readonly number[] {
    return this.cells[this.row(y) * this.columns + this.column(x)] ?? NONE;
  }
}
