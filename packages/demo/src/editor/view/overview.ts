import type { Rect, Shape } from '@surefoot/controller';
import { Bitmap, type Color } from '../../art/bitmap.js';
import type { EditedLevel } from '../model/edited-level.js';
import { valueAt } from '../model/grid.js';

/** The longest side in pixels. A larger level gets one pixel for several cells. */
const longestSide = 4096;

/** The colours that collision is shown in. */
export const collisionColors = {
  solid: 0x8f9bd8,
  oneWay: 0xffd23f,
  hazard: 0xff4d5e,
  surface: 0x5ff0d8,
  ladder: 0xd98f4a,
  water: 0x2f8fe0,
} as const;

const colors = new WeakMap<Shape, Color>();

function colorOf(shape: Shape): Color {
  let color = colors.get(shape);
  if (color === undefined) {
    const has = (pixel: string): boolean => shape.pixels.some((line) => line.includes(pixel));
    const open = shape.tag === 'water' ? 'water' : 'ladder';
    color =
      collisionColors[
        has('^') ? 'hazard' : shape.surface ? 'surface' : has('#') ? 'solid' : has('=') ? 'oneWay' : open
      ];
    colors.set(shape, color);
  }
  return color;
}

/** The whole level at a pixel a cell, kept up one pixel at a time. */
export class Overview {
  bitmap = new Bitmap(1, 1);
  /** Cells to a pixel, along each axis. */
  step = 1;
  private changed: Rect | undefined;

  constructor(private readonly level: EditedLevel) {
    this.rebuild();
    level.watch({
      sheet: () => this.rebuild(),
      cell: ({ kind }, column, row) =>
        kind !== 'art' && this.paint(Math.floor(column / this.step), Math.floor(row / this.step)),
    });
  }

  /** The pixels that have changed since this was last asked. */
  takeChanges(): Rect | undefined {
    const { changed } = this;
    this.changed = undefined;
    return changed;
  }

  private rebuild(): void {
    const { columns, rows } = this.level.outline;
    this.step = Math.ceil(Math.max(columns, rows) / longestSide);
    this.bitmap = new Bitmap(Math.ceil(columns / this.step), Math.ceil(rows / this.step));
    this.changed = undefined;
    for (let y = 0; y < this.bitmap.height; y++) for (let x = 0; x < this.bitmap.width; x++) this.paint(x, y);
  }

  private paint(x: number, y: number): void {
    const [column, row] = [x * this.step, y * this.step];
    const [, background, foreground] = this.level.layers;
    const shape = this.level.shapeAt(column, row);
    const isDecor = valueAt(background.grid, column, row) > 0 || valueAt(foreground.grid, column, row) > 0;
    this.bitmap.set(x, y, shape ? colorOf(shape) : isDecor ? 0x463e68 : 0x272040);
    const old = this.changed ?? { x, y, width: 1, height: 1 };
    const [left, top] = [Math.min(x, old.x), Math.min(y, old.y)];
    const [right, bottom] = [Math.max(x + 1, old.x + old.width), Math.max(y + 1, old.y + old.height)];
    this.changed = { x: left, y: top, width: right - left, height: bottom - top };
  }
}
