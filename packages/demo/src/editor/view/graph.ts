import type { Point } from '@surefoot/controller';
import { overlap } from '../../render/view.js';
import { cssOf, grades, type Way } from '../../solve/ways.js';
import type { Pencil } from './pencil.js';

/** A jump that is narrower on screen than this, in CSS pixels, has no room for its number. */
const leastLabelled = 24;

const topOf = ({ path }: Way): Point => path.reduce((top, point) => (point.y < top.y ? point : top));

/** The moves that are in view, in their colours, with the windows of the harder jumps, and the traps. */
export function drawWays(pencil: Pencil, ways: readonly Way[]): void {
  const seen = ways.filter(({ box }) => overlap(box, pencil.view));
  for (const grade of ['walk', 'easy', 'fair', 'tight'] as const) {
    const paths = seen.flatMap((way) => (way.grade === grade ? [way.path] : []));
    pencil.lines(paths, cssOf(grades[grade].color));
  }
  for (const way of seen) {
    const { grade, box } = way;
    const color = cssOf(grades[grade].color);
    const hasRoom = (Math.max(box.width, box.height) * pencil.view.scale) / pencil.ratio >= leastLabelled;
    if (grade === 'trap') {
      pencil.fill(box, `${color}50`);
      pencil.frame(box, color);
      pencil.text('Trap', { x: box.x + box.width / 2, y: box.y }, color);
    } else if (hasRoom && (grade === 'tight' || grade === 'fair')) pencil.text(String(way.window), topOf(way), color);
  }
}

/** The way that a click would play, with a knob where it ends, and its name. */
export function drawChosenWay(pencil: Pencil, way: Way, pointer: Point): void {
  if (way.grade === 'trap') pencil.frame(way.box, '#fff');
  else pencil.line(way.path, '#fff');
  pencil.knob(way.path.at(-1)!, 3, '#fff', true);
  pencil.text(way.name, { x: pointer.x, y: pointer.y - (18 * pencil.ratio) / pencil.view.scale }, '#fff');
}
