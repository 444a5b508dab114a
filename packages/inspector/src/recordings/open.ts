import { openReplay, type PlayOptions, SurefootError } from '@surefoot/controller';
import { canRewind } from '@surefoot/controller/tools';
import { count } from '../jumps/miss.js';
import { Run } from '../history/run.js';

/** The most of a recording that is held, in seconds. Of a longer one, the end is. */
const LONGEST = 600;

/** A file's text. Windows tools write UTF-16, and mark it so. */
export function textOf(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8').decode(bytes);
}

/**
 * Opens a recording in the live run if it is of the same level and rules, or else in a detached run of its own.
 * It is played whole on the side first, so one that throws has changed nothing.
 */
export function openRecording(text: string, live: Run, code: PlayOptions = {}): { run: Run; message: string } {
  if (!text.trim()) throw new SurefootError('The file is empty.');
  const playback = openReplay(text, {
    abilities: [...live.anatomy.abilities, ...(code.abilities ?? [])],
    entities: [...live.anatomy.entities, ...(code.entities ?? [])],
    runtime: 'compiled',
  });
  const subject = playback.game ?? playback.character;
  const opened = new Run(subject, Math.max(1, Math.min(playback.ticks, LONGEST * subject.world.tickRate)), {}, true);
  while (playback.step());
  if (playback.firstDifference !== null && !playback.mayDiffer) {
    throw new SurefootError(`${playback.message} The file is damaged, or the game's code has changed since.`);
  }
  const { history } = opened;
  const { moment } = history.seal();
  const held = history.last - history.first;
  const length = held < playback.ticks ? `the last ${held} of ${playback.ticks} ticks` : count(held, 'tick');
  const drift = playback.mayDiffer ? ` ${playback.message}` : '';
  if (live.loop && canRewind(live.subject, moment)) {
    opened.stop();
    live.adopt(history);
    return { run: live, message: `Opened ${length}, with their tuning.${drift}` };
  }
  opened.seek(history.first);
  const name = subject.world.level?.name;
  return { run: opened, message: `Opened ${length}${name ? ` of "${name}"` : ''}, apart from the game.${drift}` };
}
