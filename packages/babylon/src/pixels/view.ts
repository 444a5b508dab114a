import type { Rect } from '@surefoot/controller';

/** The part of the world that a frame shows, in world pixels. */
export interface PixelView extends Rect {
  /** Device pixels per world pixel. */
  readonly scale: number;
}

/** The device pixel on which a world x falls. */
export function screenX(view: PixelView, x: number): number {
  return Math.round(x * view.scale) - Math.round(view.x * view.scale);
}

export function screenY(view: PixelView, y: number): number {
  return Math.round(y * view.scale) - Math.round(view.y * view.scale);
}

/** The device pixels on which a box of the world falls. */
export function screenBox(view: PixelView, box: Rect): Rect {
  const [x, y] = [screenX(view, box.x), screenY(view, box.y)];
  return { x, y, width: screenX(view, box.x + box.width) - x, height: screenY(view, box.y + box.height) - y };
}

/** A box with a border of this many world pixels added on every side. */
export function widened({ x, y, width, height }: Rect, border: number): Rect {
  return { x: x - border, y: y - border, width: width + 2 * border, height: height + 2 * border };
}

export function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
