import type { Rect } from '@surefoot/controller';
import { type Color, ink } from '../art/bitmap.js';
import type { Pen } from '../render/pen.js';
import type { Checked } from './messages.js';
import { reachRects } from './outcome.js';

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
    const inView = ({ x, y, width, height }: Rect): boolean =>
      x < view.x + view.width && x + width > view.x && y < view.y + view.height && y + height > view.y;
    for (const rect of rects) if (inView(rect)) pen.fill(rect, reachColor, 0.18);
    for (const rect of rest) if (inView(rect)) pen.fill(rect, ink, 0.35);
    for (const box of missed)
      if (inView(box)) for (const side of frameOf(box, view.grain)) pen.fill(side, missedColor, 1);
  };
}
