import type { Point, Rect } from '../geometry.js';
import type { Direction } from '../level/level.js';

// A character's own frame has y towards its feet. Under `up` that flips y, and under `left` and `right`, x points down
// the screen. Each turn only swaps and negates, so it is exact.

/** A point or vector of the world, in the frame of a character with this gravity. */
export function toOwn(gravity: Direction, { x, y }: Point): Point {
  if (gravity === 'down' || gravity === 'up') return { x, y: gravity === 'up' ? 0 - y : y };
  return { x: y, y: gravity === 'left' ? 0 - x : x };
}

export function toWorld(gravity: Direction, point: Point): Point {
  return gravity === 'left' ? { x: 0 - point.y, y: point.x } : toOwn(gravity, point);
}

export function turnBox(turn: typeof toOwn, gravity: Direction, box: Rect): Rect {
  const { x, y } = turn(gravity, box);
  const { x: width, y: height } = turn(gravity, { x: box.width, y: box.height });
  return { x: x + Math.min(width, 0), y: y + Math.min(height, 0), width: Math.abs(width), height: Math.abs(height) };
}
