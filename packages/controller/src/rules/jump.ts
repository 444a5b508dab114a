import { type Context, feet } from './context.js';
import type { Env } from './env.js';
import { JUMP } from './events.js';

/** Leaves the ground, or the air, with both windows closed. */
export function leaveGround(c: Context): void {
  c.grounded = false;
  c.underfoot = 0;
  c.coyote = -1;
  c.jumpTicks = -1;
}

/** Starts a jump that letting go can cut. It uses up the press. */
export function launch(c: Context, env: Env, speed: number, kind: string): void {
  c.vy = 0 - speed;
  finishLaunch(c, env, kind);
}

function finishLaunch(c: Context, env: Env, kind: string): void {
  if (env.listening) {
    const coyote = kind === 'ground' && !c.grounded;
    const bufferedTicks = c.buffer < 0 ? 0 : Math.max(0, env.bufferTicks - c.buffer);
    const coyoteTick = coyote ? Math.max(1, env.coyoteTicks - c.coyote) : 0;
    const buffered = bufferedTicks > 0;
    env.signal('jumped', { kind, coyote, buffered, coyoteTick, bufferedTicks, speed: 0 - c.vy, position: feet(c) });
  }
  env.leftGround = c.grounded;
  leaveGround(c);
  c.buffer = -1;
  c.jumpTicks = 0;
}

/** The ordinary jump, with what it inherits from the ground that it left. */
export function takeOff(c: Context, env: Env): void {
  const { jumpSpeed, runJumpBonus, runSpeed, inheritVelocity } = env.tuning;
  c.vy = 0 - jumpSpeed * (runSpeed > 0 ? 1 + runJumpBonus * Math.min(1, Math.abs(c.vx) / runSpeed) : 1);
  if (inheritVelocity !== 'none') {
    c.carryX = c.liftX;
    if (c.liftY < 0 || inheritVelocity === 'all') c.vy += c.liftY;
  }
  finishLaunch(c, env, 'ground');
}

export function cutJump(c: Context, env: Env): void {
  if (c.jumpTicks < 0 || (c.held & JUMP) !== 0) return;
  if (c.vy < 0 && env.tuning.jumpCut < 1) {
    c.vy *= env.tuning.jumpCut;
    if (env.listening) env.signal('jumpCut', { ticks: c.jumpTicks });
  }
  c.jumpTicks = -1;
}

/** Seconds for which what was dropped through cannot catch the body again. */
const DROP_TIME = 0.15;

/** One pixel down puts the feet inside the plank, which holds only from above. */
export function dropThrough(c: Context, env: Env): void {
  c.dropPlatform = c.underfoot;
  c.dropTicks = env.ticks(DROP_TIME);
  c.y++;
  c.vy = Math.max(0, c.liftY);
  c.buffer = -1;
  leaveGround(c);
  if (env.listening) env.signal('dropped', { position: feet(c) });
}
