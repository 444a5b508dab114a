import type { Character, Input, Point } from '@surefoot/controller';
import { UNREACHABLE } from '../graph/distances.js';
import { along, below, downOf, NOTHING } from '../graph/inputs.js';
import type { Place } from '../network/places.js';
import { LOOSE, RETREAT } from '../network/rails.js';
import { type Course, type Order, SOON } from './course.js';
import type { Plan } from './foresight.js';
import { stick, tiltToward } from './steering.js';

/** In spots, how far off a place may be to be steered for. And how many such places are tried. */
const RANGE = 4;
const MOST_AIMS = 6;

export function fly(course: Course): Order {
  course.heedBodies();
  const input = course.follow(UNREACHABLE, LOOSE) ?? recover(course);
  return [touchesAloft(course) ? 'arrived' : 'moving', input];
}

/** Whether the body covers a point that is too high to reach by standing under it. */
function touchesAloft({ character, point, destination }: Course): boolean {
  const { x, y, width, height } = character.body;
  if (!destination || point.x < x || point.x > x + width || point.y < y || point.y > y + height) return false;
  const down = downOf(character);
  return below(down, destination.position) - below(down, point) > character.tuning.height;
}

/** Steers for a place, or holds a way, with the stick tilted towards the floor by `detail`. A jump stays held. */
class Glide implements Plan {
  constructor(
    readonly kind: Place | number,
    readonly detail = 0,
  ) {}

  inputFor(character: Character): Input {
    const { kind: aim } = this;
    const tilt = typeof aim === 'number' ? aim : tiltToward(character, aim.position);
    return stick(character, tilt, this.detail, character.context.jumpTicks >= 0);
  }
}

/** A glide with a button pressed on one tick. It is like no other plan. */
function pressing(glide: Glide, button: string, now: number): Plan {
  const inputFor = (character: Character): Input =>
    character.world.tick === now ? { ...glide.inputFor(character), [button]: true } : glide.inputFor(character);
  return { kind: inputFor, detail: 0, inputFor };
}

/** The still places nearest to where the character is heading, cheapest first. */
function aimsFor(course: Course): Place[] {
  const { character, network } = course;
  const { position } = character;
  const down = downOf(character);
  const highest = below(down, position) - (below(down, character.velocity) < 0 ? 3 : 0.25) * network.size;
  const distance = ({ x, y }: Point): number => Math.abs(x - position.x) + Math.abs(y - position.y);
  const nearest: Place[] = [];
  for (const place of network.around(position, RANGE)) {
    if (below(down, place.position) < highest) continue;
    // A platform has a place for each part of its trip, and one for each spot is enough.
    if (
      place.ride &&
      nearest.some((other) => Math.abs(along(down, other.position) - along(down, place.position)) < network.size)
    )
      continue;
    let at = nearest.length;
    while (at > 0 && distance(nearest[at - 1]!.position) > distance(place.position)) at--;
    if (at < MOST_AIMS) nearest.splice(at, 0, place);
    if (nearest.length > MOST_AIMS) nearest.pop();
  }
  return nearest.sort((a, b) => course.costOf(a) - course.costOf(b) || a.index - b.index);
}

/**
 * In the air and in no move, as after a shove: takes the first simple way to steer that lands with a way on. Failing
 * that, it takes the one that lands soonest.
 */
function recover(course: Course): Input {
  const { character, network } = course;
  const aims = [...aimsFor(course), 1, -1];
  const nearest = typeof aims[0] === 'object' ? course.costOf(aims[0]) : UNREACHABLE;
  // With no way on from anywhere near, any landing will do.
  const enough = nearest < UNREACHABLE ? UNREACHABLE : Infinity;
  let [least, best]: [number, Plan | undefined] = [Infinity, undefined];
  const works = (plan: Plan): boolean => {
    const cost = course.costBy(plan);
    if (cost < least) [least, best] = [cost, plan];
    return cost < enough;
  };
  // To go on as it is going may lead further than any place near.
  const onward = Math.sign(along(downOf(character), character.velocity));
  if (onward !== 0 && works(new Glide(onward)) && least <= nearest + SOON) return best!.inputFor(character);
  if (aims.some((aim) => works(new Glide(aim))) || least < enough) return best!.inputFor(character);
  const retreat = course.follow(UNREACHABLE, RETREAT);
  if (retreat) return retreat;
  if (character.abilities.length > 0 && aims.some((aim) => works(new Glide(aim, -1)))) return best!.inputFor(character);
  const { tick } = character.world;
  network.surveyor.trial.keyboard.buttons.some(
    (button) => doesAnything(course, button) && aims.some((aim) => works(pressing(new Glide(aim), button, tick))),
  );
  return (best as Plan | undefined)?.inputFor(character) ?? NOTHING;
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
