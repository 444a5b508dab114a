import { SurefootError } from '@surefoot/controller';

/** A file's text. Windows tools write UTF-16, and mark it so. */
export function textOf(bytes: Uint8Array): string {
  const mark = bytes.slice(0, 2).join();
  return new TextDecoder(mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : 'utf-8').decode(bytes);
}

const FORMAT = 'surefoot-replay';
const ADVICE = "Choose a file that the inspector's Save wrote.";

function whyUnreadable(text: string, parserSaid: string): string {
  if (!text.trim()) return 'The file is empty.';
  if (!text.includes(`"${FORMAT}"`)) return `It is not a recording. ${ADVICE}`;
  // Each engine words its complaint in its own way, and not all of them give a place.
  const [, line, column] = /line (\d+) column (\d+)/.exec(parserSaid) ?? [];
  const place = line ? ` at line ${line}, column ${column}` : '';
  return `The recording is cut short or damaged${place}. Save or copy it again.`;
}

/** A recording's JSON. Anything else is refused in words for the person who chose the file. */
export function parseRecording(text: string): unknown {
  let data: { readonly format?: unknown } | null;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, '')) as typeof data;
  } catch (error) {
    throw new SurefootError(whyUnreadable(text, String(error)));
  }
  if (data?.format === FORMAT) return data;
  const [, kind] = /^surefoot-(\w{1,20})$/.exec(typeof data?.format === 'string' ? data.format : '') ?? [];
  throw new SurefootError(`It is ${kind ? `a Surefoot ${kind} file, ` : ''}not a recording. ${ADVICE}`);
}
