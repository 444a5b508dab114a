import type { LevelDocument, LevelSettings } from '@surefoot/levels';
import type { Missed, Progress, Reached, Report } from '@surefoot/levels/solver';

/** A finding as plain data, which can leave a worker. */
export type Outcome = Omit<Reached, 'replay'> | Missed;

export interface Checked extends Omit<Report, 'findings'> {
  readonly findings: readonly Outcome[];
}

/** How the level is played, where that differs from its own settings. */
export type Feel = Pick<LevelSettings, 'preset' | 'tuning' | 'abilities'>;

export interface Request {
  readonly level: LevelDocument;
  readonly feel: Feel;
}

export type Answer = { readonly progress: Progress } | { readonly checked: Checked } | { readonly error: string };
