/**
 * One tick, top to bottom. The chart runs `beginTick`, then decides, then runs `move`:
 *
 *   1. Ride    take the carry or push of the platforms that moved
 *   2. Sense   find the ground; without it, gravity applies
 *   3. Count   coyote time, then the jump buffer
 *   4. Decide  the chart takes off if it may; then the jump cut; then sideways speed
 *   5. Move    X, then Y
 *   6. Settle  hazards and the kill line; then the chart finds the state that fits
 */
import { clamp } from '../geometry.js';
import type { Probe } from '../mover/body.js';
import { advance, gravityZone } from '../mover/touch.js';
import { toOwn } from '../world/direction.js';
import { type Context, feet } from './context.js';
import { ALL_AWAKE, type Env } from './env.js';
import { JUMP, noteMisspelt, RUN, readButtons } from './events.js';
import { aimGravity } from './gravity.js';
import { loseGround, rebound, senseGround } from './ground.js';
import { cutJump } from './jump.js';
import { free, trimCorner } from './placement.js';
import { ridePlatforms } from './shove.js';
import { limitSpeed, moveBody } from './travel.js';
import { crossZones } from './zones.js';

/** Steps 1 to 3. */
export function beginTick(c: Context, env: Env): void {
  const { probe, tuning } = env;
  // What it was carried through since the world's step counts for this tick.
  if (!c.movedEarly) probe.forgetTouches();
  readInput(c, env);
  env.leftGround = false;
  env.pull = 0;

  // A guard may have left the probe far away, where it would miss a platform that has come near.
  coverBody(c, env);
  if ((!env.sensed || probe.fixtureCount !== 0) && !rideAndSense(c, env)) return;
  // An ability that still holds on attaches again before the tick ends.
  c.grip = 0;
  c.worldTick = env.world.tick;
  if (!c.grounded) applyGravity(c, env);

  const press = ((tuning.autoJump && c.grounded ? c.held : c.pressed) & JUMP) !== 0;
  c.coyote = c.grounded ? env.coyoteTicks : Math.max(c.coyote - 1, -1);
  c.buffer = press ? env.bufferTicks : Math.max(c.buffer - 1, -1);
  if (c.jumpTicks >= 0) c.jumpTicks++;
  if (!c.ceiling) c.ceilingTicks = 0;
  if (c.dropTicks > 0) c.dropTicks--;
  env.count(c);
  c.foothold = false;
}

/** Sensing the ground may leave the probe with only what is near the feet. This makes its lists true of the whole body. */
function coverBody(c: Context, { probe }: Env): void {
  probe.cover(c.x - 1, c.y, c.x + c.width + 1, c.y + c.height + 1);
}

/** False when the body is crushed. */
function rideAndSense(c: Context, env: Env): boolean {
  if (c.worldTick !== env.world.tick && !ridePlatforms(c, env)) {
    c.cause = 'crushed';
    env.awake = ALL_AWAKE;
    return false;
  }
  const stuck = !free(c, env);
  if (stuck && !c.stuck) env.signal('stuck', { position: feet(c) });
  c.stuck = stuck;
  senseGround(c, env);
  coverBody(c, env);
  if (c.grounded) rebound(c, env);
  return true;
}

/** The rest of step 4, then steps 5 and 6. An ability's state may set the speed itself and only `travel`. */
export function move(c: Context, env: Env): void {
  cutJump(c, env);
  steer(c, env);
  travel(c, env);
}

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

/** Whether what was found under the feet holds until something comes near. Only a body that touches can change it. */
function staysPut({ footing, fixtureCount, ownedCount }: Probe): boolean {
  if (fixtureCount !== 0) return false;
  if (footing === null) return true;
  return footing.surface === undefined && (ownedCount === 0 || (footing.owner === null && footing.mask === null));
}

/** Steps 5 and 6. */
export function travel(c: Context, env: Env): void {
  const { probe } = env;
  limitSpeed(c);
  if (c.stuck) c.vx = c.vy = c.carryX = 0;
  const clear = !c.stuck && moveBody(c, env);
  if (!clear) advance(probe, c, 0, 0);
  if (clear && (!c.grounded || c.vy < 0)) loseGround(c, env);
  else senseGround(c, env);
  if (!clear) coverBody(c, env);
  env.sensed = env.maySleep && !c.stuck && staysPut(probe);
  if (c.grounded) rebound(c, env);
  else if (!clear) trimCorner(c, env);
  if (probe.fixtureCount !== 0) env.world.fixtures.rules?.settle(probe, c);

  if (probe.fixtureCount !== 0 || c.nextGravity !== c.ownGravity) aimGravity(c, env);
  if (probe.touchedCount !== 0 || c.zones.length !== 0) crossZones(c, env);
  if (probe.harm !== null && c.invulnerableTicks === 0) {
    const cause = probe.harm.cause || 'hazard';
    if (probe.harm.hurt) env.signal('hurt', { cause });
    else c.cause ||= cause;
  }
  if (c.y + c.height + c.remainderY > env.killLine) c.cause ||= 'fell';
  if (c.invulnerableTicks > 0) c.invulnerableTicks--;
  if (c.lockTicks > 0) c.lockTicks--;
}

/** Takes in the tick's input. It runs in every state, so a button held through a respawn is no new press. */
export function readInput(c: Context, env: Env): void {
  const { input } = env;
  const buttons = readButtons(input, env.buttons);
  // Reading the fields' names would add a quarter to a tick, so after the first seconds only some ticks do it.
  if (env.inputsRead++ < 256 || env.inputsRead % 32 === 0) noteMisspelt(input, env.buttons);
  const locked = c.lockTicks > 0;
  c.moveX = locked || input.moveX === undefined ? 0 : clamp(input.moveX, -1, 1) + 0;
  c.moveY = locked || input.moveY === undefined ? 0 : clamp(input.moveY, -1, 1) + 0;
  if (c.gravity !== 'down') ({ x: c.moveX, y: c.moveY } = toOwn(c.gravity, { x: c.moveX, y: c.moveY }));
  c.held = locked ? 0 : buttons;
  c.pressed = c.held & ~c.buttons;
  c.buttons = buttons;
  if (!c.movedEarly) {
    c.previousX = c.x + c.width / 2 + c.remainderX;
    c.previousY = c.y + c.height + c.remainderY;
  }
  c.movedEarly = false;
}

function applyGravity(c: Context, env: Env): void {
  const { tuning } = env;
  // Made a plain number at once: V8 would otherwise box it where the branches below join.
  let gravity = tuning.gravity + 0;
  if (c.jumpTicks >= 0 && (c.held & JUMP) !== 0 && Math.abs(c.vy) < tuning.apexSpeed)
    gravity *= tuning.apexGravityScale;
  else if (c.vy >= 0) gravity *= tuning.fallGravityScale;
  const zone = env.probe.fixtureCount === 0 ? null : gravityZone(env.probe, c);
  if (zone !== null) gravity *= zone.owner!.gravityScale!;
  const before = c.vy;
  c.vy += gravity / env.tickRate;
  if (c.vy > tuning.maxFallSpeed) c.vy = tuning.maxFallSpeed;
  env.pull = c.vy - before;
}
