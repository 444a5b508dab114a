// The moves that are tried from a place. None of them knows what an ability does: each only holds directions and
// buttons as a player might, and the controller decides where that leads.
import type { Input } from '@surefoot/controller';
import { shoot } from '@surefoot/controller/abilities';
import { mix, mixText } from './hash.js';
import { along, downOf, JUMP } from './inputs.js';
import type { Stance } from './spots.js';
import { LONGEST_FLIGHT, type Mark, type Trial } from './trial.js';

/** Plain moves, steered jumps, and moves with abilities. Each tier costs several times the one before. */
export const TIERS = 3;

const SIDES = [1, -1];
const WAYS = [1, -1, 0];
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

/** The tries from one place, at one moment. */
export class Repertoire {
  private readonly start: Mark;
  private readonly stance: Stance;
  private readonly ways: readonly number[];
  /** Ticks to the top of a jump, and to full speed. */
  private readonly rise: number;
  private readonly speedUp: number;
  private readonly able: boolean;
  /** The bit of each ability's button that moves the body, and that of the trigger. */
  private readonly extras: number[] = [];
  private readonly trigger: number = 0;
  /** The buttons that it holds on with. */
  private readonly grip: number;
  private readonly jump: number;

  constructor(
    private readonly trial: Trial,
    /** The input with which it came here. */
    private readonly held: Input,
    /** Gets the spots that a plain walk passes. */
    private readonly walked: Set<number>,
    /** The ways along the floor that are worth a try. */
    private readonly sides: readonly number[] = SIDES,
  ) {
    this.ways = [...sides, 0];
    const { tuning, disabled } = trial.player;
    const abilities = trial.player.abilities.filter(({ name }) => !disabled.includes(name));
    this.start = trial.mark();
    this.stance = trial.stance;
    this.rise = trial.seconds(Math.min(2, Math.max(0.1, tuning.jumpSpeed / (tuning.gravity || 1))));
    this.speedUp = trial.seconds(Math.min(2, tuning.runSpeed / (tuning.acceleration || 1)));
    this.able = abilities.length > 0;
    for (const [bit, name] of trial.keyboard.buttons.entries()) {
      if (name === 'shoot' && abilities.includes(shoot)) this.trigger = 1 << bit;
      else if (abilities.some(({ buttons }) => buttons.includes(name))) this.extras.push(1 << bit);
    }
    this.grip = this.stance === 'hold' ? trial.keyboard.bitsOf(held) & ~JUMP : 0;
    this.jump = this.stance === 'spring' ? 0 : JUMP;
  }

  /** Leaves the trial as it found it. */
  run(tier: number): void {
    if (tier === 0) this.plainMoves();
    else if (tier === 1) this.steeredJumps();
    else if (this.able) this.abilityMoves();
    this.trial.back(this.start);
  }

  private plainMoves(): void {
    const { stance, able, grip } = this;
    const runs = stance === 'ground' ? this.sides.map((way) => this.walk(way, true)) : [];
    if (stance === 'hold') for (const way of this.ways) this.creep(way, 0, grip);
    if (able && stance !== 'spring') for (const dip of [1, -1]) for (const way of this.ways) this.creep(way, dip, grip);
    for (const way of this.ways) this.leap(0, { way });
    if (able) for (const way of this.sides) this.leap(0, { way, dip: -1 });
    if (stance !== 'spring') this.leap(0, { way: 0, dip: 1 });
    runs.forEach(({ ticks, by }, side) => {
      if (by !== 'time') this.leap(ticks - (by === 'ledge' ? 1 : this.rise >> 1), { way: this.sides[side]! }, true);
    });
    if (this.trigger !== 0) this.shots();
  }

