/** A place or a vector, in pixels with y down. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A box in pixels; `x` and `y` are its top left corner. */
export interface Rect extends Point {
  readonly width: number;
  readonly height: number;
}

/** Whether two boxes share any area. Boxes that only touch do not. */
export function intersects(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Rounds halves away from zero, so that left and right stay mirror images. Never gives -0. */
export function round(value: number): number {
  return Math.trunc(value < 0 ? value - 0.5 : value + 0.5) + 0;
}

export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value;
}
