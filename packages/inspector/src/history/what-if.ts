import { type Call, type Subject, SurefootError } from '@surefoot/controller';
import { applyCall, canRewind, fork, rewind } from '@surefoot/controller/tools';
import { explainFrames, type JumpVerdict } from '../jumps/explain.js';
import { type Frame, playerOf } from './frame.js';
import { History } from './history.js';
import { rerun, stepFork } from './rerun.js';
import { type Run, valuesOf } from './run.js';

/** A stretch of the recording, as it would have gone with the edited tuning. */
export interface WhatIf {
  readonly recorded: readonly Frame[];
  readonly replayed: readonly Frame[];
  readonly verdicts: readonly JumpVerdict[];
}

// In seconds.
const LOOK_BACK = 3;
const RUN_UP = 0.25;
const LOOK_AHEAD = 1.5;

/**
 * The selection, or else the jump around the tick being shown. It starts on the ground before the press, because
 * by then the old tuning had already set the coyote counter.
 */
export function stretchOf({ history, selection, tick, tickRate }: Run): { from: number; to: number } {
  if (selection && selection.to > history.first)
    return { from: Math.max(selection.from, history.first), to: selection.to };
  const earliest = Math.max(history.first, tick - Math.round(LOOK_BACK * tickRate));
  let press = tick;
  while (press > earliest && !(history.at(press).input.jump && !history.at(press - 1).input.jump)) press--;
  let from = press > earliest ? press - 1 : Math.max(earliest, tick - tickRate);
  while (from > earliest && !history.at(from).grounded) from--;
  const runUp = Math.max(history.first, from - Math.round(RUN_UP * tickRate));
  while (from > runUp && history.at(from - 1).grounded) from--;
  return { from, to: Math.min(history.last, tick + Math.round(LOOK_AHEAD * tickRate)) };
}

/** Replays recorded inputs on a fork, so that the real run is never touched. */
export class Rehearsal {
  private twin: Subject | undefined;
  private latest: { readonly key: string; readonly result: WhatIf | undefined } | undefined;

  constructor(private readonly run: Run) {}

  /** Undefined unless the run is paused, and its tuning differs from the recorded one. */
  get result(): WhatIf | undefined {
    const { run } = this;
    if (!run.paused || Object.keys(run.edits).length === 0) return undefined;
    const stretch = stretchOf(run);
    const key = JSON.stringify([stretch, run.edits, run.rewindable && run.history.revision]);
    if (this.latest?.key !== key) this.latest = { key, result: this.play(stretch.from, stretch.to) };
    return this.latest.result;
  }

  private play(from: number, to: number): WhatIf | undefined {
    const { subject, history, edits, tickRate } = this.run;
    const recorded = history.slice(from, to);
    const start = recorded[0]!.moment;
    if (recorded.length < 2 || Object.entries(edits).every(([name, value]) => valuesOf(start.tuning)[name] === value)) {
      return undefined;
    }
    if (this.twin && !canRewind(this.twin, start)) this.twin = undefined;
    const twin = (this.twin ??= fork(subject));
    const player = playerOf(twin);
    rewind(twin, start);
    player.setTuning(edits);
    const extra = Math.round(LOOK_AHEAD * tickRate);
    const replay = new History(twin, recorded.length + extra);
    const call = (made: Call): void => {
      try {
        applyCall(twin, made);
      } catch (error) {
        // On another path, a call may name an entity that is not there.
        if (!(error instanceof SurefootError)) throw error;
      }
      if (made.method === 'setTuning') player.setTuning(edits);
    };
    for (const frame of recorded.slice(1)) rerun(twin, frame, call);
    // The last input is held until the jump is over, so that one that has only just begun shows whole.
    const { input } = recorded.at(-1)!;
    for (let i = 0; i < extra && !player.grounded && player.state !== 'dead'; i++) stepFork(twin, input);
    replay.stop();
    const replayed = replay.slice();
    replayed.forEach((frame, i) => (frame.tick = from + i));
    return { recorded, replayed, verdicts: explainFrames(replayed, tickRate) };
  }
}
