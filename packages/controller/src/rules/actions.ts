import { clone } from '../checks/json.js';
import { clamp, type Point } from '../geometry.js';
import { limits } from '../limits.js';
import { toOwn } from '../world/direction.js';
import { type Context, feet, newContext } from './context.js';
import type { Action, Env } from './env.js';
import type { CharacterEvent } from './events.js';
import { aimGravity, turn } from './gravity.js';
import { senseGround } from './ground.js';
import { cutJump, dropThrough, leaveGround, takeOff } from './jump.js';
import { free, place, resize } from './placement.js';
import { shove } from './shove.js';
import { beginTick, move, readInput, steer, travel } from './tick.js';

const eventOf = <Type extends string>(env: Env, _type: Type): Extract<CharacterEvent, { type: Type }> =>
  env.event as Extract<CharacterEvent, { type: Type }>;

function stop(c: Context): void {
  c.vx = c.vy = c.carryX = c.grip = c.pushing = 0;
  c.buffer = c.jumpTicks = -1;
}

function addVelocity(c: Context, velocity: Point): void {
  const { x, y } = toOwn(c.gravity, velocity);
  c.vx = clamp(c.vx + x, -limits.speed, limits.speed);
  c.vy = clamp(c.vy + y, -limits.speed, limits.speed);
  // Thrown upward is not jumping: letting go cuts nothing, and no coyote jump can replace it.
  if (y < 0 && c.vy < 0) leaveGround(c);
  else if (c.grounded) c.vy = 0;
}

/** The chart's actions: plain functions that change a draft of the context. */
export const actions = {
  beginTick,
  move,
  cutJump,
  steer,
  travel,
  takeOff,
  dropThrough,
  readInput,
  shove,
  turn,

  land(c, env) {
    if (env.listening) env.signal('landed', { speed: c.impact, position: feet(c) });
    c.impact = -1;
  },
  pushOff(c, env) {
    if (env.listening) env.signal('pushedOff', { distance: c.pushed });
    c.pushed = 0;
  },
  leavePlatform(c, env) {
    if (c.platform !== 0 && env.listening) env.signal('alighted', { platform: c.platform });
    c.platform = 0;
  },
  boardPlatform(c, env) {
    c.platform = c.underfoot;
    if (c.platform !== 0 && env.listening) env.signal('boarded', { platform: c.platform });
  },

  noteCause: (_, env) => env.kill(eventOf(env, 'kill').cause ?? ''),
  die(c, env) {
    stop(c);
    leaveGround(c);
    env.signal('died', { cause: c.cause, position: feet(c) });
  },
  /** Starts clean. Only progress, its own gravity, the facing, the buttons held and the zones still to be left carry over. */
  beginRespawn(c, env) {
    const { facing, buttons, zones, disabled, modifiers, ownGravity } = c;
    const { width, height, respawnTime } = env.tuning;
    Object.assign(c, newContext(env.additions.memory), {
      env: c.env,
      facing,
      buttons,
      zones,
      disabled,
      modifiers,
      gravity: ownGravity,
      ownGravity,
      nextGravity: ownGravity,
      width: width | 0,
      height: height | 0,
      respawnTicks: env.ticks(respawnTime),
    });
    env.look(ownGravity);
    place(c, env, eventOf(env, 'respawn').position);
    env.signal('respawning', { position: feet(c) });
  },
  waitToRespawn(c, env) {
    if (c.respawnTicks > 0) c.respawnTicks--;
    c.worldTick = env.world.tick;
    free(c, env);
    senseGround(c, env);
    c.impact = -1;
  },
  finishRespawn: (c, env) => env.signal('respawned', { position: feet(c) }),

  teleport(c, env) {
    const { position, keepSpeed } = eventOf(env, 'teleport');
    if (!keepSpeed) stop(c);
    place(c, env, position);
  },
  impulse(c, env) {
    addVelocity(c, eventOf(env, 'impulse').velocity);
  },
  knockback(c, env) {
    const { velocity, lockTime = 0.25, invulnerableTime = 1 } = eventOf(env, 'knockback');
    stop(c);
    addVelocity(c, velocity);
    c.lockTicks = env.ticks(lockTime);
    c.invulnerableTicks = Math.max(c.invulnerableTicks, env.ticks(invulnerableTime));
  },
  resize(c, env) {
    const { width, height, force = false } = eventOf(env, 'resize');
    resize(c, env, width | 0, height | 0, force);
  },
  setGravityDirection(c, env) {
    c.ownGravity = eventOf(env, 'setGravityDirection').direction;
    aimGravity(c, env);
  },
  setModifier(c, env) {
    const { name, changes } = eventOf(env, 'setModifier');
    const old = env.tuning;
    const others = c.modifiers.filter(([key]) => key !== name);
    c.modifiers = changes ? [...others, [name, clone(changes)]] : others;
    env.follow(c);
    const { width, height } = env.tuning;
    if (width !== old.width || height !== old.height) resize(c, env, width | 0, height | 0, true);
  },
} satisfies Record<string, Action>;
