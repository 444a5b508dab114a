import type { Point } from '@surefoot/controller';
import { svg } from '../panel/dom.js';

const CORNER = 5;

/** The point so far from `from` on the way to `to`, but no more than half way. */
function towards(from: Point, to: Point, distance: number): string {
  const part = Math.min(0.5, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return `${from.x + (to.x - from.x) * part} ${from.y + (to.y - from.y) * part}`;
}

export function arrowThrough(points: readonly Point[]): SVGElement {
  const [before, end] = points.slice(-2) as [Point, Point];
  const bends = points.slice(1, -1).map((bend, i) => {
    return `L${towards(bend, points[i]!, CORNER)}Q${bend.x} ${bend.y} ${towards(bend, points[i + 2]!, CORNER)}`;
  });
  const angle = (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI;
  return svg(
    'g',
    { class: 'edge' },
    svg('path', { d: `M${points[0]!.x} ${points[0]!.y}${bends.join('')}L${towards(end, before, 3)}` }),
    svg('polygon', { points: '0,0 -7,-3.5 -7,3.5', transform: `translate(${end.x} ${end.y}) rotate(${angle})` }),
  );
}
