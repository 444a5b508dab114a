import { type Body, fits, type Probe } from './body.js';
import { ONE_WAY, SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';

/** Whether the body passes through this one-way piece for now. */
export function ignores(body: Body, piece: Piece): boolean {
  if (body.passPlanks) return true;
  return body.dropTicks > 0 && (piece.mask !== null || (piece.id !== 0 && piece.id === body.dropPlatform));
}

/** Whether the piece is right under feet whose left end is at `x`. One-way pieces hold only from above. */
function holds(piece: Piece, body: Body, x: number, feet: number): boolean {
  const right = x + body.width;
  if (!piece.overlaps(x, feet, right, feet + 1)) return false;
  if (piece.kind === SOLID) return true;
  return piece.kind === ONE_WAY && !ignores(body, piece) && !piece.overlaps(x, feet - 1, right, feet);
}

/** How far feet at (x, feet) can go down before something is under them; `most + 1` if nothing is within `most`. */
export function gapBelow(probe: Probe, body: Body, x: number, feet: number, most: number): number {
  const right = x + body.width;
  probe.cover(x, feet - 1, right, feet + most + 1);
  let floor = feet + most + 1;
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (piece.top >= floor || piece.left >= right || piece.right <= x) continue;
    for (let row = Math.max(feet, piece.top); row < piece.bottom && row < floor; row++) {
      if (holds(piece, body, x, row)) floor = row;
      if (piece.mask === null) break;
    }
  }
  return floor - feet;
}

/**
 * The way downhill (1 or -1) when feet at (x, feet) rest only by one corner on ground that is too steep; else 0.
 * Feet that lie across a peak, or between two steep sides, are stable.
 */
export function downhill(probe: Probe, body: Body, x: number, feet: number): number {
  const right = x + body.width;
  let way = 0;
  probe.cover(x, feet - 1, right, feet + 1);
  if (probe.steepest <= probe.maxSlope) return 0;
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (!holds(piece, body, x, feet)) continue;
    const { mask } = piece;
    if (mask === null || mask.steepest <= probe.maxSlope) return 0;
    for (let column = Math.max(x, piece.left); column < right && column < piece.right; column++) {
      if (!piece.overlaps(column, feet, column + 1, feet + 1)) continue;
      const gradient = mask.gradients[column - piece.left]!;
      // Gradients describe a column's top; a ledge lower in the same column counts as flat.
      if (Math.abs(gradient) <= probe.maxSlope || mask.tops[column - piece.left] !== feet - piece.top) return 0;
      if (gradient > 0 && column === right - 1) way |= 1;
      if (gradient < 0 && column === x) way |= 2;
    }
  }
  return way === 1 ? -1 : way === 2 ? 1 : 0;
}

/** The way the body slides, or 0 if its ground is not steep or it is wedged there. */
export function slideWay(probe: Probe, body: Body): number {
  const feet = body.y + body.height;
  const way = downhill(probe, body, body.x, feet);
  return way !== 0 && fits(probe, body, way, 0) && downhill(probe, body, body.x + way, feet) !== -way ? way : 0;
}

/** Lower is better: the platform already ridden, then the piece nearest the middle, then the one ahead. */
function rank(piece: Piece, body: Body): number {
  if (piece.id !== 0 && piece.id === body.platform) return -1;
  // In quarter pixels, and a quarter ahead of the middle so that `facing` breaks ties.
  const middle = 4 * body.x + 2 * body.width + body.facing;
  return Math.max(0, 4 * piece.left - middle, middle - 4 * piece.right);
}

/** Whether the body stands on something. If so, `probe.footing` is the piece that carries it. */
export function findFooting(probe: Probe, body: Body): boolean {
  const feet = body.y + body.height;
  probe.cover(body.x, feet - 1, body.x + body.width, feet + 1);
  let best: Piece | null = null;
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (!holds(piece, body, body.x, feet)) continue;
    if (best === null || (rank(piece, body) - rank(best, body) || piece.id - best.id || piece.kind - best.kind) < 0) {
      best = piece;
    }
  }
  if (best !== null && best.mask !== null && slideWay(probe, body) !== 0) best = null;
  probe.footing = best;
  return best !== null;
}

/** The column of a masked footing that a corner of the feet rests on, or -1 when they lie flat across it. */
export function restingColumn(piece: Piece, body: Body): number {
  const feet = body.y + body.height;
  const right = body.x + body.width;
  const gradients = piece.mask!.gradients;
  const onRight = piece.overlaps(right - 1, feet, right, feet + 1) && gradients[right - 1 - piece.left]! > 0;
  const onLeft = piece.overlaps(body.x, feet, body.x + 1, feet + 1) && gradients[body.x - piece.left]! < 0;
  if (onRight === onLeft) return -1;
  return (onRight ? right - 1 : body.x) - piece.left;
}
