import { type Platform, type Point, platformOutline, type Rect } from '@surefoot/controller';
import { type Color, ink, shade } from '../art/bitmap.js';
import { frameAt } from '../art/noise.js';
import { fixtures } from '../art/sprites/fixtures.js';
import { centred, type Pen } from './pen.js';
import { middleOf } from './view.js';

/** From its top to its bottom, in art pixels. */
type Span = readonly [top: number, bottom: number];

/** The parts of one column of art pixels that lie in a polygon. */
function spansOf(corners: readonly Point[], column: number): Span[] {
  const x = column + 0.5;
  const rows = corners.flatMap((a, i) => {
    const b = corners[(i + 1) % corners.length] as Point;
    return a.x < x === b.x < x ? [] : [Math.round(a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x))];
  });
  rows.sort((a, b) => a - b);
  return rows.flatMap((top, i) => (i % 2 ? [] : [[top, rows[i + 1] as number] as const]));
}

const shared = (ours: readonly Span[], theirs: readonly Span[]): Span[] =>
  ours.flatMap(([a, b]) => theirs.map(([c, d]): Span => [Math.max(a, c), Math.min(b, d)])).filter(([a, b]) => a < b);

export const isShaped = ({ options: { outline, angle, spin } }: Platform): boolean => !!(outline || angle || spin);

/** Draws a shaped or turned platform on the grid of art pixels, as it collides. `ramp` is its colours, dark to light. */
export function drawShaped(pen: Pen, platform: Platform, box: Rect, alpha: number, ramp: readonly Color[]): void {
  const { grain, x: viewLeft, width: viewWidth } = pen.view;
  const { options, previousAngle } = platform;
  const angle = previousAngle + (platform.angle - previousAngle) * alpha;
  const isWheel = options.outline === 'ellipse' && box.width === box.height;
  // Measured from its box, so that its pixels keep still while it travels.
  const local = { ...box, x: 0, y: 0, options, angle: isWheel ? 0 : angle };
  const corners = platformOutline(local).map(({ x, y }) => ({ x: x / grain, y: y / grain }));
  const first = Math.floor(Math.max(Math.min(...corners.map(({ x }) => x)), (viewLeft - box.x) / grain - 2));
  const last = Math.min(Math.max(...corners.map(({ x }) => x)), (viewLeft + viewWidth - box.x) / grain + 2);
  const columns = Array.from({ length: Math.max(0, Math.ceil(last - first)) }, (_, i) => spansOf(corners, first + i));
  columns.forEach((spans, i) => {
    const x = box.x + (first + i) * grain;
    const paint = (top: number, bottom: number, color: Color): void =>
      pen.patch({ x, y: box.y + top * grain, width: grain, height: (bottom - top) * grain }, color);
    for (const [top, bottom] of spans) paint(top, bottom, ink);
    const inset = spans.map(([top, bottom]): Span => [top + 1, bottom - 1]);
    for (const [top, bottom] of shared(shared(inset, columns[i - 1] ?? []), columns[i + 1] ?? [])) {
      paint(top, bottom, shade(ramp, 2));
      paint(Math.max(top, bottom - 2), bottom, shade(ramp, 1));
      paint(top, top + 1, shade(ramp, 3));
    }
  });
  if (options.spin) drawBolts(pen, box, angle, isWheel);
}

/** An axle, and bolts that show the turning. */
function drawBolts(pen: Pen, box: Rect, angle: number, isWheel: boolean): void {
  const middle = middleOf(box);
  const reach = box.width / 2 - 6 * pen.view.grain;
  const count = reach < 6 * pen.view.grain ? 0 : isWheel ? 6 : 2;
  for (let bolt = 0; bolt < count; bolt++) {
    const turn = (angle / 180 + (2 * bolt) / count) * Math.PI;
    const at = { x: middle.x + reach * Math.cos(turn), y: middle.y + reach * Math.sin(turn) };
    pen.sprite(frameAt(fixtures.bolt, 0), at, { anchor: centred });
  }
  pen.sprite(frameAt(fixtures.axle, 0), middle, { anchor: centred });
}
