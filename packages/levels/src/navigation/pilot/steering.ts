import type { Character, Input, Point } from '@surefoot/controller';
import { along, downOf, NOTHING } from '../graph/inputs.js';

/** In pixels: close enough to a point. */
export const THERE = 0.1;

/** An input from a tilt of the stick along the floor and towards it. */
export function stick(character: Character, way: number, dip = 0): Input {
  const down = downOf(character);
  if (way === 0 && dip === 0) return NOTHING;
  const run = character.tuning.walkScale < 1;
  return down.x === 0 ? { moveX: way, moveY: dip * down.y + 0, run } : { moveX: dip * down.x + 0, moveY: way, run };
}

function frictionUnder(character: Character): number {
  const { world, position } = character;
  const down = downOf(character);
  const cell = (axis: 'x' | 'y'): number =>
    (position[axis] + down[axis] - (world.level?.origin[axis] ?? 0)) / world.tileSize;
  return Math.min(1, world.shapeAt(cell('x'), cell('y'))?.surface?.friction ?? 1);
}

/** The tilt that takes a character along the floor to a point, slowing in time to stop there. */
export function tiltToward(character: Character, point: Point, tolerance = THERE): number {
  const { tuning, world, grounded } = character;
  const down = downOf(character);
  const left = along(down, point) - along(down, character.position);
  const speed = along(down, character.velocity);
  if (Math.abs(left) <= tolerance && Math.abs(speed) * 4 <= tuning.runSpeed) return 0;
  const grip = tuning.acceleration * (grounded ? frictionUnder(character) : tuning.airAccelerationScale);
  if (speed * left > 0 && speed * speed > 2 * grip * Math.abs(left) && Math.abs(speed) * world.tickRate > 2 * grip)
    return -Math.sign(speed);
  const wanted = Math.min(Math.sqrt(grip * Math.abs(left)), (Math.abs(left) * world.tickRate) / 1.5);
  return Math.sign(left) * Math.min(1, wanted / (tuning.runSpeed || 1)) + 0;
}
