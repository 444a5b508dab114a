import { type Call, type Subject, SurefootError } from '@surefoot/controller';
import { applyCall, rewind } from '@surefoot/controller/tools';
import { type Frame, hasFooting, playerId, playerOf } from './frame.js';
import { History } from './history.js';
import { rerun, stepFork } from './rerun.js';
import { LOOK_AHEAD } from './stretch.js';
import { playedWith, type TuningValues } from './tuning-values.js';

/** Whether any of these ticks was played with other values. The first frame only says how things stood. */
export const differsFrom = (frames: readonly Frame[], edits: TuningValues): boolean =>
  frames.slice(1).some((frame) => !playedWith(frame, edits));

const isRespawn = ({ target, method, args }: Call, who: number): boolean =>
  target === playerId(who) && method === 'send' && (args[0] as { readonly type: string }).type === 'respawn';

/**
 * The same inputs and host calls, played on a fork with other tuning. The result may be longer: the last input is held
 * until the jump is over, so that one that has only just begun shows whole.
 */
export function playRetuned(twin: Subject, recorded: readonly Frame[], edits: TuningValues, who: number): Frame[] {
  const player = playerOf(twin, who);
  const [start, last] = [recorded[0]!, recorded.at(-1)!];
  const extra = Math.round(LOOK_AHEAD * twin.world.tickRate);
  rewind(twin, start.moment);
  const history = new History(twin, recorded.length + extra, {}, who);
  player.setTuning(edits);
  const call = (made: Call, wasDead: boolean): void => {
    // The host's answer to a death that no longer happens.
    if (wasDead && isRespawn(made, who) && player.state !== 'dead') return;
    try {
      applyCall(twin, made);
    } catch (error) {
      // On another path, a call may name an entity that is not there.
      if (!(error instanceof SurefootError)) throw error;
    }
    if (made.method === 'setTuning') player.setTuning(edits);
  };
  recorded.slice(1).forEach((frame, i) => {
    const wasDead = frame.state === 'dead' || recorded[i]!.state === 'dead';
    rerun(twin, frame, (made) => call(made, wasDead));
  });
  for (let i = 0; i < extra && !hasFooting(history.at(history.last)) && player.state !== 'dead'; i++)
    stepFork(twin, last.inputs);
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
