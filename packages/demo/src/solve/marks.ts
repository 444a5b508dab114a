import type { Point, Rect } from '@surefoot/controller';
import { type Color, ink } from '../art/bitmap.js';
import type { Pen } from '../render/pen.js';
import { overlap } from '../render/view.js';
import type { Checked } from './messages.js';
import { reachRects } from './outcome.js';
import { grades, type Way } from './ways.js';

export const reachColor: Color = 0x2ee6a0;
export const missedColor: Color = 0xff3d8b;

/** The four sides of a frame just outside a box. */
export function frameOf({ x, y, width, height }: Rect, thickness: number): Rect[] {
  const across = { x: x - thickness, width: width + 2 * thickness, height: thickness };
  const down = { y, width: thickness, height };
  return [
    { ...across, y: y - thickness },
    { ...across, y: y + height },
    { ...down, x: x - thickness },
    { ...down, x: x + width },
  ];
}

/** Tints what is reachable in the game's picture, dims the rest, and frames what was not found. */
export function overlayOf({ reach, findings }: Checked): (pen: Pen) => void {
  const rects = reachRects(reach);
  const rest = reachRects({ ...reach, cells: reach.cells.map((cell) => 1 - cell) });
  const missed = findings.filter(({ reached }) => !reached);
  return (pen) => {
    const { view } = pen;
    const inView = (box: Rect): boolean => overlap(box, view);
    for (const rect of rects) if (inView(rect)) pen.fill(rect, reachColor, 0.18);
    for (const rect of rest) if (inView(rect)) pen.fill(rect, ink, 0.35);
    for (const box of missed)
      if (inView(box)) for (const side of frameOf(box, view.grain)) pen.fill(side, missedColor, 1);
  };
}

/** Points along a path, the same distance apart. */
function spaced(path: readonly Point[], gap: number): Point[] {
  const points: Point[] = [];
  let next = 0;
  for (const [index, to] of path.entries()) {
    const from = path[index - 1] ?? to;
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    for (; next < length; next += gap)
      points.push({ x: from.x + ((to.x - from.x) * next) / length, y: from.y + ((to.y - from.y) * next) / length });
    next -= length;
  }
  return points;
}

/** Draws ways in the game's picture: a move as a row of dots, and a trap as a box. */
export function dotWays(pen: Pen, ways: readonly Way[]): void {
  const { grain } = pen.view;
  for (const { grade, box, path } of ways) {
    if (!overlap(box, pen.view)) continue;
    const { color } = grades[grade];
    if (grade === 'trap') {
      pen.fill(box, color, 0.3);
      for (const side of frameOf(box, grain)) pen.fill(side, color, 1);
    }
    for (const { x, y } of spaced(path, 3 * grain)) {
      pen.fill({ x, y, width: grain, height: grain }, ink, 0.6);
      pen.fill({ x, y: y - grain, width: grain, height: grain }, color, 1);
    }
  }
}
