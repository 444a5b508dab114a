import type { Character, Input } from '@surefoot/controller';
import { along, downOf, type Inputs, Keyboard } from './inputs.js';
import type { Simulation } from './simulation.js';
import { type Spots, type Stance, stanceOf } from './spots.js';

// In seconds.
export const LONGEST_FLIGHT = 8;
const LONGEST_STOP = 2;
/** In units. */
const FARTHEST_OUT = 12;

/** A moment of a trial, to go back to. */
export interface Mark {
  readonly saved: unknown;
  readonly ticks: number;
  readonly touches: number;
  readonly left: boolean;
}

/** Plays inputs from one place, keeps note of them, and goes back to try others. */
export class Trial {
  readonly player: Character;
  readonly keyboard: Keyboard;
  /** The input of each tick since the place. */
  readonly inputs: Input[] = [];
  /** The targets that were touched since the place. */
  readonly touches: number[] = [];
  /** The box around every place that the feet have been in since `begin`. */
  readonly range = { left: 0, top: 0, right: 0, bottom: 0 };
  stance: Stance = 'ground';
  /** The spot that it began in. */
  home = 0;
  /** It has been in the air. */
  private left = false;
  private onEnd: (over: boolean) => void = () => {};

  constructor(
    readonly simulation: Simulation,
    readonly spots: Spots,
  ) {
    this.player = simulation.player;
    this.keyboard = new Keyboard(
      this.player,
      this.player.abilities.flatMap(({ buttons }) => buttons),
    );
  }

  /** `onEnd` hears of each try that comes to rest, or is `over` by a death or at a goal. */
  begin(saved: unknown, onEnd: (over: boolean) => void): Mark {
    const start = { saved, ticks: 0, touches: 0, left: false };
    this.onEnd = onEnd;
    this.back(start);
    this.home = this.spots.of(this.player);
    const { x, y } = this.player.position;
    Object.assign(this.range, { left: x, top: y, right: x, bottom: y });
    return start;
  }

  mark(): Mark {
    return { saved: this.simulation.save(), ticks: this.inputs.length, touches: this.touches.length, left: this.left };
  }

  back({ saved, ticks, touches, left }: Mark): void {
    this.simulation.load(saved);
    this.inputs.length = ticks;
    this.touches.length = touches;
    this.left = left;
    this.stance = stanceOf(this.player);
  }

  /** Its speed along the floor. */
  get speed(): number {
    return along(downOf(this.player), this.player.velocity);
  }

  /** Something bears it again, or it has climbed or swum into another spot. */
  get arrived(): boolean {
    if (this.stance === 'air') return false;
    return this.left || (this.stance !== 'ground' && this.spots.of(this.player) !== this.home);
  }

  seconds(seconds: number): number {
    return Math.max(1, Math.round(seconds * this.player.world.tickRate));
  }

  /** Runs one tick. False when the try is over. */
  step(input: Input): boolean {
    const { simulation, player, range, touches } = this;
    const going = simulation.step(input);
    this.inputs.push(input);
    for (const target of simulation.touched) if (!touches.includes(target)) touches.push(target);
    const { x, y } = player.position;
    if (x < range.left) range.left = x;
    if (x > range.right) range.right = x;
    if (y < range.top) range.top = y;
    if (y > range.bottom) range.bottom = y;
    this.stance = stanceOf(player);
    if (this.stance === 'air') this.left = true;
    if (!going) this.onEnd(true);
    return going && !this.isFarOut(x, y);
  }

  /** An open sky or side has no end, and nothing in it. */
  private isFarOut(x: number, y: number): boolean {
    const { bounds } = this.player.world;
    const out = Math.max(bounds.x - x, x - bounds.x - bounds.width, bounds.y - y);
    return out > FARTHEST_OUT * this.simulation.unit;
  }

  hold(way: number, dip = 0, buttons = 0): boolean {
    return this.step(this.keyboard.input(way, dip, buttons));
  }

  play(runs: Inputs): boolean {
    for (const [ticks, input] of runs) for (let tick = 0; tick < ticks; tick++) if (!this.step(input)) return false;
    return true;
  }

  /** The way to hold in order to stop: against the motion, unless one tick of that would turn it round. */
  braking(): number {
    const { speed, stance, player } = this;
    const { acceleration, turnScale, airAccelerationScale } = player.tuning;
    const change = (acceleration * turnScale * (stance === 'air' ? airAccelerationScale : 1)) / player.world.tickRate;
    return Math.abs(speed) > change ? -Math.sign(speed) : 0;
  }

  /** Comes to a stop, and ends the try there. */
  rest(): void {
    const [stop, flight] = [this.seconds(LONGEST_STOP), this.seconds(LONGEST_FLIGHT)];
    for (let tick = 0; this.stance === 'ground' || this.stance === 'air'; tick++) {
      const moving = this.speed !== 0 || this.simulation.busy() || this.inputs.at(-1)?.jump;
      if (this.stance === 'ground' && (tick >= stop || !moving)) break;
      if (tick >= flight || !this.hold(this.braking())) return;
    }
    this.end();
  }

  /** Ends the try as it stands. */
  end(): void {
    this.onEnd(false);
  }
}
