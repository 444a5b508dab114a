// Solid characters move too often to be in a network, so a pilot deals with each one when it meets it.
import { type Character, ledgeAhead, type Rect } from '@surefoot/controller';
import { heldButtons, pushablesIn, solidBodiesFor } from '@surefoot/controller/tools';
import { UNREACHABLE } from '../graph/distances.js';
import { along, downOf, NOTHING } from '../graph/inputs.js';
import { beside, grown, overlap } from '../network/changes.js';
import type { Place } from '../network/places.js';
import type { Course, Order } from './course.js';
import type { Plan } from './plans.js';
import { stick, tiltToward } from './steering.js';

/** A plan that steers by `tilt`. With `jumps` it jumps at once, or as soon as it has let go of the button. */
function stride(tilt: (character: Character) => number, jumps: boolean): Plan {
  const inputFor = (character: Character) => {
    const { grounded, jumpTicks } = character.context;
    return stick(
      character,
      tilt(character),
      0,
      jumpTicks >= 0 || (jumps && grounded && !heldButtons(character).includes('jump')),
    );
  };
  return { inputFor };
}

/** From the top of something that the network does not know: walks or jumps off the better side. */
export function stepDown(course: Course): Order | undefined {
  course.heedBodies();
  const plans = [false, true].flatMap((jumps) => [1, -1].map((way) => stride(() => way, jumps)));
  const costs = plans.map((plan) => course.costBy(plan));
  const least = Math.min(...costs);
  return least < UNREACHABLE ? ['moving', plans[costs.indexOf(least)]!.inputFor(course.character)] : undefined;
}

/** The way along the floor in which it has to go on, or 0. */
function heading(course: Course, here: Place): number {
  const { character, point } = course;
  const down = downOf(character);
  const cost = course.costOf(here);
  if (cost === UNREACHABLE) return 0;
  const next = cost === 0 ? point : course.next(here)!.position;
  const left = along(down, next) - along(down, character.position);
  return Math.abs(left) > 1 ? Math.sign(left) : 0;
}

const middleOf = ({ x, y, width, height }: Rect) => ({ x: x + width / 2, y: y + height / 2 });

/** With a body in its way: hops onto it, or else pushes it, or else waits. */
export function passBody(course: Course, here: Place): Order | undefined {
  const { character, network, point } = course;
  if (solidBodiesFor(character, grown(character.body, 1)).length === 0) return undefined;
  const way = heading(course, here);
  const [body] = way === 0 ? [] : solidBodiesFor(character, beside(character, way));
  if (!body || network.jammed.some((crate) => overlap(crate, body))) return undefined;
  if (overlap(grown(body, 1), { ...point, width: 0, height: 0 })) return ['arrived', NOTHING];
  const onto = stride((twin) => tiltToward(twin, middleOf(body)), true);
  course.heedBodies();
  // A try among bodies is always played, so the twin is now where it landed.
  const { twin } = course.foresight;
  const down = downOf(character);
  if (course.costBy(onto) < Infinity && way * (along(down, twin.position) - along(down, character.position)) > 2)
    return ['moving', onto.inputFor(character)];
  const pushable = pushablesIn(character.world).some((crate) => overlap(crate.body, body));
  return pushable && !ledgeAhead(character) ? ['moving', stick(character, way)] : ['waiting', NOTHING];
}