  private steeredJumps(): void {
    const { rise } = this;
    for (const way of this.sides) {
      for (const until of [0.5, 0.9, 1.3, 2]) this.leap(0, { way, until });
      for (const from of [0.4, 0.8]) this.leap(0, { way, from });
      this.leap(0, { way, from: 0.5, first: -way });
      if (this.stance !== 'spring') for (const cut of [0.01, 0.35]) this.leap(0, { way, cut });
      if (this.stance !== 'ground') continue;
      const { ticks, by } = this.walk(way, false);
      if (by === 'time') this.leap(this.speedUp + (rise >> 1), { way }, true);
      else if (by === 'ledge') this.offLedge(way, ticks);
      else for (const early of [2, rise >> 2, rise]) this.leap(ticks - early, { way }, true);
      if (by === 'death') this.leap(ticks - 3, { way, cut: 0.2 }, true);
    }
  }

  private offLedge(way: number, ticks: number): void {
    const { rise } = this;
    this.leap(this.lastChance(ticks), { way }, true);
    for (const early of [rise >> 1, rise]) this.leap(ticks - early, { way }, true);
    if (!this.isShortRun(ticks)) return;
    for (const until of [0.9, 1.3, 1.7]) this.leap(ticks - 1, { way, until }, true);
    for (const cut of [0.01, 0.35]) this.leap(ticks - 1, { way, cut }, true);
    if (this.able) this.leap(this.lastChance(ticks), { way, dip: -1 }, true);
    for (const from of [0.01, 0.4, 0.8]) if (this.runUp(way, ticks)) this.fly({ way: -way, from, first: way });
  }

  private abilityMoves(): void {
    const { trial, rise } = this;
    for (const way of this.ways) {
      for (const button of this.extras) {
        this.leap(0, { way, buttons: button, dip: -1 });
        for (const cut of [1.5, 3]) if (way !== 0 && this.runUp(way, 0)) this.fly({ way, buttons: button, cut });
        if (this.stance === 'spring') continue;
        for (const dip of [0, -1]) this.creep(way, dip, button);
      }
      if (this.runUp(way, 0)) this.flyAndPress(way, this.jump, [0.9, 1.7], 2);
      if (way === 0 || this.stance !== 'ground') continue;
      const { ticks, by } = this.walk(way, false);
      if (by === 'time' || !this.isShortRun(ticks)) continue;
      const takeOff = by === 'ledge' ? this.lastChance(ticks) : ticks - (rise >> 2);
      if (takeOff > 0 && this.runUp(way, takeOff)) this.flyAndPress(way, JUMP, [0.5, 1, 1.5, 1.9], 2);
      if (by === 'ledge' && this.runUp(way, ticks)) this.flyAndPress(way, 0, [0.5, 1], 1);
    }
    if (this.trigger === 0) return;
    trial.back(this.start);
    if (!trial.simulation.inRange()) return;
    for (const way of this.sides) {
      for (const height of [0.2, 0.4, 0.9]) {
        trial.back(this.start);
        if (!this.holdFor(Math.ceil(height * rise), 0, this.jump) || !trial.hold(way, 0, this.trigger)) continue;
        this.fly({ way: 0 });
      }
    }
  }

  private shots(): void {
    const { trial } = this;
    trial.back(this.start);
    if (this.stance !== 'ground' || !trial.simulation.inRange()) return;
    for (const way of WAYS) {
      for (const dip of way === 0 ? [-1] : [0, -1]) {
        trial.back(this.start);
        if (trial.hold(way, dip, this.trigger)) trial.rest();
      }
    }
  }

  /** The ticks of running after which a press is the last that coyote time allows. */
  private lastChance(ticksToLedge: number): number {
    const { tuning, world } = this.trial.player;
    return ticksToLedge + Math.round(tuning.coyoteTime * world.tickRate) - 1;
  }

  /** A longer run-up ends at the same speed as one from a nearer place. */
  private isShortRun(ticks: number): boolean {
    return ticks <= this.speedUp + this.trial.seconds(0.3);
  }

