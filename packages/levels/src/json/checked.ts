import * as v from 'valibot';
import { LevelError, type LevelPlace } from '../level-error.js';
import { damagedAt } from './damage.js';

/** How deep lists, objects and XML elements may nest. */
export const maxNesting = 128;

function lineAndColumn(text: string, index: number): LevelPlace {
  const before = text.slice(0, index);
  return { line: before.split('\n').length, column: index - before.lastIndexOf('\n') };
}

/** Where brackets first nest too deeply for code that walks them by recursion, or -1. */
function tooDeepAt(text: string): number {
  let depth = 0;
  let quoted = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '\\') index++;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > maxNesting) return index;
  }
  return -1;
}

export function parseJson(source: string, file: string | undefined): unknown {
  const text = source.replace(/^\uFEFF/, '');
  const deep = tooDeepAt(text);
  if (deep >= 0) {
    const at = { file, ...lineAndColumn(text, deep) };
    throw new LevelError(at, `The data nests more than ${maxNesting} deep.`, 'Flatten its groups or properties.');
  }
  try {
    return JSON.parse(text);
  } catch {
    const index = damagedAt(text);
    const at = { file, ...lineAndColumn(text, index) };
    if (/^[\w.+-]*\s*$/.test(text.slice(index)))
      throw new LevelError(at, 'The JSON is cut off.', 'Save or copy the file again.');
    const fix = 'Look for a missing or extra comma, quote or bracket there, or save the file again from its editor.';
    throw new LevelError(at, 'The JSON is damaged.', fix);
  }
}

const kinds: Readonly<Record<string, string>> = {
  Object: 'a group of fields',
  Array: 'a list',
  string: 'text',
  boolean: 'true or false',
  integer: 'a whole number',
  finite: 'a number',
  unknown: 'another kind of value',
};

/** The schema library's name for a kind of value, in plain words. */
function inWords(kind: string): string {
  if (Object.hasOwn(kinds, kind)) return kinds[kind] as string;
  return kind
    .replace(/^>=/, 'at least ')
    .replace(/^<=/, 'at most ')
    .replace(/^\((.*)\)$/, (_, choices: string) => choices.split(' | ').map(inWords).join(' or '));
}

/** Checks data against a schema, and names the first field that does not fit. */
export function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  data: unknown,
  at: LevelPlace,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`));
  const place = [at.place, path.join('').replace(/^\./, '')].filter(Boolean).join(', ');
  const expected = inWords(issue.expected ?? issue.type.replaceAll('_', ' '));
  const reason =
    issue.input === undefined
      ? 'This field is missing.'
      : `Found ${inWords(issue.received.slice(0, 60))}, but expected ${expected}.`;
  throw new LevelError({ ...at, place }, reason, 'Correct it, or save the file again from its editor.');
}
