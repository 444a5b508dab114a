import type { Input } from '@surefoot/controller';
import { UNREACHABLE } from '../graph/distances.js';
import { along, below, downOf, NOTHING } from '../graph/inputs.js';
import { grown, overlap } from '../network/changes.js';
import type { Place } from '../network/places.js';
import { LOOSE, RETREAT, STRICT } from '../network/rails.js';
import { finish } from './arrival.js';
import { type Course, type Order, SOON } from './course.js';
import { hold, stick, tiltOnBelt, tiltToward } from './steering.js';

/** While it waits, it looks ahead only on every so many ticks. */
const GLANCE = 3;

/** From the ground, a ladder or a wall: takes a move that works now, or else gets ready for the best one. */
export function setOff(course: Course, here: Place | undefined): Order {
  const { character, network } = course;
  const { grounded, context } = character;
  const cost = course.costOf(here);
  const rides = network.spots.rides(character);
  // From still ground the best move always works.
  const detour = grounded && !rides ? STRICT : LOOSE;
  const running = grounded && context.vx !== 0 && cost < UNREACHABLE;
  // A move that has come into its last spot at speed is finished, if only it knows how to stop there.
  const onward =
    running && (course.follow(cost, detour) ?? (here && overshoots(course, here) && course.follow(cost + 1, RETREAT)));
  if (onward) return ['moving', onward];
  if (here && cost === 0) return safely(course, here, finish(course, here));
  // On a platform the way on may open further along the ride.
  const hopeless = cost === UNREACHABLE && !(rides && mayRideOn(course));
  if (here && hopeless) return safely(course, here, ['noWay', hold(character, here)]);
  const ready = here ? goTo(course, here) : NOTHING;
  const still = ready === NOTHING && grounded;
  const resting = still && here?.timed && (character.world.tick + here.index) % GLANCE !== 0 && context.vx === 0;
  const input = (!grounded && escape(course, cost, ready)) || (!resting && !running && course.follow(cost, detour));
  if (input) return ['moving', input];
  return safely(course, here, [hopeless ? 'noWay' : still ? 'waiting' : 'moving', ready]);
}

/** An order to stay about a place, unless a belt, a saw or a press makes that deadly. */
export function safely(course: Course, here: Place | undefined, order: Order): Order {
  if (!here || !course.character.grounded || order[1].jump) return order;
  const risky = (here.carried && !here.ride) || (here.timed && isExposed(course));
  const input = risky && escape(course, course.costOf(here), NOTHING);
  return input ? ['moving', input] : order;
}

function mayRideOn(course: Course): boolean {
  return course.network
    .around(course.character.position, 4)
    .some((place) => place.ride && course.costOf(place) < UNREACHABLE);
}

/** The input that leads to where a place's moves begin. */
function goTo({ character, network }: Course, place: Place): Input {
  const ride = place.ride && network.spots.rideOf(character);
  const point = ride ? { x: ride.x + place.ride!.x, y: ride.y + place.ride!.y } : place.position;
  const onBelt = place.carried && !place.ride ? tiltOnBelt(character, point, network.size) : undefined;
  if (character.grounded) return stick(character, onBelt ?? tiltToward(character, point));
  if (place.state === 'wallSlide') return hold(character, place);
  const down = downOf(character);
  const sign = (left: number): number => (Math.abs(left) > 1.5 ? Math.sign(left) : 0);
  const dip = sign(below(down, point) - below(down, character.position));
  const way = dip !== 0 ? 0 : sign(along(down, point) - along(down, character.position));
  return { ...hold(character, place), ...stick(character, way, dip) };
}

/** Whether steering to a place's own point would carry it off the ground, or to its death. */
function overshoots({ character, foresight, network }: Course, { position, ride, floor, down }: Place): boolean {
  if (ride) return false;
  const speed = along(down, character.velocity);
  const room =
    floor && (speed > 0 ? floor.to - along(down, character.position) : along(down, character.position) - floor.from);
  if (room && room > network.size + (Math.abs(speed) * SOON) / character.world.tickRate) return false;
  const twin = foresight.begin();
  for (let tick = 0, tilt = 1; tick < SOON && tilt !== 0; tick++) {
    tilt = tiltToward(twin, position);
    if (!foresight.step(stick(twin, tilt)) || !twin.grounded) return true;
  }
  return false;
}

/** Whether a saw or a press passes where it stands. */
function isExposed({ character, network }: Course): boolean {
  const body = grown(character.body, network.size / 2);
  for (const { box, range } of network.spots.movers) {
    if (!overlap(range, body) || ('oneWay' in box.options && box.options.oneWay)) continue;
    // Its own platform can crush it only by rising.
    if (box.id !== character.context.platform || range.height > box.height) return true;
  }
  return false;
}

/** Any move that leads to safety, if holding an input ends in death very soon. From a wall only a leap does. */
function escape(course: Course, cost: number, input: Input): Input | undefined {
  const { character, foresight } = course;
  foresight.begin();
  for (let tick = 0; tick < SOON; tick++) {
    if (foresight.step(input)) continue;
    return (
      course.follow(cost, RETREAT, !character.grounded) ?? course.follow(UNREACHABLE, RETREAT, !character.grounded)
    );
  }
  return undefined;
}
