import type { Point, Rect, World } from '@surefoot/controller';
import { hash, wrap } from '../art/noise.js';
import type { Pen } from './pen.js';
import { boxBetween, common, eachCell, middleOf, overlap, widened } from './view.js';

const water = 0x1f6fd0;
const foam = 0xdff6ff;

/** A line of ripples, one art pixel high, along the top of a box. */
function drawSurface(pen: Pen, box: Rect, seconds: number): void {
  const { grain } = pen.view;
  const step = 4 * grain;
  const seen = common(box, widened(pen.view, step));
  pen.fill({ ...box, height: Math.min(box.height, 3 * grain) }, foam, 0.2);
  for (let x = seen.x - wrap(seen.x - box.x, step); x < seen.x + seen.width; x += step) {
    const crest = Math.sin(x / grain / 6 + seconds * 3) > 0.3 ? grain : 0;
    pen.fill({ x, y: box.y - crest, width: Math.min(step, box.x + box.width - x), height: grain + crest }, foam, 0.8);
  }
}

/** Short lines that travel with the flow and fade, so that its way and speed can be read. */
function drawStreaks(pen: Pen, box: Rect, flow: Point, seconds: number): void {
  const { grain } = pen.view;
  const speed = Math.hypot(flow.x, flow.y);
  if (speed === 0) return;
  const side = 16 * grain;
  const run = 3 * side;
  const [wayX, wayY] = [flow.x / speed, flow.y / speed];
  eachCell(common(widened(box, run / 2), widened(pen.view, run)), box, side, (column, row) => {
    const progress = wrap(hash(column, row, 3) + (seconds * speed) / run, 1);
    for (let dot = 0; dot < 7; dot++) {
      const along = (progress - 0.5) * run - dot * grain;
      const x = box.x + (column + hash(column, row, 4)) * side + wayX * along;
      const y = box.y + (row + hash(column, row, 5)) * side + wayY * along;
      if (x < box.x || y < box.y || x + grain > box.x + box.width || y + grain > box.y + box.height) continue;
      pen.fill({ x, y, width: grain, height: grain }, 0xffffff, Math.sin(progress * Math.PI) * (0.9 - dot * 0.1));
    }
  });
}

/** One of the two coats of water: a deep one behind what swims in it, and a thin one in front, with the ripples. */
export interface Coat {
  readonly inFront: boolean;
  /** A map's own art may show its water cells already. */
  readonly overArt: boolean;
  /** The corner of the cell 0,0. Default that of the world's bounds. */
  readonly origin?: Point;
}

/** Draws water, currents and wind. */
export function drawFluids(
  pen: Pen,
  world: Pick<World, 'bounds' | 'tileSize' | 'shapeAt' | 'zones'>,
  alpha: number,
  seconds: number,
  { inFront, overArt, origin = world.bounds }: Coat,
): void {
  const { bounds, tileSize } = world;
  const opacity = inFront ? 0.16 : overArt ? 0.2 : 0.55;
  const isWet = (column: number, row: number): boolean => world.shapeAt(column, row)?.tag === 'water';
  eachCell(common(bounds, pen.view), origin, tileSize, (column, row) => {
    if (!isWet(column, row)) return;
    const box = { x: origin.x + column * tileSize, y: origin.y + row * tileSize, width: tileSize, height: tileSize };
    const { pixels } = world.shapeAt(column, row)!;
    // Water stops at the ground of a slope that lies in it.
    if (!pixels.some((line) => line.includes('#'))) pen.fill(box, water, opacity);
    else {
      pixels.forEach((line, y) => {
        for (const { index, 0: open } of line.matchAll(/[^#]+/g))
          pen.fill({ x: box.x + index, y: box.y + y, width: open.length, height: 1 }, water, opacity);
      });
    }
    const roofed = world
      .shapeAt(column, row - 1)
      ?.pixels.at(-1)
      ?.includes('#');
    if (inFront && !overArt && !roofed && !isWet(column, row - 1)) drawSurface(pen, box, seconds);
  });

  for (const zone of world.zones) {
    const { tag, flow } = zone.options;
    if (tag !== 'water' && tag !== 'wind') continue;
    const box = boxBetween(zone, alpha);
    if (!overlap(box, pen.view)) continue;
    const { x, y } = middleOf(box);
    if (tag === 'wind') pen.fill(box, 0xffffff, 0.05);
    else if (!isWet(Math.floor((x - origin.x) / tileSize), Math.floor((y - origin.y) / tileSize))) {
      pen.fill(box, water, opacity);
      if (inFront) drawSurface(pen, box, seconds);
    }
    if (flow && !inFront) drawStreaks(pen, box, flow, seconds);
  }
}
