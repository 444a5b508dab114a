import type { Body } from '../collision/body.js';
import type { Env } from './env.js';

const NO_ZONES: readonly number[] = [];

/**
 * All that changes about a character, besides its states. It is flat, so a shallow copy is a whole one.
 * Abilities add their memory beside these fields.
 */
export class Context implements Body {
  // The body: a box on whole pixels, and the part of a pixel still owed to each axis.
  x = 0;
  y = 0;
  width = 1;
  height = 1;
  remainderX = 0;
  remainderY = 0;
  /** The middle of the feet when this tick began. */
  previousX = 0;
  previousY = 0;
  facing = 1;

  vx = 0;
  vy = 0;
  /** Sideways speed inherited from a platform. Steering does not wear it down. */
  carryX = 0;
  /** The velocity of the ground last stood on, for a jump to inherit. */
  liftX = 0;
  liftY = 0;

  // What the body touches.
  grounded = false;
  /** Something has borne the body since the last tick's counting, if only a spring. */
  foothold = false;
  slope = 0;
  friction = 1;
  conveyor = 0;
  /** The side on which a wall stopped this tick's move, or 0. */
  wall = 0;
  ceiling = false;
  /** The platform being ridden, and the one now under the feet. 0 is none. */
  platform = 0;
  underfoot = 0;
  /** The ids of the zones that it is in, in order. Replaced, never changed. */
  zones = NO_ZONES;
  stuck = false;

  // Counters, in ticks. The two windows are open while they are 0 or more.
  coyote = -1;
  buffer = -1;
  /** Ticks since take-off while that jump is still held; else -1. */
  jumpTicks = -1;
  dropTicks = 0;
  dropPlatform = 0;
  passPlanks = false;
  lockTicks = 0;
  invulnerableTicks = 0;
  respawnTicks = 0;
  /** The world's tick when its platforms were last taken into account. */
  worldTick = 0;

  // Input. Each button is one bit: as given, as it counts under an input lock, and newly down.
  moveX = 0;
  moveY = 0;
  buttons = 0;
  held = 0;
  pressed = 0;

  // What the last move found, until the chart has answered it.
  /** The speed of a landing, or -1. */
  impact = -1;
  pushed = 0;
  /** The cause of death, or ''. */
  cause = '';

  /** Not state: an actor's way to its world. It is a function so that whatever stores or prints the context skips it. */
  env: (() => Env) | undefined = undefined;
}

export type Memory = Readonly<Record<string, number | boolean | string>>;

export function newContext(memory: Memory): Context {
  return Object.assign(new Context(), memory);
}

/** Copies field by field, which is many times quicker than a loop over keys and keeps numbers unboxed. */
export function copyContext(from: Context, to: Context, memoryKeys: readonly string[]): Context {
  to.x = from.x;
  to.y = from.y;
  to.width = from.width;
  to.height = from.height;
  to.remainderX = from.remainderX;
  to.remainderY = from.remainderY;
  to.previousX = from.previousX;
  to.previousY = from.previousY;
  to.facing = from.facing;
  to.vx = from.vx;
  to.vy = from.vy;
  to.carryX = from.carryX;
  to.liftX = from.liftX;
  to.liftY = from.liftY;
  to.grounded = from.grounded;
  to.foothold = from.foothold;
  to.slope = from.slope;
  to.friction = from.friction;
  to.conveyor = from.conveyor;
  to.wall = from.wall;
  to.ceiling = from.ceiling;
  to.platform = from.platform;
  to.underfoot = from.underfoot;
  to.zones = from.zones;
  to.stuck = from.stuck;
  to.coyote = from.coyote;
  to.buffer = from.buffer;
  to.jumpTicks = from.jumpTicks;
  to.dropTicks = from.dropTicks;
  to.dropPlatform = from.dropPlatform;
  to.passPlanks = from.passPlanks;
  to.lockTicks = from.lockTicks;
  to.invulnerableTicks = from.invulnerableTicks;
  to.respawnTicks = from.respawnTicks;
  to.worldTick = from.worldTick;
  to.moveX = from.moveX;
  to.moveY = from.moveY;
  to.buttons = from.buttons;
  to.held = from.held;
  to.pressed = from.pressed;
  to.impact = from.impact;
  to.pushed = from.pushed;
  to.cause = from.cause;
  for (let i = 0; i < memoryKeys.length; i++) {
    const key = memoryKeys[i]!;
    (to as unknown as Record<string, unknown>)[key] = (from as unknown as Memory)[key];
  }
  return to;
}
