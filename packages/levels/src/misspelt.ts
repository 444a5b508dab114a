import { quote } from './level-error.js';
import { likelyWord } from './likely-word.js';

const said = new Set<string>();

/** Tells the programmer of a likely mistake, once however often the call is made. */
export function warnOnce(message: string): void {
  if (said.has(message)) return;
  said.add(message);
  console.warn(`surefoot: ${message}`);
}

/** Unknown options are ignored and not refused, since programs that pass them run today. */
export function warnOfUnknownOptions(owner: string, options: object, known: readonly string[]): void {
  for (const key of Object.keys(options).filter((key) => !known.includes(key))) {
    const meant = likelyWord(key, known);
    const hint = meant ? `Did you mean "${meant}"?` : `It has ${known.join(', ')}.`;
    warnOnce(`${owner} has no option ${quote(key)}. ${hint}`);
  }
}
