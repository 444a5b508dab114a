import { type LevelPlace, placed } from '../level-error.js';

const maxWarnings = 50;

/**
 * One reading of one map, with its warnings. A map that is read better than Surefoot 0.1.0 read it is also read once
 * in the old way, because snapshots from then name the level by the hash of that reading: see former-reading.ts.
 */
export class Reading {
  /** Whether a rule that 0.1.0 did not have has applied. */
  improved = false;
  private readonly found = new Set<string>();

  constructor(readonly isFormer = false) {}

  /** Ask this last, just before a rule that 0.1.0 did not have changes collision, the spawn or an entity. */
  improves(): boolean {
    this.improved = true;
    return !this.isFormer;
  }

  warn(at: LevelPlace, message: string): void {
    this.found.add(placed(at, message));
  }

  get warnings(): string[] {
    const all = [...this.found];
    const more = all.length - maxWarnings;
    return more > 1 ? [...all.slice(0, maxWarnings), `There are ${more} more warnings.`] : all;
  }
}
