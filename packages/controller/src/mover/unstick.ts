import { type Body, fits, type Probe } from './body.js';
import { SOLID } from '../collision/mask.js';

/** The least distance, of at most `most`, that the body can be moved along `way` at height `dy`; else -1. */
function nearestAlong(probe: Probe, body: Body, dy: number, way: number, most: number): number {
  const top = body.y + dy;
  const bottom = top + body.height;
  for (let far = 0; far <= most; ) {
    const left = body.x + far * way;
    const right = left + body.width;
    let skip = 0;
    for (let i = 0; i < probe.blockCount; i++) {
      const piece = probe.blocks[i]!;
      if (piece.kind !== SOLID || !piece.overlaps(left, top, right, bottom)) continue;
      // It must pass the farthest pixel that it overlaps. In a shape, halving finds one that is nearly as far.
      let past = way > 0 ? piece.right - left : right - piece.left;
      if (piece.mask !== null) {
        past = Math.min(past, body.width) - 1;
        while (!piece.overlaps(way > 0 ? left + past : left, top, way > 0 ? right : right - past, bottom)) past >>= 1;
        past++;
      }
      skip = Math.max(skip, past);
    }
    if (skip === 0) return far;
    far += skip;
  }
  return -1;
}

/** Moves a body that overlaps a solid to the nearest free place within `reach`. False if there is none. */
export function unstick(probe: Probe, body: Body, reach: number): boolean {
  if (fits(probe, body, 0, 0)) return true;
  probe.cover(body.x - reach, body.y - reach, body.x + body.width + reach, body.y + body.height + reach);
  let best = Infinity;
  let bestX = 0;
  let bestY = 0;
  // Outwards from its own height. Of two places equally near, the higher wins.
  for (let dy = 0; dy >= -reach && dy * dy <= best; dy = dy < 0 ? -dy : -dy - 1) {
    for (let side = 0, way = body.facing; side < 2; side++, way = -way) {
      const far = nearestAlong(probe, body, dy, way, reach);
      if (far < 0 || (far * far + dy * dy - best || dy - bestY) >= 0) continue;
      best = far * far + dy * dy;
      bestX = (far * way) | 0;
      bestY = dy;
    }
  }
  body.x += bestX;
  body.y += bestY;
  return best !== Infinity;
}
