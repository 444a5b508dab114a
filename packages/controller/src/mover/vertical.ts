import { type Body, fits, type Probe, STRIDE } from './body.js';
import { downhill, gapBelow, slideWay } from './footing.js';
import { SOLID } from '../collision/mask.js';
import { advance } from './touch.js';

/** How far the body can go up, to `most`, before a solid is on its head. */
function gapAbove(probe: Probe, body: Body, most: number): number {
  const { x, y } = body;
  const right = x + body.width;
  let roof = y - most;
  probe.cover(x, roof, right, y);
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (piece.kind !== SOLID || !piece.overlaps(x, roof, right, y)) continue;
    roof = Math.min(y, piece.bottom);
    while (!piece.overlaps(x, roof - 1, right, roof)) roof--;
  }
  return y - roof;
}

/** Whether all that is on the body's head is shaped, and not square. */
function underSlope(probe: Probe, body: Body): boolean {
  for (let i = 0; i < probe.blockCount; i++) {
    const piece = probe.blocks[i]!;
    if (piece.kind !== SOLID || piece.mask !== null) continue;
    if (piece.overlaps(body.x, body.y - 1, body.x + body.width, body.y)) return false;
  }
  return true;
}

/** The shortest sideways move, of at most `most`, that frees `headroom` pixels above the head; 0 if there is none. */
function sidestep(probe: Probe, body: Body, most: number, headroom: number): number {
  let best = 0;
  for (let side = 0, way = body.facing; side < 2; side++, way = -way) {
    for (let far = 1; far <= most && fits(probe, body, far * way, 0); far++) {
      const left = body.x + far * way;
      if (probe.solid(left, body.y - headroom, left + body.width, body.y)) continue;
      best = far * way;
      most = far - 1;
    }
  }
  return best;
}

/**
 * Moves the body up by whole pixels, and returns how many it could not go. With `dodge`, it glides along steep
 * ceilings and is pushed off corners, which adds to `probe.pushed`.
 */
export function rise(probe: Probe, body: Body, pixels: number, dodge: boolean): number {
  while (pixels > 0) {
    const stride = Math.min(pixels, STRIDE);
    probe.crowd?.lift(stride);
    const gap = gapAbove(probe, body, stride);
    advance(probe, body, 0, 0 - gap);
    pixels -= gap;
    if (gap === stride) continue;
    if (!dodge) break;
    probe.cover(body.x, body.y - 1, body.x + body.width, body.y);
    const shaped = underSlope(probe, body);
    const glide = shaped ? sidestep(probe, body, 1, 1) : 0;
    // The stairs of a shallow ceiling are not corners: a real one has open air above it.
    const push =
      glide === 0 ? sidestep(probe, body, probe.cornerCorrection, shaped ? probe.cornerCorrection + 1 : 1) : 0;
    if (glide + push === 0) break;
    probe.pushed += push;
    advance(probe, body, glide + push, 0);
  }
  return pixels;
}

/** Moves the body down by whole pixels, sliding off steep ground if `slide`. Returns how many it could not go. */
export function fall(probe: Probe, body: Body, pixels: number, slide: boolean): number {
  // Enough for the shallowest slope that can count as steep, and a bound for shapes whose gradients lie.
  let slides = slide ? 16 * pixels : 0;
  while (pixels > 0) {
    const stride = Math.min(pixels, STRIDE);
    const gap = gapBelow(probe, body, body.x, body.y + body.height, stride - 1);
    advance(probe, body, 0, gap);
    pixels -= gap;
    if (gap === stride) continue;
    const way = slides-- > 0 ? slideWay(probe, body) : 0;
    if (way === 0) break;
    advance(probe, body, way, 0);
  }
  return pixels;
}

/**
 * Catches the mouth of a tunnel that a fall of so many pixels would pass, on the side that the body pushes towards.
 * A tunnel is a floor in the wall with a roof within `headroom` of the head. True if the body went in.
 */
export function fallIntoTunnel(probe: Probe, body: Body, pixels: number, way: number, headroom: number): boolean {
  const { x, y } = body;
  const edge = way > 0 ? x + body.width : x - 1;
  const feet = y + body.height;
  if (!probe.solid(edge, feet, edge + 1, feet + pixels)) return false;
  const clear = gapBelow(probe, body, x, feet, pixels - 1);
  for (let dy = 0; dy < clear; dy++) {
    if (!probe.solid(edge, feet + dy, edge + 1, feet + dy + 1) || !fits(probe, body, way, dy)) continue;
    if (!fits(probe, body, 2 * way, dy) || !probe.solid(edge, y + dy - headroom, edge + 1, y + dy)) continue;
    if (downhill(probe, body, x + way, feet + dy) !== 0) continue;
    advance(probe, body, 0, dy);
    advance(probe, body, way, 0);
    return true;
  }
  return false;
}
