import * as v from 'valibot';
import { LevelError, type LevelPlace } from '../level-error.js';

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
  } catch (error) {
    const { message } = error as Error;
    const index = Number(/position (\d+)/.exec(message)?.[1] ?? (/end of/.test(message) ? text.length : Number.NaN));
    const at = { file, ...(index >= 0 && lineAndColumn(text, index)) };
    const cause = message.replace(/ in JSON at position.*/s, '').replace(/\s+/g, ' ');
    const reason = index >= text.trimEnd().length ? 'The JSON is cut off.' : `The JSON is damaged: ${cause}.`;
    throw new LevelError(at, reason, 'Save or copy the file again.');
  }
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
  const expected = issue.expected ?? issue.type.replaceAll('_', ' ');
  const reason =
    issue.input === undefined
      ? 'This field is missing.'
      : `Found ${issue.received.slice(0, 60)}, but expected ${expected}.`;
  throw new LevelError({ ...at, place }, reason, 'Correct it, or save the file again from its editor.');
}
