import type { Rect } from '@surefoot/controller';

export type Direction = 'left' | 'right' | 'up' | 'down';

/** Turns a box so that `direction` runs along x. */
function turned({ x, y, width, height }: Rect, direction: Direction): Rect {
  const box =
    direction === 'up' || direction === 'down' ? { x: y, y: x, width: height, height: width } : { x, y, width, height };
  return direction === 'left' || direction === 'up' ? { ...box, x: -box.x - box.width } : box;
}

/** Boxes this close, in CSS px, count as touching: a focused button is raised a little. */
const slack = 6;

/** The index of the box that an arrow key leads to, or -1. Up and down go round; left and right stay in their row. */
export function nearest(start: Rect, boxes: readonly Rect[], direction: Direction): number {
  const from = turned(start, direction);
  const vertical = direction === 'up' || direction === 'down';
  const costs = boxes.map((box) => {
    const to = turned(box, direction);
    const ahead = to.x - from.x - from.width;
    const aside = Math.max(0, to.y - from.y - from.height, from.y - to.y - to.height);
    const cost = ahead + aside / 8 + Math.abs(to.y + to.height / 2 - from.y - from.height / 2) / 50;
    if (!vertical) return ahead >= -slack && aside === 0 ? cost : Infinity;
    if (ahead >= -slack) return cost;
    return to.x + to.width <= from.x + slack ? 1e6 + cost : Infinity;
  });
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}
