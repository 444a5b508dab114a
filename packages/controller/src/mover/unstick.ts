import { type Body, fits, type Probe } from './body.js';
import { SOLID } from '../collision/mask.js';

/** The least distance, of at most `most`, that the body can be moved along `way` at height `dy`; else -1. */
function nearestAlong(probe: Probe, body: Body, dy: number, way: number, most: number): number {
  const top = body.y + dy;
  for (let far = 0; far <= most; ) {
    const left = body.x + far * way;
    const right = left + body.width;
    let skip = 0;
    for (let i = 0; i < probe.blockCount; i++) {
      const piece = probe.blocks[i]!;
      if (piece.kind !== SOLID || !piece.overlaps(left, top, right, top + body.height)) continue;
      skip = Math.max(skip, piece.mask !== null ? 1 : way > 0 ? piece.right - left : right - piece.left);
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
  // From the top down, so that of two places equally near the higher wins.
  for (let dy = -reach; dy <= reach; dy++) {
    for (let side = 0, way = body.facing; side < 2 && dy * dy < best; side++, way = -way) {
      const far = nearestAlong(probe, body, dy, way, reach);
      if (far < 0 || far * far + dy * dy >= best) continue;
      best = far * far + dy * dy;
      bestX = (far * way) | 0;
      bestY = dy;
    }
  }
  body.x += bestX;
  body.y += bestY;
  return best !== Infinity;
}
