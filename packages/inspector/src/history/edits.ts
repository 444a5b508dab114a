import type { TuningValues } from './tuning-values.js';

const only = (values: TuningValues, keep: (name: string) => boolean): TuningValues =>
  Object.fromEntries(Object.entries(values).filter(([name]) => keep(name)));

/** The changes that the inspector has made to one player's tuning. They hold wherever the run is rewound to. */
export class Edits {
  values: TuningValues = {};
  /** What those fields were before. */
  before: TuningValues = {};

  add(changes: TuningValues, old: TuningValues): void {
    this.before = { ...only(old, (name) => name in changes), ...this.before };
    this.values = { ...this.values, ...changes };
  }

  /** What the game has since set for itself is no longer an edit. */
  dropOverruled(now: TuningValues): void {
    this.values = only(this.values, (name) => now[name] === this.values[name]);
    this.before = only(this.before, (name) => name in this.values);
  }
}
