// The last of the way, where the point itself matters and not its place.
import type { Character } from '@surefoot/controller';
import { along, below, downOf, NOTHING } from '../graph/inputs.js';
import type { Place } from '../network/places.js';
import { type Course, LONGEST_FALL, type Order } from './course.js';
import { hold, outruns, stick, tiltToward } from './steering.js';

/** In spots: a point this near is walked to with no graph. */
const NEAR = 3;

/** Whether the point is too high to reach by standing under it. */
export const isAloft = ({ character, point }: Course, { down, position }: Place): boolean =>
  below(down, position) - below(down, point) > character.tuning.height;

/** Whether the body covers a point at which it cannot stay: one in the air, or on the path of a platform. */
export function passesThrough(course: Course): boolean {
  const { character, point, destination } = course;
  if (!destination || !(destination.ride || isAloft(course, destination))) return false;
  const { x, y, width, height } = character.body;
  return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
}

/** Walks straight to a point that is on the same floor, or is near and on the same ground. */
export function approach(
  { character, foresight, network, point, destination }: Course,
  here: Place | undefined,
): Order | undefined {
  const down = downOf(character);
  const { height } = character.tuning;
  const target = along(down, point);
  const across = Math.abs(target - along(down, character.position));
  const above = ({ position }: Character | Place): number => below(down, position) - below(down, point);
  const level = (feet: Character | Place): boolean => above(feet) <= height + 1 && above(feet) >= -network.size / 2;
  const tilt = tiltToward(character, point, 1);
  if (tilt === 0 && level(character)) return ['arrived', NOTHING];
  const floor = here?.floor;
  if (
    floor &&
    floor === destination?.floor &&
    tilt !== 0 &&
    level(destination) &&
    target >= floor.from &&
    target <= floor.to &&
    !outruns(character, here)
  )
    return ['moving', stick(character, tilt)];
  if (across > NEAR * network.size || Math.abs(above(character)) > across + network.size) return undefined;
  if (
    across < network.size
      ? !level(character) && character.slope === 0
      : !destination || (!destination.ride && !level(destination))
  )
    return undefined;
  const twin = foresight.begin();
  for (let tick = 0, still = 0; tick < 2 * character.world.tickRate && still < 3; tick++) {
    const next = tiltToward(twin, point, 1);
    if (next === 0) return level(twin) ? ['moving', stick(character, tilt)] : undefined;
    if (!foresight.step(stick(twin, next)) || !twin.grounded) return undefined;
    if (twin.context.wall !== 0) still++;
  }
  return undefined;
}

/** In the destination's own spot, with the point out of a walk's reach: jumps for it if it is overhead. */
export function finish({ character, foresight, network, point }: Course, here: Place): Order {
  const down = downOf(character);
  const gap = (body: Character): number => below(down, body.position) - body.tuning.height - below(down, point);
  const beside = Math.abs(along(down, point) - along(down, character.position)) <= network.size;
  if (gap(character) <= 0 || !character.grounded) {
    const close = beside && Math.abs(gap(character)) <= network.size + character.tuning.height;
    return [close ? 'arrived' : 'noWay', hold(character, here)];
  }
  // Straight under the point, unless that may be over an edge.
  const under =
    Math.abs(along(down, point) - along(down, here.position)) <= character.tuning.width / 2 ? point : here.position;
  const ready = stick(character, tiltToward(character, under));
  if (ready !== NOTHING && !here.ride) return ['moving', ready];
  if (!beside && !here.ride) return ['noWay', NOTHING];
  const twin = foresight.begin();
  let touched = false;
  for (let tick = 0; tick < LONGEST_FALL * character.world.tickRate && (tick === 0 || !twin.grounded); tick++) {
    if (!foresight.step(JUMP)) return ['noWay', NOTHING];
    touched ||= gap(twin) <= 0;
    // The button is still down from the last jump.
    if (tick === 0 && twin.grounded) return ['waiting', NOTHING];
    if (!touched && twin.context.vy > 0) break;
  }
  return touched ? ['moving', JUMP] : ['noWay', NOTHING];
}

const JUMP = { jump: true };
