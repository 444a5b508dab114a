import { checkChoice, checkEach, checkList, checkObject, checkString } from '../checks/check.js';
import type { Point } from '../geometry.js';
import { checkDirection } from '../level/check-parts.js';
import type { Direction } from '../level/level.js';
import { limits } from '../limits.js';
import { between, type Declaration, type Field, FLAG, LAST_TICK, NUMBER, TEXT, whole } from '../stored/fields.js';
import { toWorld } from '../world/direction.js';
import { EDGE } from '../world/edges.js';

const PIXEL = whole(-EDGE, EDGE);
const SIZE = whole(1, limits.bodySize, 1);
const PLACE = between(-2 * EDGE, 2 * EDGE);
const SIGNED = between(-1, 1);
const PART = between(0, 1);
const SPEED = between(-8 * limits.speed, 8 * limits.speed);
const FRICTION = between(0, 100, 1);
const IMPACT = between(-1, limits.speed, -1);
const SIDE = whole(-1, 1);
const FACING: Field<number> = { check: (name, value) => checkChoice(name, value, [1, -1]), initial: 1 };
const DIRECTION: Field<Direction> = { check: checkDirection, initial: 'down' };
const COUNT = whole(0);
const WINDOW = whole(-1, LAST_TICK, -1);
const ZERO = whole(0, 0);
const IDS: Field<readonly number[]> = { check: (name, value) => checkEach(name, value, whole(1).check), initial: [] };

const NAMES: Field<readonly string[]> = {
  check: (name, value) => Object.freeze(checkEach(name, value, checkString)),
  initial: Object.freeze([]),
};

/** Named changes to the tuning, oldest first. */
export type Modifiers = readonly (readonly [name: string, changes: object])[];

/** Throws unless the changes are ones that the tuning can take. */
export type CheckChanges = (name: string, changes: unknown) => unknown;

const modifiersOf = (checkChanges: CheckChanges): Field<Modifiers> => ({
  check: (name, value) =>
    checkEach(name, value, (item, pair) => {
      const [key, changes] = checkList(item, pair);
      checkChanges(`${item}[1]`, changes);
      return [checkString(`${item}[0]`, key), { ...(changes as object) }] as const;
    }),
  initial: Object.freeze([]),
});
const MODIFIERS = modifiersOf(checkObject);

type Declare = <T>(value: unknown, field: Field<T>, since?: number) => T;

/**
 * All that changes about a character, besides its states. Each line declares one stored field: its kind, which gives
 * its range and default, and last the format version that added it if that is not 1. Add a field here and nowhere else.
 *
 * It is a function so that it also serves as the copy: engines copy named fields ten times as fast as they run a loop
 * over keys. The context is flat, so that is a whole copy. Abilities add their memory beside these fields.
 */
