import { type Body, fits, type Probe } from './body.js';
import { downhill, gapBelow, ignores } from './footing.js';
import { ONE_WAY, SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';
import { advance } from './touch.js';

/** How a body moves sideways. In every mode it goes up slopes that it could stand on. */
export const FLYING = 0;
/** Also goes up small steps. */
export const CARRIED = 1;
/** Also follows the ground down. */
export const WALKING = 2;

export const BLOCKED = -2;
const DUCK = -1;

/** The pixels that the body must go up to take one step sideways: 0 on the level, else `DUCK` or `BLOCKED`. */
export function stepUp(probe: Probe, body: Body, way: number, mode: number): number {
  const { x, y, width } = body;
  const feet = y + body.height;
  const edge = way > 0 ? x + width : x - 1;
  probe.cover(x - 1, y, x + width + 1, feet + 1);
  let most = mode === FLYING ? 0 : probe.stepHeight;
  let met = false;
  let firm = false;
  let square = false;
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    const solid = piece.kind === SOLID;
    if (!piece.overlaps(edge, solid ? y : feet - 1, edge + 1, feet)) continue;
    // One-way ground counts only when the toes run into it from its open side.
    if (!solid && (piece.kind !== ONE_WAY || ignores(body, piece) || piece.overlaps(x, feet - 1, x + width, feet)))
      continue;
    met = true;
    if (solid) firm = true;
    if (piece.mask === null) {
      square ||= solid;
      continue;
    }
    const gradient = piece.mask.gradients[edge - piece.left]! * way;
    if (gradient <= 0) continue;
    // One pixel more than the gradient asks for forgives slopes that were drawn unevenly.
    const reach = (Math.ceil(gradient) | 0) + 1;
    if (gradient <= probe.maxSlope) most = Math.max(most, reach);
    if (feet - piece.top - piece.mask.tops[edge - piece.left]! <= reach) firm = true;
  }
  // On to the foot of a slope that is too steep, it would only slide back and step on again.
  if (!met)
    return mode === WALKING && probe.steepest > probe.maxSlope && downhill(probe, body, x + way, feet) === -way
      ? BLOCKED
      : 0;
  for (let up = 1; up <= most && fits(probe, body, 0, -up); up++) {
    if (!fits(probe, body, way, -up) || gapBelow(probe, body, x + way, feet - up, 0) !== 0) continue;
    if (downhill(probe, body, x + way, feet - up) === 0) return up;
  }
  if (!firm) return 0;
  const ducks = mode === FLYING && !square && gapBelow(probe, body, x, feet, 0) !== 0 && fits(probe, body, way, 1);
  return ducks && gapBelow(probe, body, x + way, feet, 0) !== 0 ? DUCK : BLOCKED;
}

/** The platform that touches the body on one side, or null. Of several, the one that moves away most slowly. */
export function wallAt(probe: Probe, body: Body, way: number): Piece | null {
  const edge = way > 0 ? body.x + body.width : body.x - 1;
  const feet = body.y + body.height;
  let wall: Piece | null = null;
  probe.cover(edge, body.y, edge + 1, feet);
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (piece.kind !== SOLID || !piece.overlaps(edge, body.y, edge + 1, feet)) continue;
    if (piece.owner === null) return null;
    if (wall === null || ((piece.owner.vx - wall.owner!.vx) * way || piece.id - wall.id) < 0) wall = piece;
  }
  return wall;
}

/**
 * The short cut for a move by `dx` and `dy`: the box that it sweeps, from `left` to `right` of where it is and with
 * the row under the feet, holds nothing to meet. When `WALKING`, a single flat floor must lie under the whole move.
 */
export function isClear(
  probe: Probe,
  body: Body,
  left: number,
  right: number,
  dx: number,
  dy: number,
  mode: number,
): boolean {
  const { x, y, width } = body;
  const feet = y + body.height;
  const top = y + Math.min(dy, 0);
  const bottom = feet + Math.max(dy, 0) + 1;
  left += x;
  right += x + width;
  probe.cover(left - 1, top - 1, right + 1, bottom);
  for (let i = 0; i < probe.areaCount; i++) if (probe.areas[i]!.overlaps(left, top, right, bottom)) return false;
  let held = mode !== WALKING;
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (!piece.overlaps(left, top, right, bottom)) continue;
    if (piece.top !== feet || piece.mask !== null || mode === FLYING) return false;
    const spans = piece.left < x + width + Math.min(dx, 0) && piece.right > x + Math.max(dx, 0);
    if (spans && (piece.kind === SOLID || (piece.kind === ONE_WAY && !ignores(body, piece)))) held = true;
  }
  return held;
}

/** Moves the body sideways by whole pixels, checking each one. Returns how many it could not go. */
export function walk(probe: Probe, body: Body, dx: number, mode: number): number {
  const way = dx < 0 ? -1 : 1;
  const { crowd } = probe;
  const shoving = crowd !== undefined && probe.shoving;
  let left = dx * way;
  for (; left > 0; left--) {
    if (shoving && !crowd.makeRoom(way)) return left;
    let up = stepUp(probe, body, way, mode);
    if (up === BLOCKED && crowd?.lift(probe.snapDepth)) up = stepUp(probe, body, way, mode);
    if (up === BLOCKED) return left;
    if (up === DUCK) probe.ducked = true;
    if (up !== 0) advance(probe, body, 0, 0 - up);
    advance(probe, body, way, 0);
    if (mode !== WALKING || up > 0) continue;
    const feet = body.y + body.height;
    const gap = gapBelow(probe, body, body.x, feet, probe.snapDepth);
    if (gap > probe.snapDepth || downhill(probe, body, body.x, feet + gap) !== 0) mode = FLYING;
    else if (gap > 0) advance(probe, body, 0, gap);
  }
  return 0;
}
