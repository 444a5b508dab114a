import type { Character, Input, Point } from '@surefoot/controller';

/** What to hold, as runs of ticks. */
export type Inputs = readonly (readonly [ticks: number, input: Input])[];

export const NOTHING: Input = {};

/** Joins neighbours that hold the same object. */
export function joinRuns(runs: Iterable<Inputs[number]>): Inputs {
  const joined: [number, Input][] = [];
  for (const [ticks, input] of runs) {
    const last = joined.at(-1);
    if (last?.[1] === input) last[0] += ticks;
    else if (ticks > 0) joined.push([ticks, input]);
  }
  return joined;
}

export const toRuns = (ticks: readonly Input[]): Inputs => joinRuns(ticks.map((input) => [1, input]));
export const toTicks = (runs: Inputs): Input[] => runs.flatMap(([ticks, input]) => Array<Input>(ticks).fill(input));
export const lengthOf = (runs: Inputs): number => runs.reduce((sum, [ticks]) => sum + ticks, 0);

/** The buttons that an input holds, besides `run`. */
export function buttonsOf(input: Input): string[] {
  return Object.keys(input).filter((name) => name !== 'moveX' && name !== 'moveY' && name !== 'run');
}

const DOWN: Readonly<Record<Character['gravityDirection'], Point>> = {
  down: { x: 0, y: 1 },
  up: { x: 0, y: -1 },
  left: { x: -1, y: 0 },
  right: { x: 1, y: 0 },
};

/** The way that a character falls, on the screen. */
export function downOf(character: Character): Point {
  return DOWN[character.gravityDirection];
}

/** The part of a vector that lies along the floor. */
export const along = (down: Point, { x, y }: Point): number => (down.x === 0 ? x : y);
/** The part of a vector that points at the floor. */
export const below = (down: Point, { x, y }: Point): number => x * down.x + y * down.y;

export const JUMP = 1;
/** The ways along the floor, and the same with standing still. */
export const SIDES: readonly number[] = [1, -1];
export const WAYS: readonly number[] = [1, -1, 0];

/** Turns directions that are relative to gravity into inputs. The same controls give the same object. */
export class Keyboard {
  /** Jump, then the abilities' own. A set of buttons has one bit for each. */
  readonly buttons: readonly string[];
  private readonly known = new Map<number, Input>([[8, NOTHING]]);

  constructor(
    private readonly character: Character,
    extras: readonly string[],
  ) {
    this.buttons = ['jump', ...new Set(extras)];
  }

  /** `way` and `dip` are -1, 0 or 1: along the floor, and towards it. */
  input(way: number, dip: number, buttons: number): Input {
    const down = downOf(this.character);
    const moveX = down.x === 0 ? way : dip * down.x;
    const moveY = down.x === 0 ? dip * down.y : way;
    const run = way !== 0 && this.character.tuning.walkScale < 1;
    const code = buttons * 18 + (moveX + 1) * 6 + (moveY + 1) * 2 + Number(run);
    let input = this.known.get(code);
    if (!input) {
      const held = this.buttons.map((name, bit) => [name, (buttons & (1 << bit)) !== 0] as const);
      input = Object.fromEntries([...Object.entries({ moveX, moveY, run }), ...held].filter(([, value]) => value));
      this.known.set(code, input);
    }
    return input;
  }

  bitsOf(input: Input): number {
    return buttonsOf(input).reduce((bits, name) => bits | (1 << this.buttons.indexOf(name)), 0);
  }
}
