import { type Replay, record, stateHash } from '@surefoot/controller';
import { fork, rewind } from '@surefoot/controller/tools';
import type { History } from '../history/history.js';
import { rerun } from '../history/rerun.js';

/** A stretch of history as a replay, and whether playing that ends where the real run did. */
export interface Recording {
  readonly replay: Replay;
  readonly faithful: boolean;
}

/** Hashes cost too much to take while the game runs, so the stretch is run again on a fork to get them. */
export function writeRecording(history: History, from: number = history.first, to: number = history.last): Recording {
  const [start, ...frames] = history.slice(from, to);
  const twin = fork(history.subject);
  rewind(twin, start!.moment);
  const recorder = record(twin);
  for (const frame of frames) rerun(twin, frame);
  const replay = recorder.stop();
  const reached = stateHash(twin);
  rewind(twin, (frames.at(-1) ?? start!).moment);
  return { replay, faithful: reached === stateHash(twin) };
}
