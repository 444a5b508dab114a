import type { Character, Input, World } from '@surefoot/controller';
import { platformOf } from '@surefoot/controller/tools';
import { toTicks } from '../graph/inputs.js';
import { type Spots, stanceOf } from '../graph/spots.js';
import type { Move } from './places.js';
import { type Surveyor, type Way, waitBefore } from './survey.js';

/** A way without the wait before it, with how things stood before each of its ticks. */
export interface Track {
  readonly inputs: readonly Input[];
  /** For each tick, the numbers of `Field`. */
  readonly motion: Float32Array;
  /** The ids of the moving platform that it begins on, and of another that it lands on, or 0. */
  readonly leaves: number;
  readonly boards: number;
  /** Its last take-off, or with none its last tick. */
  readonly ripe: number;
  /** From this tick on it is on the ground, and only comes to a stop. */
  readonly stopping: number;
}

/** `LEAVES` and `BOARDS` each begin the three numbers of a platform's `Pose`. */
export const Field = { X: 0, Y: 1, VX: 2, VY: 3, BEARING: 4, HELD: 5, LEAVES: 6, BOARDS: 9, COUNT: 12 } as const;
export const Bearing = { GROUND: 0, RIDING: 1, HOLDING: 2, AIR: 3 } as const;

/** A platform's corner, and a number for the way that it is going. */
export type Pose = readonly [x: number, y: number, way: number];

const NOWHERE: Pose = [NaN, NaN, NaN];

/** What tells one tick of a move from another. */
export class Motion {
  readonly x: number;
  readonly y: number;
  readonly vx: number;
  readonly vy: number;
  /** What bears the character. Only ticks that agree in it are alike. */
  readonly bearing: number;
  /** One bit, for how the controls were last held. */
  readonly held: number;
  private readonly world: World;
  private readonly ids: number[] = [];
  private readonly poses: Pose[] = [];

  constructor(character: Character, spots: Spots) {
    const { position, velocity, context } = character;
    const stance = stanceOf(character);
    this.x = position.x;
    this.y = position.y;
    this.vx = velocity.x;
    this.vy = velocity.y;
    if (stance === 'ground') this.bearing = spots.rides(character) ? Bearing.RIDING : Bearing.GROUND;
    else this.bearing = stance === 'hold' ? Bearing.HOLDING : Bearing.AIR;
    this.held = 1 << (1 + Math.sign(context.moveX) + (context.jumpTicks >= 0 ? 3 : 0));
    this.world = character.world;
  }

  poseOf(id: number): Pose {
    const known = this.ids.indexOf(id);
    if (known >= 0) return this.poses[known]!;
    const platform = platformOf(this.world, id);
    if (!platform) return NOWHERE;
    const { x, y, previous } = platform;
    const pose: Pose = [x, y, Math.sign(x - previous.x) + 3 * Math.sign(y - previous.y)];
    this.ids.push(id);
    this.poses.push(pose);
    return pose;
  }
}

const tracks = new WeakMap<Way, Track>();

/** A way is played for its track only when a pilot first needs it. That is why a stored graph loads quickly. */
export function trackOf({ from, to, way }: Move, surveyor: Surveyor): Track {
  const known = tracks.get(way);
  if (known) return known;
  const { trial, spots, character } = surveyor;
  const wait = waitBefore(from, way);
  const inputs = toTicks(way.inputs.slice(wait > 0 ? 1 : 0));
  const leaves = from.ride?.id ?? 0;
  const boards = to.ride && to.ride.id !== leaves ? to.ride.id : 0;
  const motion = new Float32Array(inputs.length * Field.COUNT);
  surveyor.waitAt(from, wait);
  for (let tick = 0; tick < inputs.length; tick++) {
    const now = new Motion(character, spots);
    const at = tick * Field.COUNT;
    motion.set([now.x, now.y, now.vx, now.vy, now.bearing, now.held], at);
    if (leaves !== 0) motion.set(now.poseOf(leaves), at + Field.LEAVES);
    if (boards !== 0) motion.set(now.poseOf(boards), at + Field.BOARDS);
    trial.step(inputs[tick]!);
  }
  const flights = inputs.map((_, tick) => motion[tick * Field.COUNT + Field.BEARING] === Bearing.AIR);
  const landing = flights.lastIndexOf(true) + 1;
  const ripe = landing === 0 ? inputs.length - 1 : flights.lastIndexOf(false, landing - 1);
  const track = { inputs, motion, leaves, boards, ripe, stopping: landing || inputs.length };
  tracks.set(way, track);
  return track;
}
