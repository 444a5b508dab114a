import type { Character, Input, Point } from '@surefoot/controller';
import { NOTHING } from '../graph/inputs.js';
import type { Track } from '../network/track.js';
import { stick, tiltToward } from './steering.js';

/** A way to steer, whose input follows from the character alone, its world's tick included. */
export interface Plan {
  inputFor(character: Character): Input;
  /** The world's tick from which it is over as soon as something bears the character. With none, it must fly first. */
  readonly ripe?: number;
  /** Whether it surely steers and ends as another plan does, from one tick up to another. */
  agrees?(other: Plan, from: number, to: number): boolean;
}

/** The rest of a track, which began on the world's tick `began`. */
export class Rerun implements Plan {
  readonly ripe: number;

  constructor(
    private readonly track: Track,
    private readonly began: number,
  ) {
    this.ripe = began + track.ripe;
  }

  inputFor({ world }: Character): Input {
    return this.track.inputs[world.tick - this.began] ?? NOTHING;
  }

  agrees(other: Plan, from: number, to: number): boolean {
    if (!(other instanceof Rerun) || Math.max(other.ripe, from) !== Math.max(this.ripe, from)) return false;
    if (other.track === this.track && other.began === this.began) return true;
    const ours = this.track.inputs;
    const theirs = other.track.inputs;
    for (let tick = from; tick <= to; tick++) if (ours[tick - this.began] !== theirs[tick - other.began]) return false;
    return true;
  }
}

/** Steers for a point, or holds a way, with the stick tilted towards the floor by `dip`. A jump stays held. */
export class Glide implements Plan {
  constructor(
    private readonly aim: Point | number,
    private readonly dip = 0,
  ) {}

  inputFor(character: Character): Input {
    const { aim } = this;
    const tilt = typeof aim === 'number' ? aim : tiltToward(character, aim);
    return stick(character, tilt, this.dip, character.context.jumpTicks >= 0);
  }

  agrees(other: Plan): boolean {
    return other instanceof Glide && other.aim === this.aim && other.dip === this.dip;
  }
}

/** A plan with a button pressed on one tick. */
export const pressing = (plan: Plan, button: string, tick: number): Plan => ({
  inputFor: (character) => ({ ...plan.inputFor(character), ...(character.world.tick === tick && { [button]: true }) }),
});
