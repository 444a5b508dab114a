import { openReplay, type PlayOptions, type Replay, SurefootError } from '@surefoot/controller';
import { canRewind } from '@surefoot/controller/tools';
import { type Frame, levelName, playerId } from '../history/frame.js';
import { Run } from '../history/run.js';
import type { TuningValues } from '../history/tuning-values.js';
import { count } from '../jumps/miss.js';
import { parseRecording } from './read.js';

/** The most of a recording that is held, in seconds. Of a longer one, the end is. */
const LONGEST = 600;

/** The tuning that was edited after a recording's last tick. */
function editsAfter({ callsAfter }: Frame, who: number): TuningValues {
  const call = callsAfter.at(-1);
  return call?.target === playerId(who) && call.method === 'setTuning' ? (call.args[0] as TuningValues) : {};
}

/**
 * Opens a recording in the live run if it is of the same level and rules, or else in a detached run of its own.
 * It is played whole on the side first, so one that throws has changed nothing.
 */
export function openRecording(text: string, live: Run, code: PlayOptions = {}): { run: Run; message: string } {
  const playback = openReplay(parseRecording(text) as Replay, {
    abilities: [...live.anatomy.abilities, ...(code.abilities ?? [])],
    entities: [...live.anatomy.entities, ...(code.entities ?? [])],
    runtime: 'compiled',
  });
  const subject = playback.game ?? playback.character;
  const opened = new Run(subject, Math.max(1, Math.min(playback.ticks, LONGEST * subject.world.tickRate)), {}, true);
  opened.follow(live.who);
  while (playback.step());
  if (playback.firstDifference !== null && !playback.mayDiffer) {
    throw new SurefootError(`${playback.message} The file is damaged, or the game's code has changed since.`);
  }
  const { history } = opened;
  const end = history.seal();
  const held = history.last - history.first;
  const length = held < playback.ticks ? `the last ${held} of ${playback.ticks} ticks` : count(held, 'tick');
  const drift = playback.firstDifference !== null ? ` ${playback.message}` : '';
  if (live.loop && canRewind(live.subject, end.moment)) {
    opened.stop();
    live.adopt(history.slice(), editsAfter(end, live.who));
    return { run: live, message: `Opened ${length}, with their tuning.${drift}` };
  }
  opened.adopt(history.slice(), editsAfter(end, opened.who));
  const name = levelName(subject);
  return { run: opened, message: `Opened ${length}${name ? ` of "${name}"` : ''}, apart from the game.${drift}` };
}
