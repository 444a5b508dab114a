import * as v from 'valibot';

/** A kind of JSON document that names itself and its version. */
export interface Format<T> {
  readonly name: string;
  readonly version: number;
  /** The oldest version that holds all of a value. It is the one written, so that older builds open what they can. */
  readonly versionFor?: (value: T) => number;
  /** What a player calls it, as in "not a Surefoot save". */
  readonly noun: string;
  readonly schema: v.GenericSchema<unknown, T>;
  readonly empty: T;
}

/** A document that cannot be used. `reason` is a sentence for the player. */
export interface Unreadable {
  readonly status: 'damaged' | 'newer';
  readonly reason: string;
  readonly text: string;
}

/** What came of reading a document. */
export type Reading<T> = { readonly status: 'ok'; readonly value: T } | Unreadable;

const kinds: Readonly<Record<string, string>> = {
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  Array: 'a list',
  Object: 'a set of named values',
  null: 'nothing',
};

/** What a check wanted, in a player's words. */
function wanted({ type, expected, message, requirement }: v.BaseIssue<unknown>): string {
  if (type === 'min_value') return `${String(requirement)} or more`;
  if (type === 'max_value') return `${String(requirement)} or less`;
  if (type === 'non_empty') return 'some text';
  // The schemas' own checks say what they expect in their message.
  const words = expected === null || type === 'custom' ? message : expected;
  return kinds[words] ?? words.replace(/^\(|\)$/g, '').replaceAll(' | ', ' or ');
}

function describe(issue: v.BaseIssue<unknown>): string {
  const place = v.getDotPath(issue) ?? 'the top';
  if (issue.input === undefined) return `${place} is missing.`;
  const received = kinds[issue.received] ?? issue.received;
  const found = received.length > 24 ? `${received.slice(0, 24)}...` : received;
  return `At ${place}: expected ${wanted(issue)}, found ${found}.`;
}

/** Checks a document's text. It never throws. */
export function readDocument<T>(format: Format<T>, text: string): Reading<T> {
  const damaged = (reason: string): Unreadable => ({ status: 'damaged', reason, text });
  let data: unknown;
  try {
    // Trimming also takes off the byte order mark that Windows editors add.
    data = JSON.parse(text.trim());
  } catch (error) {
    // Each engine words the error differently, and some give no place.
    const place = /line \d+/.exec(String(error))?.[0];
    return damaged(
      text.trim()
        ? `It is cut short, or is not a Surefoot ${format.noun}${place ? ` (see ${place})` : ''}.`
        : 'It is empty.',
    );
  }
  if (!v.is(v.looseObject({ format: v.literal(format.name) }), data)) {
    return damaged(`It is not a Surefoot ${format.noun}.`);
  }
  const { format: _name, version, ...body } = data;
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 1) {
    return damaged('Its version is missing, or is not a whole number from 1 up.');
  }
  if (version > format.version) {
    const reason = `It is from a newer Surefoot (version ${version}; this one reads ${format.version}).`;
    return { status: 'newer', reason, text };
  }
  const result = v.safeParse(format.schema, body, { abortEarly: true });
  return result.success ? { status: 'ok', value: result.output } : damaged(describe(result.issues[0]));
}

export function writeDocument<T>(format: Format<T>, value: T): string {
  return JSON.stringify({ format: format.name, version: format.versionFor?.(value) ?? format.version, ...value });
}

/** An object used as a table. Valibot's own record would take a list for one. */
export function table<Schema extends v.GenericSchema>(
  entry: Schema,
): v.GenericSchema<unknown, Record<string, v.InferOutput<Schema>>> {
  const notAList = v.custom<Record<string, unknown>>((it) => !Array.isArray(it), 'Object');
  return v.pipe(notAList, v.record(v.string(), entry)) as v.GenericSchema<
    unknown,
    Record<string, v.InferOutput<Schema>>
  >;
}
