import type { Rect } from '@surefoot/controller';
import { NOTHING } from '../graph/inputs.js';
import { poseBits, positionBits, type Scale, speedBits } from './bits.js';
import { grown } from './changes.js';
import type { Move } from './places.js';
import { Bearing, Field, type Motion, type Pose, type Track } from './track.js';

const { X, Y, VX, VY, BEARING, HELD, LEAVES, BOARDS, COUNT } = Field;
const { HOLDING, AIR } = Bearing;

/** In spots: how far a platform may be from where a move has it. */
const ASTRAY = 0.6;

/** Whether a platform is more than some pixels from where a track has it, or is going the other way. */
function isAstray(pose: Pose, motion: Float32Array, at: number, most: number): boolean {
  const apart = Math.abs(pose[0] - motion[at]!) + Math.abs(pose[1] - motion[at + 1]!);
  return apart > most || (pose[2] !== 0 && pose[2] === -motion[at + 2]!);
}

/** Half a run speed counts as much as a spot. On a ladder speed comes and goes at once, and counts for little. */
const weightOf = (bearing: number, { size, runSpeed }: Scale): number =>
  ((bearing === HOLDING ? 0.1 : 2) * size) / runSpeed;

/** The ticks of a move that lie near a square, with one bearing. */
export class Rail {
  readonly from: number;
  readonly to: number;
  readonly first: number = 0;
  /** -1 if it misses the square. */
  readonly last: number = -1;
  /** The cost of the rest of the move. */
  readonly rest: number;
  /** The platform that it leaves, or else the one that it boards, or 0. */
  readonly ride: number;
  /** The bits of each motion that may be like one of its ticks. */
  readonly speeds: number = 0;
  readonly positions: number = 0;
  readonly poses: number = 0;
  /** The `held` bits of its ticks. */
  readonly held: number = 0;
  private readonly weight: number;

  constructor(
    readonly move: Move,
    readonly track: Track,
    square: Rect,
    bearing: number,
    /** How far off the move a character may be, in pixels. */
    private readonly slack: number,
    scale: Scale,
  ) {
    const { motion, inputs, leaves, boards } = track;
    const { x, y, width } = grown(square, slack);
    this.from = move.from.index;
    this.to = move.to.index;
    this.ride = leaves || boards;
    this.weight = weightOf(bearing, scale);
    for (let tick = 0, at = 0; tick < inputs.length; tick++, at += COUNT) {
      const right = motion[at + X]! - x;
      const down = motion[at + Y]! - y;
      if (motion[at + BEARING] !== bearing || right < 0 || right > width || down < 0 || down > width) continue;
      if (this.last < 0) this.first = tick;
      this.last = tick;
      this.held |= motion[at + HELD]!;
      this.speeds |= speedBits(motion[at + VX]!, motion[at + VY]!, slack / this.weight, scale);
      this.positions |= positionBits(right - slack, down - slack, 1.5 * slack, scale);
      const corner = at + (leaves ? LEAVES : BOARDS);
      this.poses |= poseBits(motion[corner]!, motion[corner + 1]!, motion[corner + 2]!, ASTRAY * scale.size, scale);
    }
    this.rest = inputs.length - (bearing < HOLDING ? this.first : this.last) + move.toll;
  }

  heldAt(tick: number): number {
    return this.track.motion[tick * COUNT + HELD]!;
  }

  /** The tick that is most like a character's motion, or -1 if none is like it. */
  tickFor(now: Motion, size: number): number {
    const { x, y, vx, vy, bearing } = now;
    const { slack, weight } = this;
    const { motion, inputs, leaves, boards } = this.track;
    let least = slack;
    let best = -1;
    for (let tick = this.first, at = tick * COUNT; tick <= this.last; tick++, at += COUNT) {
      const apart = Math.abs(motion[at + X]! - x) + Math.abs(motion[at + Y]! - y);
      const off = apart / 2 + weight * (Math.abs(motion[at + VX]! - vx) + Math.abs(motion[at + VY]! - vy));
      // Of equal ticks the last, so that a move that stands still for a while is not followed for ever.
      if (off > least || apart > 1.5 * slack || motion[at + BEARING] !== bearing) continue;
      least = off;
      best = tick;
    }
    if (best < 0) return -1;
    // Standing still would change nothing, and the same tick would match again.
    if (bearing < AIR && vx === 0 && vy === 0) while (inputs[best] === NOTHING) best++;
    if (best >= inputs.length) return -1;
    if (leaves !== 0 && isAstray(now.poseOf(leaves), motion, best * COUNT + LEAVES, ASTRAY * size)) return -1;
    return boards !== 0 && isAstray(now.poseOf(boards), motion, best * COUNT + BOARDS, ASTRAY * size) ? -1 : best;
  }
}