  /** Runs along the ground. With `stops` it tries stopping on the way, and falling from the end. */
  private walk(way: number, stops: boolean): RunEnd {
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
  private creep(way: number, dip: number, buttons: number): void {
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

  private holdFor(ticks: number, way: number, buttons: number): boolean {
    for (let tick = 0; tick < ticks; tick++) if (!this.trial.hold(way, 0, buttons)) return false;
    return true;
  }

  /** Goes back to the start and gets ready to press jump. False if that ends the try. */
  private runUp(way: number, ticks: number): boolean {
    const { trial, held } = this;
    trial.back(this.start);
    if (held.jump && this.stance === 'hold' && this.start.ticks === 0) {
      const down = downOf(trial.player);
      return trial.hold(along(down, { x: held.moveX ?? 0, y: held.moveY ?? 0 }), 0, this.grip);
    }
    return this.holdFor(ticks, way, 0);
  }

  private leap(ticks: number, flight: Flight, running = false): void {
    if (running && ticks <= 0) return;
    if (this.runUp(flight.way, ticks)) this.fly({ ...flight, buttons: this.jump | (flight.buttons ?? 0) });
  }

  private fly({ way, dip = 0, buttons = 0, from = 0, first = 0, until = Infinity, cut = Infinity }: Flight): void {
    const { trial, rise } = this;
    const longest = trial.seconds(LONGEST_FLIGHT);
    for (let tick = 0; !trial.arrived; tick++) {
      if (tick >= longest || (trial.stance !== 'air' && tick > (trial.stance === 'ground' ? 2 : rise))) return;
      const steer = tick < from * rise ? first : tick < until * rise ? way : trial.braking();
      if (!trial.hold(steer, dip, tick < cut * rise ? buttons : 0)) return;
    }
    trial.rest();
  }

  /** Flies, and at each of some times or at a wall tries every button. `depth` presses may follow each other. */
  private flyAndPress(way: number, buttons: number, times: readonly number[], depth: number): void {
    const { trial, rise } = this;
    const due = times.map((time) => Math.ceil(time * rise));
    let free = true;
    for (let tick = 1; tick <= due.at(-1)!; tick++) {
      if (!trial.hold(way, 0, buttons) || trial.stance !== 'air') return;
      const bumped: boolean = free && trial.player.context.wall !== 0;
      if (bumped) free = false;
      if (bumped || due.includes(tick)) this.press(way, buttons, depth);
    }
  }

  /** Tries each button that does something here, in each direction that makes a difference. */
  private press(way: number, held: number, depth: number): void {
    const { trial } = this;
    const here = trial.mark();
    const effectOf = (aim: number, dip: number, button: number, pressed: boolean): number | undefined => {
      trial.back(here);
      // A press needs a release before it.
      if (held & button && !trial.hold(way, 0, held & ~button)) return undefined;
      return trial.hold(aim, dip, pressed ? held | button : held & ~button) ? motionOf(trial) : undefined;
    };
    for (const button of [JUMP, ...this.extras]) {
      // An ability's button is not pressed twice running.
      if (button !== JUMP && held & button) continue;
      if (effectOf(way, 0, button, false) === effectOf(way, 0, button, true)) continue;
      const aims = way === 0 ? WAYS : [way, 0, ...(button === JUMP ? [-way] : [])];
      for (const aim of aims) {
        const level = effectOf(aim, 0, button, true);
        for (const dip of [0, -1]) {
          const effect = effectOf(aim, dip, button, true);
          if (effect === undefined || (dip !== 0 && effect === level)) continue;
          const pressed = trial.mark();
          const buttons = held | button;
          const onward = aim || way;
          this.fly({ way: onward, buttons });
          for (const other of onward === 0 ? SIDES : []) {
            trial.back(pressed);
            this.fly({ way: other, from: 0.4, buttons });
          }
          if (onward === 0 || depth < 2) continue;
          trial.back(pressed);
          this.fly({ way: onward, until: 0.9, buttons });
          trial.back(pressed);
          this.flyAndPress(onward, buttons, [1], depth - 1);
        }
      }
    }
    trial.back(here);
  }
}

function motionOf({ player }: Trial): number {
  const { velocity, state } = player;
  return mixText(mix(mix(0, velocity.x * 16), velocity.y * 16), state);
}
