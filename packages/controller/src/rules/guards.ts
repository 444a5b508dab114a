import { fits } from '../mover/body.js';
import type { Context } from './context.js';
import type { Guard } from './env.js';
import { turnedBody } from './gravity.js';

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
  mayTurn: (c, env) => c.nextGravity !== c.gravity && turnedBody(c, env) !== undefined,
} satisfies Record<string, Guard>;

/** The bit of `screen` without which a guard cannot hold. One that is not listed is always asked. */
export const screenBits: { readonly [Name in keyof typeof guards]?: number } = {
  onGround: 1,
  inAir: 2,
  moving: 4,
  still: 8,
  rising: 16,
  falling: 32,
  mayJump: 64,
  mayDrop: 64,
  clippedCorner: 64,
  touchedDown: 64,
  changedPlatform: 64,
  doomed: 64,
  mayTurn: 64,
};

/** A quick look at the context, which spares the compiled runtime nearly all its calls of guards. */
export function screen(c: Context): number {
  const stirred =
    c.buffer >= 0 ||
    c.pushed !== 0 ||
    c.impact >= 0 ||
    c.underfoot !== c.platform ||
    c.cause !== '' ||
    c.nextGravity !== c.gravity;
  return (c.grounded ? 1 : 2) | (c.vx !== 0 ? 4 : 8) | (c.vy < 0 ? 16 : 32) | (stirred ? 64 : 0);
}
