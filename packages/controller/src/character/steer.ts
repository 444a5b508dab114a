import type { Context } from './context.js';
import type { Env } from './env.js';
import { RUN } from './events.js';

/** Drag alone would never stop the body, so it ends below this part of the run speed. */
const CREEP = 0.005;

/** Moves the sideways speed towards what the input asks for. */
export function steer(c: Context, env: Env): void {
  const { tuning, tickRate } = env;
  // A knockback's flight is not the player's to shorten.
  if (c.lockTicks > 0 && !c.grounded) return;
  let target = 0;
  let change: number;
  if (c.moveX !== 0) {
    c.facing = c.moveX < 0 ? -1 : 1;
    target = c.moveX * tuning.runSpeed * ((c.held & RUN) !== 0 ? 1 : tuning.walkScale);
    change = (tuning.acceleration * (c.grounded ? c.friction : tuning.airAccelerationScale)) / tickRate;
    if (c.vx * c.moveX < 0) change *= tuning.turnScale;
  } else {
    const grip = c.grounded ? c.friction : tuning.airDecelerationScale;
    const speed = Math.abs(c.vx);
    change = ((tuning.deceleration + tuning.drag * speed) * grip) / tickRate;
    if (tuning.drag * grip > 0 && speed - change < tuning.runSpeed * CREEP) change = speed;
  }
  c.vx = c.vx + change < target ? c.vx + change : c.vx - change > target ? c.vx - change : target;
}
