import type { Level, Point, Rect } from '@surefoot/controller';
import type { Target } from './report.js';

export function listTargets(level: Level, collect: readonly string[]): Target[] {
  const all = (level.entities ?? []).map(({ type, name, x, y, width, height }, i): Target => {
    return { id: `${type}-${i + 1}`, type, ...(name !== undefined && { name }), x, y, width, height };
  });
  return [...new Set(['goal', 'checkpoint', 'coin', ...collect])].flatMap((type) =>
    all.filter((target) => target.type === type),
  );
}

/** The gap between two boxes, or 0 if they meet. */
export function gap(a: Rect, b: Rect): number {
  const across = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width);
  const down = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);
  return Math.sqrt(across * across + down * down);
}

function overlaps(box: Rect, x: number, y: number, width: number, height: number): boolean {
  return x < box.x + box.width && box.x < x + width && y < box.y + box.height && box.y < y + height;
}

/** The game's rule for a touch: the box is on the way that the body took this tick, sideways and then up or down. */
export function touches(body: Rect, position: Point, previous: Point, box: Rect): boolean {
  const dx = Math.trunc(position.x - previous.x);
  const dy = Math.trunc(position.y - previous.y);
  return (
    overlaps(box, body.x - Math.max(dx, 0), body.y - dy, body.width + Math.abs(dx), body.height) ||
    overlaps(box, body.x, body.y - Math.max(dy, 0), body.width, body.height + Math.abs(dy))
  );
}
