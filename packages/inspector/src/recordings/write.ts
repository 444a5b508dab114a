import { type Replay, record, type Subject, stateHash } from '@surefoot/controller';
import { fork, rewind } from '@surefoot/controller/tools';
import { type Frame, playerOf } from '../history/frame.js';
import { rerun } from '../history/rerun.js';
import { playedWith, type TuningValues } from '../history/tuning-values.js';

/** A stretch of history as a replay, and whether playing that ends where the real run did. */
export interface Recording {
  readonly replay: Replay;
  readonly faithful: boolean;
}

/**
 * Hashes cost too much to take while the game runs, so the frames are run again on a fork to get them.
 * The followed player's `edits` that no tick has used yet are set after the last one.
 */
export function writeRecording(
  subject: Subject,
  frames: readonly Frame[],
  edits: TuningValues = {},
  who = 0,
): Recording {
  const last = frames.at(-1)!;
  const twin = fork(subject);
  rewind(twin, frames[0]!.moment);
  const recorder = record(twin);
  for (const frame of frames.slice(1)) rerun(twin, frame);
  const reached = stateHash(twin);
  if (!playedWith(last, edits)) playerOf(twin, who).setTuning(edits);
  const replay = recorder.stop();
  rewind(twin, last.moment);
  return { replay, faithful: reached === stateHash(twin) };
}
