import type { Character, Input, Point } from '@surefoot/controller';
import { platformOf } from '@surefoot/controller/tools';
import { UNREACHABLE } from '../graph/distances.js';
import { along, below, downOf, NOTHING } from '../graph/inputs.js';
import type { Place } from '../network/places.js';
import { LOOSE, RETREAT } from '../network/rails.js';
import { isAloft } from './arrival.js';
import { type Course, SOON } from './course.js';
import { Glide, type Plan, pressing } from './plans.js';

/** In spots, how far off a place may be to be steered for. And how many such places are tried. */
const RANGE = 4;
const MOST_AIMS = 6;

export function fly(course: Course): Input {
  course.heedBodies();
  return reachFor(course) ?? followMove(course) ?? recover(course);
}

/** On the way up to a point in the air that is near, it steers for the point itself. */
function reachFor(course: Course): Input | undefined {
  const { character, network, point, destination } = course;
  const { position, context, tuning } = character;
  const down = downOf(character);
  if (context.vy >= 0 || !destination || Math.abs(along(down, point) - along(down, position)) > 2 * network.size)
    return undefined;
  const height = below(down, position) - below(down, point);
  if (height < 0 || height > tuning.height + riseOf(character) || !isAloft(course, destination)) return undefined;
  const glide = new Glide(point);
  return course.costOf(course.landingOf(glide).place) <= 4 * SOON ? glide.inputFor(character) : undefined;
}

/** A move that fits may still lead further away than to drop, as when the point has moved. */
function followMove(course: Course): Input | undefined {
  const input = course.follow(UNREACHABLE, LOOSE);
  return input && (drop(course) ?? input);
}

function drop(course: Course): Input | undefined {
  const { character, network, reached } = course;
  const under = network.destination(character.position);
  if (!under || under.ride || under.stance !== 'ground' || course.costOf(under) >= reached) return undefined;
  if (below(under.down, under.position) < below(under.down, character.position)) return undefined;
  const glide = new Glide(under.position);
  return course.costOf(course.landingOf(glide).place) < reached ? glide.inputFor(character) : undefined;
}

/** In pixels, at least as much as it will still rise with no press. */
function riseOf({ context: { vy }, tuning }: Character): number {
  return vy < 0 ? (0.6 * vy * vy) / (tuning.gravity || 1) + tuning.height / 2 : 0;
}

/** The places nearest to the character that it may be able to come down on, cheapest first. */
function aimsFor(course: Course): Place[] {
  const { character, network } = course;
  const { position } = character;
  const down = downOf(character);
  const highest = below(down, position) - riseOf(character) - network.size / 4;
  const distance = ({ x, y }: Point): number => Math.abs(x - position.x) + Math.abs(y - position.y);
  const nearest: Place[] = [];
  for (const place of network.around(position, RANGE)) {
    if (below(down, place.position) < highest || (place.ride && !isAbout(course, place))) continue;
    let at = nearest.length;
    while (at > 0 && distance(nearest[at - 1]!.position) > distance(place.position)) at--;
    if (at < MOST_AIMS) nearest.splice(at, 0, place);
    if (nearest.length > MOST_AIMS) nearest.pop();
  }
  return nearest.sort((a, b) => course.costOf(a) - course.costOf(b) || a.index - b.index);
}

/** A platform has places for each part of its trip. Whether it is now about where one has it. */
function isAbout({ character, network }: Course, { ride, position }: Place): boolean {
  const platform = platformOf(character.world, ride!.id);
  return (
    !!platform &&
    Math.abs(platform.x + ride!.x - position.x) + Math.abs(platform.y + ride!.y - position.y) <= 2 * network.size
  );
}

/** In the air and in no move, as after a shove: takes the simple way to steer that lands best. */
function recover(course: Course): Input {
  const { character, network } = course;
  const places = aimsFor(course);
  const aims = [...places.map(({ position }) => position), 1, -1];
  const nearest = course.costOf(places[0]);
  // With no way on from anywhere near, any landing will do.
  const enough = nearest < UNREACHABLE ? UNREACHABLE : Infinity;
  let least = Infinity;
  let landed = Infinity;
  let best: Plan | undefined;
  const works = (plan: Plan): boolean => {
    const { place, tick } = course.landingOf(plan);
    const cost = course.costOf(place) + tick;
    if (cost < least) [least, landed, best] = [cost, course.costOf(place), plan];
    return cost < enough;
  };
  // To go on as it is going may lead further than any place near.
  const { moveX } = character.context;
  if (Math.abs(moveX) === 1) works(new Glide(moveX));
  for (const place of places) if (course.costOf(place) + SOON < landed) works(new Glide(place.position));
  if (least < enough || works(new Glide(1)) || works(new Glide(-1))) return best!.inputFor(character);
  const retreat = course.follow(UNREACHABLE, RETREAT);
  if (retreat) return retreat;
  if (character.abilities.length > 0 && aims.some((aim) => works(new Glide(aim, -1)))) return best!.inputFor(character);
  const { tick } = character.world;
  network.surveyor.trial.keyboard.buttons.some(
    (button) => doesAnything(course, button) && aims.some((aim) => works(pressing(new Glide(aim), button, tick))),
  );
  return best?.inputFor(character) ?? NOTHING;
}

/** Whether a press now changes the character's motion. */
function doesAnything({ foresight }: Course, button: string): boolean {
  const after = (pressed: boolean): string => {
    const twin: Character = foresight.begin();
    foresight.step({ jump: twin.context.jumpTicks >= 0, ...(pressed && { [button]: true }) });
    return `${twin.state} ${twin.context.vx} ${twin.context.vy}`;
  };
  return after(true) !== after(false);
}
