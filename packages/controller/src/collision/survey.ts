import type { Body, Probe } from './body.js';
import { SOLID } from './mask.js';

/** What a move comes within a pixel of, as bits. None is open air. */
export const FLOOR = 1;
export const WALL = 2;
const CLUTTER = 4;

/**
 * Looks over a whole move at once, to tell whether it needs checking pixel by pixel. `FLOOR` is plain, flat terrain
 * under all of it. `WALL` is a sheer face, too tall to step up, that the body already touches on the side `way`.
 */
export function survey(probe: Probe, body: Body, way: number, dx: number, dy: number): number {
  const { x, y } = body;
  const right = x + body.width;
  const feet = y + body.height;
  const behind = dx < 0 ? dx : 0;
  const ahead = dx > 0 ? dx : 0;
  const x0 = x + behind - 1;
  const x1 = right + ahead + 1;
  const y0 = dy < 0 ? y + dy : y;
  const y1 = (dy > 0 ? feet + dy : feet) + 1;
  probe.cover(x0, y0, x1, y1);
  for (let i = 0; i < probe.areaCount; i++) if (probe.areas[i]!.overlaps(x0, y0, x1, y1)) return CLUTTER;
  let found = 0;
  let beside = false;
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (piece.top >= y1 || piece.left >= x1 || piece.right <= x0 || piece.bottom <= y0) continue;
    if (piece.mask !== null || piece.id !== 0) return CLUTTER;
    if (piece.top === feet && piece.surface === undefined && piece.left < right + behind && piece.right > x + ahead) {
      found |= FLOOR;
    } else if (way !== 0 && (way > 0 ? piece.left === right : piece.right === x)) {
      beside = true;
      if (piece.kind === SOLID && piece.top < feet - probe.stepHeight && piece.bottom > y) found |= WALL;
    } else return CLUTTER;
  }
  return beside && (found & WALL) === 0 ? CLUTTER : found;
}
