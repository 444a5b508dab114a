import { refuse } from '../checks/check.js';
import { fits, STRIDE } from '../collision/body.js';
import { FLOOR, survey, WALL } from '../collision/survey.js';
import { fall, rise } from '../collision/vertical.js';
import { FLYING, WALKING, walk } from '../collision/walk.js';
import { clamp } from '../geometry.js';
import { limits } from '../limits.js';
import type { Context } from './context.js';
import type { Env } from './env.js';
import { senseAir } from './ground.js';
import { trimRemainder } from './placement.js';

/**
 * Adding this and taking it away rounds a move to 2⁻²⁸ px. Sums of such moves are exact, so
 * a mirrored or shifted level gives the mirrored or shifted trace to the last bit.
 */
const GRAIN = 25_165_824;

/** Keeps speeds within the limit, and -0 out of the state. Only an ability can make one NaN. */
export function limitSpeed(c: Context): void {
  if (!(Math.abs(c.vx) + Math.abs(c.vy) + Math.abs(c.carryX) <= limits.speed)) clampSpeed(c);
  c.vx += 0;
  c.vy += 0;
}

function clampSpeed(c: Context): void {
  for (const key of ['vx', 'vy', 'carryX'] as const) {
    const speed = c[key];
    c[key] = Number.isFinite(speed) ? clamp(speed, -limits.speed, limits.speed) : 0;
    if (!Number.isFinite(speed)) refuse(`context.${key}`, speed, "a finite number. Check the abilities' actions");
  }
}

function hitCeiling(c: Context, env: Env): void {
  if (env.listening) env.signal('bumped', { speed: -c.vy });
  c.ceiling = true;
  c.vy = c.remainderY = 0;
  c.jumpTicks = -1;
}

function hitWall(c: Context, way: number): void {
  c.wall = way;
  c.remainderX = 0;
  if (c.vx * way > 0) c.vx = 0;
  if (c.carryX * way > 0) c.carryX = 0;
}

/**
 * The short cut for most ticks: through open air or over a plain floor, perhaps against a wall. It gives what
 * `moveSideways`, `moveVertically` and `senseGround` would. False, with nothing changed, for any other tick.
 */
export function cruise(c: Context, env: Env): boolean {
  const speed = c.vx + c.conveyor + (env.leftGround ? 0 : c.carryX);
  const totalX = c.remainderX + (speed / env.tickRate + GRAIN - GRAIN);
  const totalY = c.remainderY + (c.vy / env.tickRate + GRAIN - GRAIN);
  const dx = totalX | 0;
  const dy = Math.floor(totalY) | 0;
  if (Math.abs(dx) > STRIDE || Math.abs(dy) > STRIDE) return false;
  const way = speed < 0 && totalX < 0 ? -1 : speed > 0 && totalX > 0 ? 1 : 0;
  const found = survey(env.probe, c, way, dx, dy);
  if (c.grounded) {
    const plain = c.vy === 0 && c.underfoot === 0 && c.conveyor === 0 && c.friction === 1 && c.slope === 0;
    if ((found & ~WALL) !== FLOOR || !plain || c.passPlanks) return false;
    c.foothold = true;
  } else {
    if ((found & ~WALL) !== 0) return false;
    senseAir(c);
    c.y += dy;
    c.remainderY = totalY - dy;
  }
  c.ceiling = false;
  if ((found & WALL) !== 0) hitWall(c, way);
  else {
    c.wall = 0;
    c.x += dx;
    c.remainderX = totalX - dx;
  }
  return true;
}

export function moveSideways(c: Context, env: Env): void {
  const { probe } = env;
  const speed = c.vx + c.conveyor + (env.leftGround ? 0 : c.carryX);
  const total = c.remainderX + (speed / env.tickRate + GRAIN - GRAIN);
  const whole = total | 0;
  const way = speed < 0 ? -1 : speed > 0 ? 1 : 0;
  const mode = c.grounded && c.vy >= 0 ? WALKING : FLYING;
  const { y } = c;
  c.remainderX = total - whole;
  c.wall = 0;
  c.ceiling = probe.ducked = false;
  if ((whole !== 0 && walk(probe, c, whole, mode) > 0) || (trimRemainder(c, env, mode) === way && way !== 0)) {
    hitWall(c, way);
  }
  if (c.y !== y) c.remainderY = 0;
  if (probe.ducked && c.vy < 0) hitCeiling(c, env);
}

export function moveVertically(c: Context, env: Env): void {
  if (c.vy === 0) return;
  const { probe } = env;
  const total = c.remainderY + (c.vy / env.tickRate + GRAIN - GRAIN);
  const whole = Math.floor(total) | 0;
  c.remainderY = total - whole;
  if (whole === 0) {
    // Creeping up past the lip of a ledge, the feet must not hang into it.
    if (c.vy < 0 && !fits(probe, c, 0, 1)) c.remainderY = 0;
    return;
  }
  if (whole > 0) fall(probe, c, whole, true);
  else {
    probe.pushed = 0;
    if (rise(probe, c, -whole, true) > 0) hitCeiling(c, env);
    c.pushed = probe.pushed;
  }
  trimRemainder(c, env, FLYING);
}
