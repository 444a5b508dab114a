import type { Point } from '../index.js';

/** The place `alpha` of the way from last tick's to this one's. */
export function between(previous: Point, present: Point, alpha: number): Point {
  return { x: previous.x + (present.x - previous.x) * alpha, y: previous.y + (present.y - previous.y) * alpha };
}