const declare = (c: Readonly<Record<string, unknown>>, field: Declare) => ({
  // The body: a box on whole pixels, and the part of a pixel still owed to each axis.
  x: field(c.x, PIXEL),
  y: field(c.y, PIXEL),
  width: field(c.width, SIZE),
  height: field(c.height, SIZE),
  remainderX: field(c.remainderX, SIGNED),
  remainderY: field(c.remainderY, PART),
  /** The middle of the feet when this tick began. */
  previousX: field(c.previousX, PLACE),
  previousY: field(c.previousY, PLACE),
  /** Another body or a platform has moved it since the world's step, and has set `previous` then. */
  movedEarly: field(c.movedEarly, FLAG, 2),
  facing: field(c.facing, FACING),

  /** The way that gravity pulls. Every place and speed here is turned so that this is down (world/direction.ts). */
  gravity: field(c.gravity, DIRECTION, 2),
  /** The way that the host has set, and the way to turn to once there is room: a zone's, or that one. */
  ownGravity: field(c.ownGravity, DIRECTION, 2),
  nextGravity: field(c.nextGravity, DIRECTION, 2),

  vx: field(c.vx, SPEED),
  vy: field(c.vy, SPEED),
  /** Sideways speed inherited from a platform. Steering does not wear it down. */
  carryX: field(c.carryX, SPEED),
  /** The velocity of the ground last stood on, for a jump to inherit. */
  liftX: field(c.liftX, SPEED),
  liftY: field(c.liftY, SPEED),

  // What the body touches.
  grounded: field(c.grounded, FLAG),
  /** The body has stood on something since the last tick's counting, if only a spring. */
  foothold: field(c.foothold, FLAG),
  slope: field(c.slope, SPEED),
  friction: field(c.friction, FRICTION),
  conveyor: field(c.conveyor, SPEED),
  /** The side on which a wall stopped this tick's move, or 0. */
  wall: field(c.wall, SIDE),
  ceiling: field(c.ceiling, FLAG),
  /** The platform being ridden, and the one now under the feet. 0 is none. */
  platform: field(c.platform, COUNT),
  underfoot: field(c.underfoot, COUNT),
  /** The platform or zone that an ability holds on to, as a wall or a ladder. It carries the body in place of that. */
  grip: field(c.grip, COUNT, 2),
  /** The body that it is pushing, or 0. */
  pushing: field(c.pushing, COUNT, 2),
  /** The ids of the zones that it is in, in order. Replaced, never changed. */
  zones: field(c.zones, IDS),
  stuck: field(c.stuck, FLAG),

  // Counters, in ticks. The two windows are open while they are 0 or more.
  coyote: field(c.coyote, WINDOW),
  buffer: field(c.buffer, WINDOW),
  /** Ticks since take-off while that jump is still held; else -1. */
  jumpTicks: field(c.jumpTicks, WINDOW),
  /** Ticks for which a jump has kept rising against a ceiling. */
  ceilingTicks: field(c.ceilingTicks, COUNT, 2),
  dropTicks: field(c.dropTicks, COUNT),
  dropPlatform: field(c.dropPlatform, COUNT),
  passPlanks: field(c.passPlanks, FLAG),
  lockTicks: field(c.lockTicks, COUNT),
  invulnerableTicks: field(c.invulnerableTicks, COUNT),
  respawnTicks: field(c.respawnTicks, COUNT),
  /** The world's tick when its platforms were last taken into account. */
  worldTick: field(c.worldTick, COUNT),

  // Input. Each button is one bit: as given, as it counts under an input lock, and newly down.
  moveX: field(c.moveX, SIGNED),
  moveY: field(c.moveY, SIGNED),
  buttons: field(c.buttons, COUNT),
  held: field(c.held, COUNT),
  pressed: field(c.pressed, COUNT),

  // What the last move found, until the chart has answered it.
  /** The speed of a landing, or -1. */
  impact: field(c.impact, IMPACT),
  pushed: field(c.pushed, ZERO),
  /** The cause of death, or ''. */
  cause: field(c.cause, TEXT),

  // Progress, which outlives a death. Both lists are replaced, never changed.
  /** The abilities that are switched off, in alphabetical order. */
  disabled: field(c.disabled, NAMES, 2),
  modifiers: field(c.modifiers, MODIFIERS, 2),

  /** Not stored: an actor's way to its world. It is a function so that whatever prints the context skips it. */
  env: undefined as (() => unknown) | undefined,
});

export type Context = ReturnType<typeof declare>;
export type Memory = Readonly<Record<string, number | boolean | string>>;

const kinds: Field<unknown>[] = [];
const blank = declare({}, (_, kind, since) => {
  kinds.push({ ...kind, since });
  return kind.initial!;
});
const keep: Declare = (value) => value as never;

/** A copy, with the memory that `memoryKeys` names. */
export function copyContext(from: Context, memoryKeys: readonly string[]): Context {
  const to = declare(from, keep);
  for (let i = 0; i < memoryKeys.length; i++) to[memoryKeys[i] as never] = from[memoryKeys[i] as never];
  return to;
}

export function newContext(memory: Memory): Context {
  return Object.assign(declare(blank, keep), memory);
}

/** The stored fields of a context with this memory. */
export function contextFields(memory: Memory, checkChanges: CheckChanges): Declaration<Context> {
  const keys = Object.keys(blank);
  const kindOf = (start: unknown): Field<unknown> =>
    ({ number: NUMBER, boolean: FLAG })[typeof start as string] ?? TEXT;
  return Object.fromEntries([
    ...kinds.map((kind, i) => [
      keys[i],
      keys[i] === 'modifiers' ? { ...kind, check: modifiersOf(checkChanges).check } : kind,
    ]),
    ...Object.entries(memory).map(([key, start]) => [key, kindOf(start)]),
  ]) as Declaration<Context>;
}

/** The middle of the feet, remainders included. */
export function feet(c: Context): Point {
  return { x: c.x + c.width / 2 + c.remainderX, y: c.y + c.height + c.remainderY };
}

/** The same point in the world's frame. */
export const positionOf = (c: Context): Point => (c.gravity === 'down' ? feet(c) : toWorld(c.gravity, feet(c)));
