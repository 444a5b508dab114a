import { type Character, type Input, type Point, SurefootError } from '@surefoot/controller';
import { hasBodies } from '@surefoot/controller/tools';
import { NOTHING } from '../graph/inputs.js';
import { stanceOf } from '../graph/spots.js';
import { fly } from './air.js';
import { approach, passesThrough } from './arrival.js';
import { passBody, stepDown } from './bodies.js';
import type { Course, Order, PilotStatus } from './course.js';
import { safely, setOff } from './ground.js';

/** Steers one character. It has no state of its own: the same character, world and point give the same input. */
export interface Pilot {
  /** The input for this tick. Call it after the world's step and before the character's. */
  toward(point: Point): Input;
  /** What the last `toward` found. */
  readonly status: PilotStatus;
}

function steer(course: Course): Order {
  const { character, network } = course;
  const stance = stanceOf(character);
  if (stance === 'air' || stance === 'spring') return ['moving', fly(course)];
  const here = network.placeOf(character);
  if (stance === 'hold') return setOff(course, here);
  if (course.isPerched(character, here)) return approach(course, undefined) ?? stepDown(course) ?? setOff(course, here);
  const passing = here && hasBodies(character.world) ? passBody(course, here) : undefined;
  if (passing) return passing;
  const near = approach(course, here);
  return near?.[0] === 'arrived' ? safely(course, here, near) : (near ?? setOff(course, here));
}

export class GraphPilot implements Pilot {
  status: PilotStatus = 'waiting';

  constructor(
    private readonly character: Character,
    /** Gives the course for the character and its world as they are now. */
    private readonly courseNow: () => Course,
  ) {}

  toward(point: Point): Input {
    if (!Number.isFinite(point?.x) || !Number.isFinite(point.y)) {
      throw new SurefootError(`point is ${JSON.stringify(point)}, but must have finite numbers x and y.`);
    }
    const { state } = this.character;
    this.status = 'waiting';
    if (state === 'dead' || state === 'respawning') return NOTHING;
    const course = this.courseNow();
    course.aim(point);
    const [status, input] = steer(course);
    course.foresight.chose(input);
    this.status = status !== 'noWay' && passesThrough(course) ? 'arrived' : status;
    return input;
  }
}
