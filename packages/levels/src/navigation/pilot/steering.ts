import type { Character, Input, Point } from '@surefoot/controller';
import { along, downOf, NOTHING } from '../graph/inputs.js';
import type { Place } from '../network/places.js';
import type { Stand } from '../network/survey.js';

/** In pixels: close enough to a point. */
const THERE = 0.1;

/** An input from a tilt of the stick along the floor and towards it. */
export function stick(character: Character, way: number, dip = 0, jump = false): Input {
  if (way === 0 && dip === 0 && !jump) return NOTHING;
  const down = downOf(character);
  const run = character.tuning.walkScale < 1;
  return { moveX: down.x === 0 ? way : dip * down.x + 0, moveY: down.x === 0 ? dip * down.y + 0 : way, run, jump };
}

/** Keeps hold of a wall or a ladder. */
export function hold(character: Character, { held, state }: Stand): Input {
  if (character.grounded) return NOTHING;
  const { jump: _, moveX = 0, moveY = 0, ...buttons } = held;
  const way = state === 'wallSlide' ? along(downOf(character), { x: moveX, y: moveY }) : 0;
  return { ...buttons, ...stick(character, way) };
}

/** Holds against the motion, unless one tick of that would turn it round. */
export function brake(character: Character): Input {
  const { tuning, context, world } = character;
  const grip = tuning.acceleration * tuning.turnScale * (context.grounded ? 1 : tuning.airAccelerationScale);
  const speed = context.vx + context.carryX;
  return stick(character, Math.abs(speed) * world.tickRate > grip ? -Math.sign(speed) : 0);
}

/** In pixels, on the ground that it is on. */
export function brakingDistance({ tuning, context }: Character): number {
  const speed = context.vx + context.carryX;
  return (speed * speed) / (2 * tuning.acceleration * Math.min(1, context.friction) || 1);
}

/** Whether it is too fast to stop by the last place of its floor, or with no floor by its own place. */
export function outruns(character: Character, { floor, down, position }: Place): boolean {
  const braking = brakingDistance(character);
  const way = Math.sign(character.context.vx);
  const end = floor ? (way > 0 ? floor.to : floor.from) : along(down, position);
  return braking > 0.5 && braking > way * (end - along(down, character.position));
}

/** The tilt that takes a character along the floor to a point, slowing in time to stop there. */
export function tiltToward(character: Character, point: Point, tolerance = THERE): number {
  const { tuning, world, grounded } = character;
  const down = downOf(character);
  const left = along(down, point) - along(down, character.position);
  const speed = along(down, character.velocity);
  if (Math.abs(left) <= tolerance && Math.abs(speed) * 4 <= tuning.runSpeed) return 0;
  const grip = tuning.acceleration * (grounded ? Math.min(1, character.context.friction) : tuning.airAccelerationScale);
  if (speed * left > 0 && speed * speed > 2 * grip * Math.abs(left) && Math.abs(speed) * world.tickRate > 2 * grip)
    return -Math.sign(speed);
  const wanted = Math.min(Math.sqrt(grip * Math.abs(left)), (Math.abs(left) * world.tickRate) / 1.5);
  return Math.sign(left) * Math.min(1, wanted / (tuning.runSpeed || 1)) + 0;
}

/**
 * Undefined off a belt. To stand still on one is to run, but its moves begin at rest. So this runs a little past the
 * point, and then lets the belt carry it back.
 */
export function tiltOnBelt(character: Character, point: Point, size: number): number | undefined {
  const { world, position, context } = character;
  const down = downOf(character);
  const { x = 0, y = 0 } = world.level?.origin ?? {};
  const tile = world.shapeAt((position.x + down.x - x) / world.tileSize, (position.y + down.y - y) / world.tileSize);
  const upstream = -Math.sign(tile?.surface?.conveyor ?? 0);
  if (upstream === 0 || down.y !== 1) return undefined;
  const past = upstream * (position.x - point.x);
  return past < (context.moveX === 0 ? -size / 4 : size / 4) ? upstream : 0;
}
