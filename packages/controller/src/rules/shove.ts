import { fits } from '../mover/body.js';
import { ride } from '../mover/ride.js';
import { fall, rise } from '../mover/vertical.js';
import { CARRIED, FLYING, WALKING, walk } from '../mover/walk.js';
import { toOwn } from '../world/direction.js';
import { type Context, feet } from './context.js';
import type { Env } from './env.js';
import type { Shove } from './events.js';
import { senseGround } from './ground.js';
import { trimRemainder } from './placement.js';

/** Takes the carry or push of the platforms that moved in the world's last step. False when the body is crushed. */
export const ridePlatforms = (c: Context, { probe, world }: Env): boolean =>
  world.fixtures.rules?.ride(probe, c) ?? ride(probe, c);

/** Takes a move that a platform or another body makes it do, between its own ticks. */
export function shove(c: Context, env: Env): void {
  const { probe, world } = env;
  const { by, how } = env.event as unknown as Shove;
  const { x, y } = toOwn(c.gravity, by);
  if (c.worldTick !== world.tick && !c.movedEarly) {
    ({ x: c.previousX, y: c.previousY } = feet(c));
    c.movedEarly = true;
    probe.forgetTouches();
  }
  if (how === 'ride') {
    if (c.worldTick === world.tick ? fits(probe, c, 0, 0) : ridePlatforms(c, env)) c.worldTick = world.tick;
    else c.cause = 'crushed';
    return;
  }
  probe.shoving = how !== 'carry';
  walk(probe, c, x | 0, how === 'carry' ? CARRIED : c.grounded ? WALKING : FLYING);
  probe.shoving = false;
  if (y < 0) rise(probe, c, -y | 0, false);
  else fall(probe, c, y | 0, false);
  // What lifts or squeezes it has yet to move itself.
  if (how === 'lift' || how === 'squeeze') return;
  const { grounded } = c;
  trimRemainder(c, env, WALKING);
  senseGround(c, env);
  // Pushed over a hole of just its width, it must sink before the next pixel of the push takes it across.
  if (how === 'push' && grounded && !c.grounded) fall(probe, c, 1, false);
}
