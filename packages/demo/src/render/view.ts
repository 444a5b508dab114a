import type { PixelView } from '@surefoot/babylon/pixels';
import type { Point, Rect } from '@surefoot/controller';
import { between } from '@surefoot/controller/stage';

export { overlap, screenX, screenY, widened } from '@surefoot/babylon/pixels';
export { between };

/** The part of the world that a frame shows, in world pixels, and how it reaches the canvas. */
export interface View extends PixelView {
  /** World pixels per art pixel. */
  readonly grain: number;
  /** Whether things move by whole art pixels, instead of whole device pixels. */
  readonly snap: boolean;
}

export function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The part that two boxes share. */
export function common(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

/** Where a moving box is drawn between two ticks. */
export function boxBetween(box: Rect & { readonly previous: Point }, alpha: number): Rect {
  return { ...between(box.previous, box, alpha), width: box.width, height: box.height };
}

/** Visits each cell of a grid of squares that a box touches. */
export function eachCell(box: Rect, origin: Point, side: number, visit: (column: number, row: number) => void): void {
  for (let row = Math.floor((box.y - origin.y) / side); row * side < box.y + box.height - origin.y; row++) {
    for (let column = Math.floor((box.x - origin.x) / side); column * side < box.x + box.width - origin.x; column++) {
      visit(column, row);
    }
  }
}
