import type { Input } from '@surefoot/controller';
import { mix } from './hash.js';
import { along, downOf, JUMP } from './inputs.js';
import type { Stance } from './spots.js';
import { LONGEST_FLIGHT, type Mark, type Trial } from './trial.js';

/** In spots: how far a walk has gone when a stop is tried. */
const STOPS = [0.5, 1, 2, 4];

/** How the controls are held in the air. Its times are in rises: 1 is the time to the top of a jump. */
interface Flight {
  readonly way: number;
  readonly dip?: number;
  readonly buttons?: number;
  /** Until `from` it holds the way `first`, or none. */
  readonly from?: number;
  readonly first?: number;
  /** From then on it brakes. */
  readonly until?: number;
  /** Then it lets go of its buttons. */
  readonly cut?: number;
}

/** How a run ends: after so many ticks, and by what. */
interface RunEnd {
  readonly ticks: number;
  readonly by: 'ledge' | 'death' | 'wall' | 'time';
}

/** How a walk, a climb or a jump is played. Each begins at the moment of the trial at which this was made. */
export class Manoeuvres {
  readonly start: Mark;
  readonly stance: Stance;
  /** Ticks to the top of a jump, and to full speed. */
  readonly rise: number;
  readonly speedUp: number;
  /** The buttons that it holds on with, and those that it jumps with. */
  readonly grip: number;
  readonly jump: number;

  constructor(
    readonly trial: Trial,
    /** The input with which it came here. */
    private readonly held: Input,
    /** Gets the spots that a plain walk passes. */
    private readonly walked: Set<number>,
  ) {
    const { tuning } = trial.player;
    this.start = trial.mark();
    this.stance = trial.stance;
    this.rise = trial.seconds(Math.min(2, Math.max(0.1, tuning.jumpSpeed / (tuning.gravity || 1))));
    this.speedUp = trial.seconds(Math.min(2, tuning.runSpeed / (tuning.acceleration || 1)));
    this.grip = this.stance === 'hold' ? trial.keyboard.bitsOf(held) & ~JUMP : 0;
    this.jump = this.stance === 'spring' ? 0 : JUMP;
  }

  /** Runs along the ground. With `stops` it tries stopping on the way, and falling from the end. */
  walk(way: number, stops: boolean): RunEnd {
    const { trial } = this;
    const { player, spots } = trial;
    trial.back(this.start);
    const down = downOf(player);
    const origin = along(down, player.position);
    const longest = Math.max(trial.seconds(0.8), 2 * this.speedUp);
    const changes = (): number => mix(trial.simulation.stage(), trial.simulation.props(Infinity));
    const unchanged = stops ? changes() : 0;
    let [plain, last] = [true, trial.home];
    let [ticks, stop, still, farthest] = [0, 0, 0, 0];
    while (ticks < longest && still < 8) {
      ticks++;
      if (!trial.hold(way)) return { ticks, by: 'death' };
      if (trial.stance !== 'ground') {
        if (stops) this.both({ way }, { way, until: 0 });
        return { ticks, by: 'ledge' };
      }
      const distance = way * (along(down, player.position) - origin);
      still = distance > farthest ? 0 : still + 1;
      farthest = Math.max(farthest, distance);
      if (!stops) continue;
      const spot = spots.of(player);
      if (plain && spot !== last) plain = changes() === unchanged;
      if (plain) this.walked.add((last = spot));
      if (!(distance >= STOPS[stop]! * spots.size)) continue;
      stop++;
      const here = trial.mark();
      trial.rest();
      trial.back(here);
    }
    if (stops) trial.rest();
    return still < 8 ? { ticks, by: 'time' } : { ticks: ticks - still, by: 'wall' };
  }

  private both(first: Flight, second: Flight): void {
    const here = this.trial.mark();
    this.fly(first);
    this.trial.back(here);
    this.fly(second);
  }

  /** Holds the controls without a jump, to climb, crawl, swim or dash, for as long as that moves the body. */
  creep(way: number, dip: number, buttons: number): void {
    const { trial } = this;
    const { player, spots } = trial;
    trial.back(this.start);
    const { state } = player;
    let last = player.position;
    for (let tick = 0, still = 0; tick < trial.seconds(2) && still < 8; tick++) {
      if (!trial.hold(way, dip, buttons)) return;
      if (trial.stance === 'air') return this.both({ way, dip, buttons }, { way, until: 0 });
      if (trial.arrived) break;
      const { position } = player;
      still = position.x === last.x && position.y === last.y ? still + 1 : 0;
      last = position;
      // With no other state than a walk's, it is a walk.
      if (this.stance === 'ground' && tick > 2 && player.state === 'run' && state !== 'run' && buttons === 0) return;
      if (tick > 8 && spots.of(player) !== trial.home) break;
    }
    trial.rest();
  }

  holdFor(ticks: number, way: number, buttons: number): boolean {
    for (let tick = 0; tick < ticks; tick++) if (!this.trial.hold(way, 0, buttons)) return false;
    return true;
  }

  /** Goes back to the start and gets ready to press jump. False if that ends the try. */
  runUp(way: number, ticks: number): boolean {
    const { trial, held } = this;
    trial.back(this.start);
    if (held.jump && this.stance === 'hold' && this.start.ticks === 0) {
      const down = downOf(trial.player);
      return trial.hold(along(down, { x: held.moveX ?? 0, y: held.moveY ?? 0 }), 0, this.grip);
    }
    return this.holdFor(ticks, way, 0);
  }

  leap(ticks: number, flight: Flight, running = false): void {
    if (running && ticks <= 0) return;
    if (this.runUp(flight.way, ticks)) this.fly({ ...flight, buttons: this.jump | (flight.buttons ?? 0) });
  }

  fly({ way, dip = 0, buttons = 0, from = 0, first = 0, until = Infinity, cut = Infinity }: Flight): void {
    const { trial, rise } = this;
    const longest = trial.seconds(LONGEST_FLIGHT);
    for (let tick = 0; !trial.arrived; tick++) {
      if (tick >= longest || (trial.stance !== 'air' && tick > (trial.stance === 'ground' ? 2 : rise))) return;
      const steer = tick < from * rise ? first : tick < until * rise ? way : trial.braking();
      if (!trial.hold(steer, dip, tick < cut * rise ? buttons : 0)) return;
    }
    trial.rest();
  }
}
