import { refuse, SurefootError } from './check.js';

/** A value that survives `JSON.stringify` unchanged. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

const DEEPEST = 64;

/** A deep copy, refusing anything that JSON would lose or change. Fields that are undefined are left out. */
export function copyJson(field: string, value: unknown, depth = 0): Json {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' && Number.isFinite(value)) return value + 0;
  if (depth < DEEPEST) {
    if (Array.isArray(value)) return value.map((item, i) => copyJson(`${field}[${i}]`, item, depth + 1));
    if (typeof value === 'object' && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value)) {
      const entries = Object.entries(value).filter(([, item]) => item !== undefined);
      return Object.fromEntries(entries.map(([key, item]) => [key, copyJson(`${field}.${key}`, item, depth + 1)]));
    }
  }
  return refuse(
    field,
    value,
    `plain JSON: finite numbers, strings, booleans, lists and objects, at most ${DEEPEST} deep`,
  );
}

/** Reads a file's text, which may start with a byte order mark. `what` names the file in an error. */
export function parseJson(what: string, text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new SurefootError(`The ${what} is not JSON, or is cut short: ${(error as Error).message}`);
  }
}

/** A deep copy of data that is already known to be JSON. */
export function clone<T>(value: T): T {
  return copyJson('value', value) as T;
}

/** Whether two values would be stored as the same JSON, in any order of keys. */
export function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => sameJson(a[key as never], b[key as never]));
}
