import type { Ability, Input, Point, Rect, Replay } from '@surefoot/controller';
import type { GameOptions } from '@surefoot/controller/game';

/** Options of `solve`: those of the game to be played, and how to search it. */
export interface SolveOptions<A extends Ability = never> extends Omit<GameOptions<A>, 'runtime'> {
  /** Types of entity to reach besides goals, checkpoints and coins. Default `['gem']`. */
  readonly collect?: readonly string[];
  /** The ticks to simulate before giving up. The default grows with the level, from 4 million for one screen. */
  readonly budget?: number;
  /** Go on when all is found, until `reach` covers the level. */
  readonly explore?: boolean;
  /** Called many times a second. Throw from it to stop. */
  readonly onProgress?: (progress: Progress) => void;
}

/** How far a search has come. */
export interface Progress {
  /** How many of the `targets` are reached. */
  readonly reached: number;
  readonly targets: number;
  /** Distinct states kept. */
  readonly states: number;
  /** How much of the `budget` is spent. A tick of the whole game, with its own entities, counts as 10 or more. */
  readonly ticks: number;
  readonly budget: number;
}

/** Something to reach, with its box in the level. */
export interface Target extends Rect {
  /** The game's id for it, such as `coin-3`. */
  readonly id: string;
  readonly type: string;
  readonly name?: string;
}

/** A target that was reached in a real game on the actor runtime. */
export interface Reached extends Target {
  readonly reached: true;
  /** What to hold from the start of the level, as runs of ticks. The last tick reaches the target. */
  readonly inputs: readonly (readonly [ticks: number, input: Input])[];
  /** How long that takes. A player may well be quicker. */
  readonly seconds: number;
  /** Plays the inputs on the actor runtime once more, and returns the recording. */
  replay(): Replay;
}

/** A target to which no way was found. There may still be one. */
export interface Missed extends Target {
  readonly reached: false;
  /** Where the feet were when the body came nearest, and the gap in pixels between the two boxes then. */
  readonly closest: { readonly position: Point; readonly distance: number };
}

/** The answer for one target. */
export type Finding = Reached | Missed;

/** Where the body has been, on a grid of squares whose top left corner is `x`, `y`. */
export interface Reach extends Point {
  readonly cellSize: number;
  readonly columns: number;
  readonly rows: number;
  /** Row by row: 1 for a square that it was in, else 0. */
  readonly cells: Uint8Array;
}

/** What `solve` found. */
export interface Report extends Progress {
  /** Goals first, then checkpoints, coins and the other types, each in the level's order. */
  readonly findings: readonly Finding[];
  readonly reach: Reach;
}
