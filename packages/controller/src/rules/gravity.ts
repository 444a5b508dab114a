import type { Point } from '../geometry.js';
import type { Body } from '../mover/body.js';
import { holdsMiddle } from '../mover/touch.js';
import { unstick } from '../mover/unstick.js';
import { toOwn, toWorld } from '../world/direction.js';
import { type Context, feet } from './context.js';
import { ALL_AWAKE, type Env } from './env.js';
import { senseGround } from './ground.js';
import { leaveGround } from './jump.js';

/**
 * Finds the gravity that should hold: that of the newest zone, or else the character's own. A zone takes hold of the
 * body's middle and lets go only of the whole body, so that standing on its border flips nothing.
 */
export function aimGravity(c: Context, { probe }: Env): void {
  let next = c.ownGravity;
  let newest = 0;
  probe.cover(c.x, c.y, c.x + c.width, c.y + c.height);
  for (let i = 0; i < probe.fixtureCount; i++) {
    const zone = probe.owned[i]!;
    const direction = zone.owner!.gravityDirection;
    if (direction === undefined || zone.id < newest) continue;
    if (direction === c.nextGravity ? !zone.overlaps(c.x, c.y, c.x + c.width, c.y + c.height) : !holdsMiddle(zone, c))
      continue;
    next = direction;
    newest = zone.id;
  }
  c.nextGravity = next;
}

const inNextFrame = (c: Context, point: Point): Point => toOwn(c.nextGravity, toWorld(c.gravity, point));

/** The body turned about its middle to the next gravity, stepping aside if it must. Undefined without room. */
export function turnedBody(c: Context, env: Env): Body | undefined {
  const { width, height } = c;
  const middle = inNextFrame(c, { x: c.x + width / 2, y: c.y + height / 2 });
  const [x, y] = [Math.floor(middle.x - width / 2) | 0, Math.floor(middle.y - height / 2) | 0];
  const body = { ...c, x, y };
  env.look(c.nextGravity);
  const free = unstick(env.probe, body, Math.abs(width - height));
  env.look(c.gravity);
  // Any further, and it could be on the other side of a wall.
  return free && 2 * Math.abs(body.x - x) < width && 2 * Math.abs(body.y - y) < height ? body : undefined;
}

/** Moves the context to the frame of the next gravity. The velocity stays as it is in the world. */
export function turn(c: Context, env: Env): void {
  const body = turnedBody(c, env);
  // The state that it has just left may have changed its size. It then tries again on the next tick.
  if (!body) return void (c.nextGravity = c.gravity);
  ({ x: c.x, y: c.y } = body);
  ({ x: c.vx, y: c.vy } = inNextFrame(c, { x: c.vx + c.carryX, y: c.vy }));
  ({ x: c.moveX, y: c.moveY } = inNextFrame(c, { x: c.moveX, y: c.moveY }));
  // The input has turned too, so other abilities may answer it.
  env.awake = ALL_AWAKE;
  c.remainderX = c.remainderY = c.carryX = c.liftX = c.liftY = c.wall = c.grip = c.dropTicks = 0;
  ({ x: c.previousX, y: c.previousY } = feet(c));
  env.look((c.gravity = c.nextGravity));
  leaveGround(c);
  senseGround(c, env);
}
