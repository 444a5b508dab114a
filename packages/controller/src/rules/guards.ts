import { fits } from '../mover/body.js';
import type { Context } from './context.js';
import type { Env, Guard } from './env.js';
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

const {
  onGround,
  moving,
  rising,
  mayJump,
  mayDrop,
  clippedCorner,
  touchedDown,
  changedPlatform,
  doomed,
  respawnOver,
  mayTurn,
} = guards;

/** All of them at once, each as the bit of its place in `guards`. Of two opposites, one is run and sets either bit. */
export function screen(c: Context, env: Env): number {
  let bits = (onGround(c) ? 1 : 2) | (moving(c) ? 4 : 8) | (rising(c) ? 16 : 32);
  if (c.buffer >= 0) bits |= (mayJump(c) ? 1 << 6 : 0) | (mayDrop(c, env) ? 1 << 7 : 0);
  if (clippedCorner(c)) bits |= 1 << 8;
  if (touchedDown(c)) bits |= 1 << 9;
  if (changedPlatform(c)) bits |= 1 << 10;
  if (doomed(c)) bits |= 1 << 11;
  if (respawnOver(c)) bits |= 1 << 12;
  return mayTurn(c, env) ? bits | (1 << 13) : bits;
}
