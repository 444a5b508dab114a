import { refuse } from '../checks/check.js';
import { fits } from '../mover/body.js';
import { fall, fallIntoTunnel, rise } from '../mover/vertical.js';
import { FLYING, isClear, WALKING, walk, wallAt } from '../mover/walk.js';
import { clamp } from '../geometry.js';
import { limits } from '../limits.js';
import type { Context } from './context.js';
import type { Env, Pusher } from './env.js';
import { senseGround } from './ground.js';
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
  if (env.listening && c.ceilingTicks === 0) env.signal('bumped', { speed: -c.vy });
  c.ceiling = true;
  c.remainderY = 0;
  if (c.jumpTicks >= 0 && c.ceilingTicks < env.ticks(env.tuning.ceilingHangTime!)) {
    c.ceilingTicks++;
    return;
  }
  c.vy = c.ceilingTicks = 0;
  c.jumpTicks = -1;
}

/** The body keeps as much of its speed as the wall moves away from its ground with, so that pushing stays steady. */
function hitWall(c: Context, env: Env, way: number): void {
  const { probe } = env;
  const wall = wallAt(probe, c, way);
  c.wall = way;
  c.remainderX = 0;
  if (c.carryX * way > 0) c.carryX = 0;
  const carried = c.grounded ? c.liftX : c.carryX;
  const most = wall?.id === c.grip ? 0 : Math.max(0, ((wall === null ? 0 : wall.owner!.vx) - carried) * way);
  if (c.vx * way > most) c.vx = most * way + 0;
}

/** Slows the body by the weight of what it pushes, and lets its walk shove. */
function leanOn(c: Context, env: Env, pusher: Pusher): void {
  const way = c.moveX < 0 ? -1 : 1;
  env.probe.shoving = pusher.mayPush && c.grounded && c.moveX !== 0 && c.vx * way > 0;
  if (!env.probe.shoving || pusher.pushes(c) === 0) return;
  const most = env.tuning.runSpeed / (1 + pusher.load(c, way));
  if (c.vx * way > most) c.vx = most * way;
  // Against one that would not move, it tries a whole pixel on every tick, and so stands still.
  if (c.wall === way) c.remainderX = way;
}

/** Moves the body by its speed: X, then Y. True if nothing was near enough to matter. */
export function moveBody(c: Context, env: Env): boolean {
  const { probe, pusher, tickRate } = env;
  if (pusher !== undefined) leanOn(c, env, pusher);
  const speed = c.vx + c.conveyor + (env.leftGround ? 0 : c.carryX);
  const totalX = c.remainderX + (speed / tickRate + GRAIN - GRAIN);
  const dx = totalX | 0;
  const mode = c.grounded && c.vy >= 0 ? WALKING : FLYING;
  c.remainderX = totalX - dx;
  c.wall = c.pushing = 0;
  c.ceiling = probe.ducked = false;

  const totalY = c.remainderY + (c.vy / tickRate + GRAIN - GRAIN);
  const dy = c.vy === 0 ? 0 : Math.floor(totalY) | 0;
  // The pixel beside the body counts on the side that its remainder reaches to, and on the side that it leans to.
  const left = Math.min(dx, 0) - (c.remainderX < 0 || c.moveX < 0 ? 1 : 0);
  const right = Math.max(dx, 0) + (c.remainderX > 0 || c.moveX > 0 ? 1 : 0);
  if (!probe.shoving && (mode === FLYING || c.vy === 0) && isClear(probe, c, left, right, dx, dy, mode)) {
    c.x += dx;
    c.y += dy;
    if (c.vy !== 0) c.remainderY = totalY - dy;
    return true;
  }
  moveSideways(c, env, dx, speed < 0 ? -1 : speed > 0 ? 1 : 0, mode);
  if (c.vy !== 0) moveVertically(c, env);
  return false;
}

function moveSideways(c: Context, env: Env, dx: number, way: number, mode: number): void {
  const { probe, pusher } = env;
  const { x, y } = c;
  const blocked = dx !== 0 && walk(probe, c, dx, mode) > 0;
  probe.shoving = false;
  if (pusher !== undefined) c.pushing = pusher.pushes(c);
  if (blocked || (c.pushing === 0 && trimRemainder(c, env, mode) === way && way !== 0)) {
    // It may have stepped on to a belt or a platform that is about to take it away from the wall.
    if (c.x !== x && c.grounded && c.vy === 0) senseGround(c, env);
    hitWall(c, env, way);
  }
  if (c.y !== y) c.remainderY = 0;
  if (probe.ducked && c.vy < 0) hitCeiling(c, env);
}

function moveVertically(c: Context, env: Env): void {
  const { probe } = env;
  const total = c.remainderY + (c.vy / env.tickRate + GRAIN - GRAIN);
  const whole = Math.floor(total) | 0;
  c.remainderY = total - whole;
  if (whole === 0) {
    // Creeping up past the lip of a ledge, the feet must not hang into it.
    if (c.vy < 0 && !fits(probe, c, 0, 1)) c.remainderY = 0;
    return;
  }
  if (whole > 0) {
    if (c.moveX === 0 || !fallIntoTunnel(probe, c, whole, c.moveX < 0 ? -1 : 1, 2 * env.world.tileSize))
      fall(probe, c, whole, true);
    else c.remainderX = 0;
  } else {
    probe.pushed = 0;
    if (rise(probe, c, -whole, true) > 0) hitCeiling(c, env);
    c.pushed = probe.pushed;
  }
  trimRemainder(c, env, FLYING);
}
