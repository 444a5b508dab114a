import type { Rect } from '@surefoot/controller';
import { NOTHING } from '../graph/inputs.js';
import { grown } from './changes.js';
import { type Move, PRESS } from './places.js';
import { Bearing, Field, type Motion, type Pose, type Track } from './track.js';

const { X, Y, VX, VY, BEARING, HELD, LEAVES, BOARDS, COUNT } = Field;
const { HOLDING, AIR } = Bearing;

/** Whether a platform is more than some pixels from where a track has it, or is going the other way. */
function isAstray(pose: Pose, motion: Float32Array, at: number, most: number): boolean {
  const apart = Math.abs(pose[0] - motion[at]!) + Math.abs(pose[1] - motion[at + 1]!);
  return apart > most || (pose[2] !== 0 && pose[2] === -motion[at + 2]!);
}

/**
 * The ticks of a move that lie near a square, with one bearing. Most rails do not fit a character, so each has bounds
 * that tell so with no look at the track.
 */
export class Rail {
  readonly from: number;
  readonly to: number;
  readonly first: number = 0;
  /** -1 if it misses the square. */
  readonly last: number = -1;
  /** The cost of the rest of the move. */
  readonly rest: number;
  /** The `held` bits of its ticks. */
  readonly held: number = 0;
  private readonly leastVx: number;
  private readonly mostVx: number;
  private readonly leastVy: number;
  private readonly mostVy: number;
  /** The platform that it leaves, or else the one that it boards, and the bounds of that one's corner. */
  private readonly ride: number;
  private readonly left: number;
  private readonly right: number;
  private readonly top: number;
  private readonly bottom: number;

  constructor(
    readonly move: Move,
    readonly track: Track,
    square: Rect,
    bearing: number,
    /** How far off the move a character may be, in pixels. */
    private readonly slack: number,
  ) {
    const { motion, inputs, leaves, boards } = track;
    const { x, y, width } = grown(square, slack);
    this.from = move.from.index;
    this.to = move.to.index;
    for (let tick = 0, at = 0; tick < inputs.length; tick++, at += COUNT) {
      const right = motion[at + X]! - x;
      const down = motion[at + Y]! - y;
      if (motion[at + BEARING] !== bearing || right < 0 || right > width || down < 0 || down > width) continue;
      if (this.last < 0) this.first = tick;
      this.last = tick;
      this.held |= motion[at + HELD]!;
    }
    this.rest = inputs.length - (bearing < HOLDING ? this.first : this.last) + (move.way.presses ? PRESS : 0);
    this.ride = leaves || boards;
    const corner = leaves ? LEAVES : BOARDS;
    this.leastVx = this.bound(VX, -1);
    this.mostVx = this.bound(VX, 1);
    this.leastVy = this.bound(VY, -1);
    this.mostVy = this.bound(VY, 1);
    this.left = this.bound(corner, -1);
    this.right = this.bound(corner, 1);
    this.top = this.bound(corner + 1, -1);
    this.bottom = this.bound(corner + 1, 1);
  }

  /** The most of a field, or with the side -1 the least, as a whole number. */
  private bound(field: number, side: number): number {
    let most = -Infinity;
    for (let tick = this.first; tick <= this.last; tick++)
      most = Math.max(most, side * this.track.motion[tick * COUNT + field]!);
    return (side * Math.ceil(most)) | 0;
  }

  heldAt(tick: number): number {
    return this.track.motion[tick * COUNT + HELD]!;
  }

  /** The tick that is most like a character's motion, or -1 if none is like it. */
  tickFor(now: Motion, size: number): number {
    const { x, y, vx, vy, bearing } = now;
    if (this.ride !== 0) {
      const pose = now.poseOf(this.ride);
      const apart =
        Math.max(0, this.left - pose[0], pose[0] - this.right) + Math.max(0, this.top - pose[1], pose[1] - this.bottom);
      if (apart > size) return -1;
    }
    const { slack } = this;
    // Half a run speed counts as much as a spot. On a ladder speed comes and goes at once, and counts for little.
    const weight = ((bearing === HOLDING ? 0.1 : 2) * size) / Math.max(now.runSpeed, 1);
    const unlike = Math.max(0, this.leastVx - vx, vx - this.mostVx) + Math.max(0, this.leastVy - vy, vy - this.mostVy);
    if (weight * unlike > slack) return -1;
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
    if (leaves !== 0 && isAstray(now.poseOf(leaves), motion, best * COUNT + LEAVES, size)) return -1;
    return boards !== 0 && isAstray(now.poseOf(boards), motion, best * COUNT + BOARDS, size) ? -1 : best;
  }
}
