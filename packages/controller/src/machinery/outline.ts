import { type Point, type Rect, round } from '../geometry.js';
import type { PlatformOptions } from '../level/level.js';
import { cosine, sine, turned } from './sine.js';

const ELLIPSE_CORNERS = 64;

/** A platform's corners before it is turned, measured from the middle of its box. */
export function cornersOf({ outline, width, height }: PlatformOptions): Point[] {
  const [right, bottom] = [round(width) / 2, round(height) / 2];
  if (outline === 'ellipse') {
    const turns = Array.from({ length: ELLIPSE_CORNERS }, (_, i) => i / ELLIPSE_CORNERS);
    return turns.map((turn) => ({ x: right * cosine(turn), y: bottom * sine(turn) }));
  }
  if (outline) return outline.map(({ x, y }) => ({ x: round(x) - right, y: round(y) - bottom }));
  return [-1, 1, 1, -1].map((side, i) => ({ x: side * right, y: i < 2 ? -bottom : bottom }));
}

/** The corners of a platform's shape in the world, for drawing. Give it a platform, or a box and an angle between ticks. */
export function platformOutline(
  platform: Rect & { readonly angle: number; readonly options: PlatformOptions },
): Point[] {
  const middle = { x: platform.x + platform.width / 2, y: platform.y + platform.height / 2 };
  return turned(cornersOf(platform.options), platform.angle / 360).map(({ x, y }) => ({
    x: middle.x + x,
    y: middle.y + y,
  }));
}
