import type { LevelDocument } from '@surefoot/levels';
import type { Missed, Progress, Reached, Report, Trap } from '@surefoot/levels/solver';
import type { LoadOptions } from '../play/setup.js';

/** A finding as plain data, which can leave a worker. */
export type Outcome = Omit<Reached, 'replay'> | Missed;

export interface Checked extends Omit<Report, 'findings' | 'traps'> {
  readonly findings: readonly Outcome[];
  readonly traps?: readonly Omit<Trap, 'replay'>[];
}

/** How the level is played, where that differs from its own settings, and the world that it is a room of. */
export type Feel = Pick<LoadOptions, 'preset' | 'tuning' | 'abilities' | 'rooms'>;

export interface Request {
  readonly level: LevelDocument;
  readonly feel: Feel;
  /** Whether to build the whole jump graph and look for traps, which takes longer. */
  readonly graph: boolean;
}

export type Answer = { readonly progress: Progress } | { readonly checked: Checked } | { readonly error: string };
