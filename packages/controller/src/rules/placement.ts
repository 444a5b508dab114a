import { fits } from '../mover/body.js';
import { gapBelow } from '../mover/footing.js';
import { unstick } from '../mover/unstick.js';
import { BLOCKED, stepUp, WALKING } from '../mover/walk.js';
import { clamp, type Point } from '../geometry.js';
import { toOwn } from '../world/direction.js';
import { type Context, feet } from './context.js';
import type { Env } from './env.js';
import { aimGravity } from './gravity.js';
import { senseGround } from './ground.js';

/** Frees a body that overlaps a solid. False if no free place is near. */
export function free(c: Context, env: Env): boolean {
  if (fits(env.probe, c, 0, 0)) return true;
  c.remainderX = c.remainderY = 0;
  return unstick(env.probe, c, env.world.tileSize + (Math.max(c.width, c.height) >> 1));
}

/** Drops a remainder that reaches into a wall, so that the position is exact there. Returns that side, or 0. */
export function trimRemainder(c: Context, env: Env, mode: number): number {
  if (c.remainderX === 0) return 0;
  const way = c.remainderX < 0 ? -1 : 1;
  if (stepUp(env.probe, c, way, mode) !== BLOCKED) return 0;
  c.remainderX = 0;
  return way;
}

/** Drops one of two remainders that together reach into a corner under the feet. A body heading for it keeps its way. */
export function trimCorner(c: Context, env: Env): void {
  if (c.remainderX === 0 || c.remainderY === 0) return;
  const way = c.remainderX < 0 ? -1 : 1;
  if (fits(env.probe, c, way, 1)) return;
  if (c.vx * way > 0) c.remainderY = 0;
  else c.remainderX = 0;
}

/** Puts the box on the nearest whole pixel, ahead on a tie, and keeps the rest as the remainder. */
function centre(c: Context, x: number): void {
  const left = x - c.width / 2;
  c.x = (c.facing > 0 ? Math.floor(left + 0.5) : Math.ceil(left - 0.5)) | 0;
  c.remainderX = left - c.x;
}

/** Puts the feet at a point, or as near as is free, with no landing and no trace of the way there. */
export function place(c: Context, env: Env, position: Point): void {
  const { x, y } = toOwn(c.gravity, position);
  const [leftWall, rightWall] = env.view.edges.walls;
  centre(c, clamp(x, leftWall.right + c.width / 2, rightWall.left - c.width / 2));
  c.y = (Math.floor(y) - c.height) | 0;
  c.remainderY = y - Math.floor(y);
  c.wall = c.dropTicks = c.grip = c.pushing = 0;
  c.ceiling = c.grounded = c.movedEarly = false;
  c.worldTick = env.world.tick;
  if (free(c, env)) trimRemainder(c, env, WALKING);
  senseGround(c, env);
  trimCorner(c, env);
  aimGravity(c, env);
  c.impact = -1;
  c.coyote = c.grounded ? env.coyoteTicks : -1;
  ({ x: c.previousX, y: c.previousY } = feet(c));
}

/**
 * Changes the body's size about its feet. It steps aside by as much as it widens and, in the air, down by as much as
 * it grows. Without room, it changes only if forced.
 */
export function resize(c: Context, env: Env, width: number, height: number, force: boolean): boolean {
  const { x, y, remainderX, width: oldWidth, height: oldHeight } = c;
  const middle = feet(c).x;
  c.width = Math.max(1, width);
  c.height = Math.max(1, height);
  c.y += oldHeight - c.height;
  if (c.width !== oldWidth) centre(c, middle);
  const reach = Math.max(0, (c.width - oldWidth + 1) >> 1);
  const drop = c.grounded ? 0 : Math.max(0, c.height - oldHeight);
  for (let attempt = 0; attempt < (2 * reach + 1) * (drop + 1); attempt++) {
    const aside = attempt % (2 * reach + 1);
    const dx = (((aside + 1) >> 1) * (aside % 2 ? c.facing : -c.facing)) | 0;
    const dy = (attempt / (2 * reach + 1)) | 0;
    // It must not grow through a plank either.
    if (!fits(env.probe, c, dx, dy) || gapBelow(env.probe, c, c.x + dx, c.y + c.height, dy) < dy) continue;
    c.x += dx;
    c.y += dy;
    if (dy !== 0) c.remainderY = 0;
    if (dx !== 0) c.remainderX = 0;
    trimRemainder(c, env, WALKING);
    senseGround(c, env);
    return true;
  }
  if (force) {
    free(c, env);
    senseGround(c, env);
  } else Object.assign(c, { x, y, remainderX, width: oldWidth, height: oldHeight });
  return force;
}
