import type { LevelDocument } from '../document.js';
import { LevelError, quote } from '../level-error.js';
import { parseAscii } from '../text/parse-ascii.js';
import { firstSteps } from './1-1-first-steps.js';
import { upAndUnder } from './1-2-up-and-under.js';
import { springFever } from './1-3-spring-fever.js';
import { rollingHills } from './2-1-rolling-hills.js';
import { fullTilt } from './2-2-full-tilt.js';
import { clockworkGulch } from './2-3-clockwork-gulch.js';
import { theChimneys } from './3-1-the-chimneys.js';
import { emberDash } from './3-2-ember-dash.js';
import { beetleKeep } from './3-3-beetle-keep.js';

const texts = new Map([
  ['1-1', firstSteps],
  ['1-2', upAndUnder],
  ['1-3', springFever],
  ['2-1', rollingHills],
  ['2-2', fullTilt],
  ['2-3', clockworkGulch],
  ['3-1', theChimneys],
  ['3-2', emberDash],
  ['3-3', beetleKeep],
]);

/** The numbers of the levels that come with Surefoot, in the order of play: `'1-1'` to `'3-3'`. */
export const shippedNumbers: readonly string[] = [...texts.keys()];

/**
 * A shipped level. Its `settings.properties` hold its `number`, its `theme` and its `par` time in seconds.
 * Throws `LevelError` for an unknown number.
 */
export function shippedLevel(number: string): LevelDocument {
  const text = texts.get(number);
  if (text !== undefined) return parseAscii(text, { file: number });
  throw new LevelError(
    {},
    `No shipped level has the number ${quote(number)}.`,
    `Use one of ${shippedNumbers.join(', ')}.`,
  );
}
