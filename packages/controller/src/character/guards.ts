import { fits } from '../collision/body.js';
import type { Context } from './context.js';
import type { Env } from './env.js';

export type Guard = (context: Context, env: Env) => boolean;

/** The chart's guards: plain predicates that change nothing. */
export const guards = {
  onGround: (c) => c.grounded,
  inAir: (c) => !c.grounded,
  moving: (c) => c.vx !== 0,
  still: (c) => c.vx === 0,
  rising: (c) => c.vy < 0,
  falling: (c) => c.vy >= 0,
  mayJump: (c) => c.buffer >= 0 && (c.grounded || c.coyote >= 0),
  mayDrop: (c, env) => c.buffer >= 0 && c.moveY > 0.5 && c.grounded && fits(env.probe, c, 0, 1),
  clippedCorner: (c) => c.pushed !== 0,
  touchedDown: (c) => c.impact >= 0,
  changedPlatform: (c) => c.underfoot !== c.platform,
  doomed: (c) => c.cause !== '',
  respawnOver: (c) => c.respawnTicks === 0,
} satisfies Record<string, Guard>;

/** All of them at once, each as the bit of its place in `guards`. */
export function screen(c: Context, env: Env): number {
  return (
    (+guards.onGround(c) << 0) |
    (+guards.inAir(c) << 1) |
    (+guards.moving(c) << 2) |
    (+guards.still(c) << 3) |
    (+guards.rising(c) << 4) |
    (+guards.falling(c) << 5) |
    (+guards.mayJump(c) << 6) |
    (+guards.mayDrop(c, env) << 7) |
    (+guards.clippedCorner(c) << 8) |
    (+guards.touchedDown(c) << 9) |
    (+guards.changedPlatform(c) << 10) |
    (+guards.doomed(c) << 11) |
    (+guards.respawnOver(c) << 12)
  );
}
