import { findFooting, restingColumn } from '../mover/footing.js';
import { type Context, feet } from './context.js';
import type { Env } from './env.js';
import { leaveGround } from './jump.js';

export function loseGround(c: Context, { probe }: Env): void {
  probe.footing = null;
  c.grounded = false;
  c.underfoot = 0;
  c.slope = c.conveyor = 0;
  c.friction = 1;
}

/** Finds out what is under the feet. A rising body stands on nothing. */
export function senseGround(c: Context, env: Env): void {
  const { probe } = env;
  if (c.vy < 0 || !findFooting(probe, c)) return loseGround(c, env);
  const piece = probe.footing!;
  const { surface, owner, mask } = piece;
  const column = mask === null ? -1 : restingColumn(piece, c);
  c.slope = column < 0 ? 0 : mask!.gradients[column]!;
  c.friction = 1;
  c.conveyor = 0;
  if (surface !== undefined) {
    c.friction = surface.friction ?? 1;
    c.conveyor = (surface.conveyor ?? 0) + 0;
  }
  c.foothold = true;
  c.underfoot = piece.id;
  c.liftX = owner === null ? c.conveyor : c.conveyor + owner.vx;
  c.liftY = owner === null ? 0 : owner.vy;
  if (mask !== null && owner !== null) env.world.fixtures.rules!.stand(c, piece);
  if (!c.grounded) {
    c.grounded = true;
    c.impact = c.vy + 0;
    c.jumpTicks = -1;
    // On still ground the inherited speed becomes the character's own, and is steered away like any other.
    if (c.liftX === 0) c.vx += c.carryX;
    c.carryX = 0;
  }
  c.vy = c.remainderY = 0;
}

/** A rebound slower than this many ticks of gravity is a landing, so that bouncing comes to an end. */
const LEAST_BOUNCE = 4;

/** Throws the body back up if `senseGround` has just found a bouncy surface or a spring. */
export function rebound(c: Context, env: Env): void {
  const surface = env.probe.footing?.surface;
  if (surface === undefined) return;
  const { gravity, fallGravityScale } = env.tuning;
  const bounce = c.impact * (surface.bounce ?? 0);
  const least = (LEAST_BOUNCE * gravity * Math.max(1, fallGravityScale)) / env.tickRate;
  const speed = Math.max(bounce > least ? bounce : 0, surface.launch ?? 0);
  if (speed === 0) return;
  c.vy = -speed;
  c.impact = -1;
  leaveGround(c);
  if (env.listening) env.signal('bounced', { speed, position: feet(c) });
}
