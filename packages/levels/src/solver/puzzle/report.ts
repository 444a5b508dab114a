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
  /** Measure the jumps on the most forgiving way to each target: gives each finding's `jumps`. */
  readonly windows?: boolean;
  /** The same, and measure all the other jumps too: gives `report.graph`. */
  readonly graph?: boolean;
  /** The most ticks of a jump's window that are counted. Default: half a second. */
  readonly widestWindow?: number;
  /** Look for places that a player can get into and not out of: gives `report.traps`. */
  readonly traps?: boolean;
  /** Say how the goal is reached, or what might open the way: gives `report.journey`. */
  readonly journey?: boolean;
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
  /** How much of the `budget` is spent. A tick of the whole game, with its own entities, counts as several. */
  readonly ticks: number;
  readonly budget: number;
}

/** Something to reach, with its box in the level. */
export interface Target extends Rect {
  /** The game's id for it, such as `coin-3`. */
  readonly id: string;
  readonly type: string;
  readonly name?: string;
  /** In a world, the name of its room. Its box is then in the world's pixels. */
  readonly room?: string;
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
  /** With the option `windows` or `graph`: the jumps of the most forgiving way, which may not be that of `inputs`. */
  readonly jumps?: readonly Jump[];
  /** The least window among them. Left out if the way has no jump, or if the graph has no way. */
  readonly window?: number;
}

/** A jump on a way. */
export interface Jump {
  /** Where the feet are at the press that has the least time. */
  readonly position: Point;
  /** For how many ticks in a row that press succeeds. */
  readonly window: number;
}

/** A way from one stretch of ground, ladder or wall to another. */
export interface GraphMove {
  /** A `jump` presses a button. A `walk` does not, and may be a fall, a climb or a ride. */
  readonly kind: 'walk' | 'jump';
  /** Where the feet go. */
  readonly path: readonly Point[];
  /** For a jump: for how many ticks in a row its hardest press succeeds. */
  readonly window?: number;
  /** What to hold from the start of the level to the end of the move, if no enemy is in the way. */
  readonly inputs: Reached['inputs'];
  /** The tick of those on which the move begins. */
  readonly startTick: number;
}

/** The jump graph as plain data, to draw or to send from a worker. */
export interface GraphView {
  /** Where the feet can rest. */
  readonly places: readonly Point[];
  readonly moves: readonly GraphMove[];
  /** A window of this many ticks may be wider. */
  readonly widestWindow: number;
}

/** Places that a player can get into, from which no way was found to a goal, or to a death that helps. */
export interface Trap {
  /** The box around a body in each of its places. */
  readonly area: Rect;
  readonly places: readonly Point[];
  /** Where the inputs end. */
  readonly position: Point;
  /** What the last move on the way in has changed, such as a door or a crate. Each has the box that it has then. */
  readonly changes: readonly (Target & { readonly state: string })[];
  /** A way in from the start of the level. It was played in a real game, as a finding's is. */
  readonly inputs: Reached['inputs'];
  replay(): Replay;
}

/** A target to which no way was found. There may still be one. */
export interface Missed extends Target {
  readonly reached: false;
  /** Where the feet were when the body came nearest, and the gap in pixels between the two boxes then. */
  readonly closest: { readonly position: Point; readonly distance: number };
}

/** Something that a way cannot do without. */
export interface Gain extends Target {
  /** When the way takes, hits or first meets it. */
  readonly seconds: number;
  /** The ability that it switches on. */
  readonly ability?: string;
}

/** The way to a goal or, if none was found, as far as the search came. */
export interface Journey {
  /** The rooms that it passes, in order. */
  readonly rooms: readonly string[];
  /** The keys, powerups, switches and crates that it uses, in order. */
  readonly gains: readonly Gain[];
  /** The built-in abilities with each of which, from the start, a target that was not found is reached. */
  readonly wouldOpen: readonly { readonly ability: string; readonly targets: readonly string[] }[];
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
  readonly graph?: GraphView;
  readonly journey?: Journey;
  /** Left out, even when asked for, if the graph has no way to a goal. */
  readonly traps?: readonly Trap[];
  /** With `windows`, `graph` or `traps`: false if the budget ended before the whole graph was built. */
  readonly complete?: boolean;
}
