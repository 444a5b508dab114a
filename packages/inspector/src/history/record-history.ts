import type { Replay, Subject } from '@surefoot/controller';
import { explainFrames, type JumpVerdict } from '../jumps/explain.js';
import { checkOptions, type InspectorOptions, startRun } from '../options.js';
import { writeRecording } from '../recordings/write.js';

/** The inspector's recording with no panel, for a play test, a bug report or a script. */
export interface HistoryRecorder {
  /** A verdict on each press of jump that it still holds. */
  jumps(): JumpVerdict[];
  /** The ticks that it holds, as a replay that the inspector can open. Recording goes on. */
  replay(): Replay;
  stop(): void;
}

/** Keeps the latest ticks of a game or character as the inspector does, in bounded memory. It needs no screen. */
export function recordHistory(
  subject: Subject,
  options: Pick<InspectorOptions, 'loop' | 'seconds'> = {},
): HistoryRecorder {
  checkOptions(options);
  const run = startRun(subject, options);
  return {
    jumps: () => explainFrames(run.history.slice(), run.tickRate),
    replay: () => writeRecording(subject, run.history.slice()).replay,
    stop: () => run.stop(),
  };
}
