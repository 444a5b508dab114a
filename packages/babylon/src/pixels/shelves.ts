import type { Rect } from '@surefoot/controller';

/** Finds places for boxes in a larger one, in rows. */
export class Shelves {
  private readonly rows: { y: number; height: number; used: number }[] = [];
  private used = 0;

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  /** Undefined when there is no room. */
  place(width: number, height: number): Rect | undefined {
    let row = this.rows.find((it) => it.height >= height && it.height <= height * 2 && it.used + width <= this.width);
    if (!row) {
      if (width > this.width || this.used + height > this.height) return undefined;
      row = { y: this.used, height, used: 0 };
      this.rows.push(row);
      this.used += height;
    }
    row.used += width;
    return { x: row.used - width, y: row.y, width, height };
  }
}
