import type { Subject } from '@surefoot/controller';
import { canRewind, fork } from '@surefoot/controller/tools';
import { explainFrames, type JumpVerdict } from '../jumps/explain.js';
import type { Frame } from './frame.js';
import { differsFrom, playRetuned } from './retuned.js';
import type { Run } from './run.js';
import { type Stretch, stretchOf } from './stretch.js';

/** A stretch of the recording, as it would have gone with the edited tuning. */
export interface WhatIf {
  readonly recorded: readonly Frame[];
  readonly replayed: readonly Frame[];
  readonly verdicts: readonly JumpVerdict[];
}

/** Replays recorded inputs on a fork, so that the real run is never touched. */
export class Rehearsal {
  private twin: Subject | undefined;
  private latest: { readonly key: string; readonly result: WhatIf | undefined } | undefined;

  constructor(private readonly run: Run) {}

  /** Undefined unless the run stands still, and its tuning differs from the recorded one. */
  get result(): WhatIf | undefined {
    const { run } = this;
    if (!run.paused || run.replaying || Object.keys(run.edits).length === 0) return undefined;
    const stretch = stretchOf(run);
    const key = JSON.stringify([stretch, run.edits, run.rewindable && run.history.revision]);
    if (this.latest?.key !== key) this.latest = { key, result: this.play(stretch) };
    return this.latest.result;
  }

  private play({ from, to }: Stretch): WhatIf | undefined {
    const { subject, history, edits, tickRate, who } = this.run;
    const recorded = history.slice(from, to);
    if (!differsFrom(recorded, edits)) return undefined;
    if (this.twin && !canRewind(this.twin, recorded[0]!.moment)) this.twin = undefined;
    const replayed = playRetuned((this.twin ??= fork(subject)), recorded, edits, who);
    return { recorded, replayed, verdicts: explainFrames(replayed, tickRate) };
  }
}
