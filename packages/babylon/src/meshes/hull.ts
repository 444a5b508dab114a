import type { Point } from '@surefoot/controller';

/** The corners of the smallest convex shape around some points. */
export function hullOf(points: readonly Point[]): Point[] {
  const sorted = [...points].sort((a, b) => a.x - b.x || a.y - b.y);
  const turns = (a: Point, b: Point, c: Point): boolean => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
  function side(along: readonly Point[]): Point[] {
    const kept: Point[] = [];
    for (const point of along) {
      while (kept.length > 1 && !turns(kept.at(-2)!, kept.at(-1)!, point)) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  }
  return [...side(sorted), ...side([...sorted].reverse())];
}
