import type { Input, Point } from '@surefoot/controller';
import { type Graph, heldAt, type Move } from '../../navigation/graph/graph.js';
import { along, buttonsOf, downOf, NOTHING, toTicks } from '../../navigation/graph/inputs.js';
import { LONGEST_FLIGHT, type Trial } from '../../navigation/graph/trial.js';
import type { Jump } from '../puzzle/report.js';

/**
 * How a player steers after an early or late press: as if nothing had changed, with all that follows moved along, or
 * by eye towards the landing place.
 */
type Steering = 'same' | 'moved' | 'aimed';

/** The ticks of a move on which a button goes down. A shot is no jump. */
export function pressesOf({ from, inputs }: Move): number[] {
  const presses: number[] = [];
  let [tick, before] = [0, heldAt(from)];
  for (const [ticks, input] of inputs) {
    if (buttonsOf(input).some((name) => name !== 'shoot' && !(name in before))) presses.push(tick);
    tick += ticks;
    before = input;
  }
  return presses;
}

/** The directions of one input with the buttons of another. */
function combine({ moveX, moveY, run }: Input, buttons: Input): Input {
  return moveX === buttons.moveX && moveY === buttons.moveY ? buttons : { ...buttons, moveX, moveY, run };
}

/** Plays one move again and again, with a press moved earlier and later, to count the ticks on which it succeeds. */
export class PressWindow {
  private readonly trial: Trial;
  private readonly script: Input[];
  private readonly presses: number[];
  /** Where the feet are at each press. */
  private readonly positions: Point[] = [];
  /** The length of the script without its stop at the end. */
  private landing = 0;
  private end: Point;

  constructor(
    graph: Graph,
    private readonly move: Move,
    /** Judges a try that has just come to rest, or is `over`. */
    private readonly succeeded: (over: boolean) => boolean,
  ) {
    const trial = (this.trial = graph.trial);
    this.script = toTicks(move.inputs);
    this.presses = pressesOf(move);
    trial.begin(move.from.saved, () => {});
    let flew = false;
    for (const [tick, input] of this.script.entries()) {
      if (this.presses.includes(tick)) this.positions.push(trial.player.position);
      trial.step(input);
      if (tick < this.presses.at(-1)!) continue;
      if (trial.stance === 'air') flew = true;
      else if (flew) break;
    }
    this.landing = trial.inputs.length;
    this.end = trial.player.position;
  }

  /** The hardest press. Counting stops at `most`. */
  measure(most: number): Jump {
    let jump = { position: this.positions[0]!, window: most };
    for (const [index, position] of this.positions.entries()) {
      let window = 1;
      for (const step of [1, -1]) {
        for (let shift = step; window < jump.window && this.works(index, shift); shift += step) window++;
      }
      if (window < jump.window) jump = { position, window };
    }
    return jump;
  }

  private works(index: number, shift: number): boolean {
    const { move, script, presses } = this;
    const press = presses[index]!;
    if (index > 0 && press + shift <= presses[index - 1]! + 1) return false;
    // Standing about for longer is no later press, unless the ground or the landing place moves meanwhile.
    const stands = index === 0 && move.from.stance === 'ground' && (script[press - 1] ?? NOTHING) === NOTHING;
    const rides = move.from.ride ?? (typeof move.to === 'object' ? move.to.ride : undefined);
    const steerings: Steering[] =
      (stands && !rides) || press + shift < 0 ? ['same', 'aimed'] : ['moved', 'same', 'aimed'];
    // One that holds on to a wall or ladder did so before this move began.
    if (press + shift < 0 && move.from.stance !== 'ground') return false;
    return steerings.some((steering) => this.tryWith(press, shift, steering));
  }

  private tryWith(press: number, shift: number, steering: Steering): boolean {
    const { trial, script, landing, move } = this;
    let result: boolean | undefined;
    trial.begin(move.from.saved, (over) => {
      result = this.succeeded(over);
    });
    const { jump: _, ...grip } = heldAt(move.from);
    const idle = move.from.stance === 'hold' ? grip : NOTHING;
    const at = (tick: number): Input => (tick < 0 ? idle : script[Math.min(tick, landing - 1)]!);
    const lastPress = this.presses.at(-1)! + shift;
    // To set off sooner than the script does would only be the same jump at another time.
    const setsOff = script.findIndex(({ moveX: x = 0, moveY: y = 0 }) => along(downOf(trial.player), { x, y }) !== 0);
    let flew = false;
    for (let tick = Math.min(0, press + shift); tick < lastPress + trial.seconds(LONGEST_FLIGHT); tick++) {
      const pressed = tick >= press + shift;
      // The tick before a press is kept, since it may let go of the same button.
      let input = pressed ? at(tick - shift) : at(tick === press + shift - 1 ? press - 1 : Math.min(tick, press - 1));
      if (steering === 'aimed' && tick > lastPress && tick >= setsOff)
        input = combine(this.aim(at(tick - shift)), input);
      else if (steering !== 'moved') input = combine(at(tick), input);
      if (!trial.step(input)) return result!;
      if (tick < lastPress) continue;
      if (trial.stance === 'air') flew = true;
      else if (flew || tick >= landing + Math.max(0, shift)) break;
    }
    trial.rest();
    return result ?? false;
  }

  private aim(planned: Input): Input {
    const { trial } = this;
    const { player } = trial;
    const down = downOf(player);
    const { acceleration, airAccelerationScale, turnScale } = player.tuning;
    const stopping = (trial.speed * Math.abs(trial.speed)) / (2 * acceleration * airAccelerationScale * turnScale || 1);
    const left = along(down, this.end) - along(down, player.position) - stopping;
    const steer = trial.keyboard.input(Math.abs(left) < 1 ? trial.braking() : Math.sign(left), 0, 0);
    return down.x === 0 ? { ...steer, moveY: planned.moveY } : { ...steer, moveX: planned.moveX };
  }
}
