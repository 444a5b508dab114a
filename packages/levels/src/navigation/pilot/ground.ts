import { type Input, queryBox } from '@surefoot/controller';
import { heldButtons, platformOf } from '@surefoot/controller/tools';
import { UNREACHABLE } from '../graph/distances.js';
import { along, below, downOf, NOTHING } from '../graph/inputs.js';
import { grown, overlap } from '../network/changes.js';
import type { Place } from '../network/places.js';
import { LOOSE, RETREAT, STRICT } from '../network/rails.js';
import { finish } from './arrival.js';
import { type Course, type Order, SOON } from './course.js';
import { brakingDistance, hold, outruns, stick, tiltOnBelt, tiltToward } from './steering.js';

/** While it waits, it looks ahead only on every so many ticks. */
const GLANCE = 3;

/** From the ground, a ladder or a wall: takes a move that works now, or else gets ready for the best one. */
export function setOff(course: Course, here: Place | undefined): Order {
  const { character, network } = course;
  const { grounded, context } = character;
  const cost = course.costOf(here);
  // Each move from a wall or a ladder begins with jump let go.
  if (here && !grounded && heldButtons(character).includes('jump')) return ['moving', hold(character, here)];
  const rides = network.spots.rides(character);
  const way = grounded && here?.floor ? wayAlongFloor(course, here) : 0;
  if (way !== 0) return ['moving', stick(character, way)];
  const detour = grounded && !rides ? STRICT : LOOSE;
  const running = grounded && context.vx !== 0 && cost < UNREACHABLE;
  // Too fast to stop, it finishes the move that it is in, even one that leads away from a point that has moved.
  const onward =
    running &&
    (course.follow(cost, detour) ?? (here && overshoots(course, here) && course.follow(UNREACHABLE, RETREAT)));
  if (onward) return ['moving', onward];
  if (here && cost === 0) return safely(course, here, finish(course, here));
  // On a platform the way on may open further along the ride.
  const hopeless = cost === UNREACHABLE && !(rides && mayRideOn(course));
  if (here && hopeless) return safely(course, here, ['noWay', hold(character, here)]);
  const ready = here ? goTo(course, here) : NOTHING;
  const still = ready === NOTHING && grounded;
  const resting = still && here?.timed && (character.world.tick + here.index) % GLANCE !== 0 && context.vx === 0;
  const input = (!grounded && escape(course, cost, ready)) || (!resting && !running && course.follow(cost, detour));
  // It stands a hair from where the best move begins, and that may spoil it.
  const other = input || (still && !running && !here?.timed && course.follow(cost, LOOSE));
  if (other) return ['moving', other];
  const climbing = here?.state === 'climb' && climb(course, here);
  if (climbing) return ['moving', climbing];
  return safely(course, here, [hopeless ? 'noWay' : still ? 'waiting' : 'moving', ready]);
}

/** The way to run, while the best way keeps to this floor for longer than it takes to stop. Otherwise 0. */
function wayAlongFloor(course: Course, here: Place): number {
  const { character, network } = course;
  const left = along(here.down, course.exitFrom(here).position) - along(here.down, character.position);
  const far = Math.abs(left) > network.size + brakingDistance(character);
  return far && !outruns(character, here) ? Math.sign(left) : 0;
}

/** Between the moves of a ladder: goes straight up or down, if that is a gain. */
function climb(course: Course, here: Place): Input | undefined {
  const { character } = course;
  const next = course.next(here);
  const input =
    next && stick(character, 0, Math.sign(below(here.down, next.position) - below(here.down, character.position)));
  if (!input) return undefined;
  const { place } = course.landingOf({ inputFor: () => input, ripe: character.world.tick + SOON });
  return course.costOf(place) < course.costOf(here) ? input : undefined;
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
function overshoots({ character, foresight }: Course, here: Place): boolean {
  const { position, ride, carried } = here;
  if (ride || !(carried || outruns(character, here))) return false;
  const twin = foresight.begin();
  for (let tick = 0, tilt = 1; tick < SOON && tilt !== 0; tick++) {
    tilt = tiltToward(twin, position);
    if (!foresight.step(stick(twin, tilt)) || !twin.grounded) return true;
  }
  return false;
}

/** Whether a saw or a press may come very soon to where it stands. */
function isExposed({ character, network }: Course): boolean {
  const { world } = character;
  const body = grown(character.body, network.size / 2);
  if (network.spots.rides(character) && queryBox(world, grown(body, network.size)).hazard) return true;
  for (const { box, range, speed } of network.spots.movers) {
    if (!overlap(range, body) || ('oneWay' in box.options && box.options.oneWay)) continue;
    const now = platformOf(world, box.id);
    const reach = (speed * SOON) / world.tickRate + ('spin' in box.options ? Math.max(box.width, box.height) : 0);
    if (!now || !overlap(now, grown(body, reach))) continue;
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
