import type { Point, Rect } from '@surefoot/controller';

/** The part of the world that a frame shows, in world pixels, and how it reaches the canvas. */
export interface View extends Rect {
  /** Device pixels per world pixel. */
  readonly scale: number;
  /** World pixels per art pixel. */
  readonly grain: number;
  /** Whether things move by whole art pixels, instead of whole device pixels. */
  readonly snap: boolean;
}

/** The device pixel on which a world x falls. */
export function screenX(view: View, x: number): number {
  return Math.round(x * view.scale) - Math.round(view.x * view.scale);
}

export function screenY(view: View, y: number): number {
  return Math.round(y * view.scale) - Math.round(view.y * view.scale);
}

/** A box with a border of this many world pixels added on every side. */
export function widened({ x, y, width, height }: Rect, border: number): Rect {
  return { x: x - border, y: y - border, width: width + 2 * border, height: height + 2 * border };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** The place `alpha` of the way from last tick's to this one's. */
export function between(previous: Point, present: Point, alpha: number): Point {
  return { x: previous.x + (present.x - previous.x) * alpha, y: previous.y + (present.y - previous.y) * alpha };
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
