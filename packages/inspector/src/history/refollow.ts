import type { Subject } from '@surefoot/controller';
import { fork, rewind } from '@surefoot/controller/tools';
import type { Frame } from './frame.js';
import { History } from './history.js';
import { rerun } from './rerun.js';

/** The same ticks as another player lived them. Frames sample only one, so the ticks are run again on a fork. */
export function refollowed(subject: Subject, recorded: readonly Frame[], who: number): Frame[] {
  const twin = fork(subject);
  rewind(twin, recorded[0]!.moment);
  const history = new History(twin, recorded.length, {}, who);
  for (const frame of recorded.slice(1)) {
    rerun(twin, frame);
    history.seal();
  }
  history.stop();
  return history.slice().map((frame, i) => {
    const { tick, callsBefore, callsAfter, messages, moment, hostState } = recorded[i]!;
    const transitionTick = frame.transitionTick + tick - frame.tick;
    return Object.assign(frame, { tick, transitionTick, callsBefore, callsAfter, messages, moment, hostState });
  });
}
