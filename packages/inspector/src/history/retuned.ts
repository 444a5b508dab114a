import { type Call, type Subject, SurefootError } from '@surefoot/controller';
import { applyCall, rewind } from '@surefoot/controller/tools';
import { type Frame, playerOf } from './frame.js';
import { History } from './history.js';
import { rerun, stepFork } from './rerun.js';
import { LOOK_AHEAD } from './stretch.js';
import { playedWith, type TuningValues } from './tuning-values.js';

/** Whether any of these ticks was played with other values. The first frame only says how things stood. */
export const differsFrom = (frames: readonly Frame[], edits: TuningValues): boolean =>
  frames.slice(1).some((frame) => !playedWith(frame, edits));

/**
 * The same inputs and host calls, played on a fork with other tuning. The result may be longer: the last input is held
 * until the jump is over, so that one that has only just begun shows whole.
 */
export function playRetuned(twin: Subject, recorded: readonly Frame[], edits: TuningValues): Frame[] {
  const player = playerOf(twin);
  const [start, last] = [recorded[0]!, recorded.at(-1)!];
  const extra = Math.round(LOOK_AHEAD * twin.world.tickRate);
  rewind(twin, start.moment);
  const history = new History(twin, recorded.length + extra);
  player.setTuning(edits);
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
  for (let i = 0; i < extra && !player.grounded && player.state !== 'dead'; i++) stepFork(twin, last.input);
  history.stop();
  const frames = history.slice();
  const shift = start.tick - history.first;
  frames.forEach((frame, i) => {
    frame.tick += shift;
    frame.transitionTick += shift;
    frame.hostState = (recorded[i] ?? last).hostState;
  });
  return frames;
}
