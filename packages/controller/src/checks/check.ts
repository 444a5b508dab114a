import type { Point, Rect } from '../geometry.js';
import { limits } from '../limits.js';

/** Thrown at the call for any bad argument, snapshot or replay. Nothing has changed when it is thrown. */
export class SurefootError extends Error {
  override readonly name = 'SurefootError';
}

export type Fields = Readonly<Record<string, unknown>>;

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value ? 'an object' : String(value);
}

/** Throws an error that names the field, its value and what is allowed. */
export function refuse(field: string, value: unknown, allowed: string): never {
  throw new SurefootError(`${field} is ${show(value)}; it must be ${allowed}.`);
}

/** Says which part of a larger thing an error is about. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof SurefootError ? new SurefootError(`In ${place}: ${error.message}`) : error;
  }
}

export function checkNumber(field: string, value: unknown, min: number, max: number): number {
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  if (typeof value === 'number' && value >= min && value <= max) return value + 0;
  return refuse(field, value, `a number from ${min} to ${max}`);
}

export function checkInteger(field: string, value: unknown, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === 'number' && value >= min && value <= max && value % 1 === 0) return value + 0;
  return refuse(field, value, `a whole number from ${min} to ${max}`);
}

export function checkBoolean(field: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : refuse(field, value, 'true or false');
}

export function checkString(field: string, value: unknown): string {
  return typeof value === 'string' ? value : refuse(field, value, 'a string');
}

export function checkObject(field: string, value: unknown): Fields {
  if (typeof value === 'object' && value && !Array.isArray(value)) return value as Fields;
  return refuse(field, value, 'an object');
}

export function checkList(field: string, value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : refuse(field, value, 'a list');
}

/** Checks a list, and each item with `check`. */
export function checkEach<T>(field: string, value: unknown, check: (field: string, item: unknown) => T): T[] {
  return checkList(field, value).map((item, i) => check(`${field}[${i}]`, item));
}

export function checkChoice<T extends string | number>(field: string, value: unknown, choices: readonly T[]): T {
  return choices.includes(value as T) ? (value as T) : refuse(field, value, `one of ${choices.join(', ')}`);
}

/** Refuses fields that are not known, since a misspelt option would otherwise do nothing in silence. */
export function checkKeys(field: string, value: unknown, known: readonly string[]): Fields {
  const fields = checkObject(field, value);
  for (const key in fields) {
    if (!known.includes(key)) {
      throw new SurefootError(`${field}.${key} (${show(fields[key])}) is unknown. Known: ${known.join(', ')}.`);
    }
  }
  return fields;
}

export function checkPoint(field: string, value: unknown, max: number = limits.coordinate): Point {
  const { x, y } = checkObject(field, value);
  return { x: checkNumber(`${field}.x`, x, -max, max), y: checkNumber(`${field}.y`, y, -max, max) };
}

export function checkRect(field: string, value: unknown, minSize = 1): Rect {
  const { width, height } = checkObject(field, value);
  const { x, y } = checkPoint(field, value);
  return {
    x,
    y,
    width: checkNumber(`${field}.width`, width, minSize, limits.coordinate),
    height: checkNumber(`${field}.height`, height, minSize, limits.coordinate),
  };
}

/** Checks the `format` and `version` that every stored thing starts with. */
export function checkFormat(field: string, value: unknown, format: string, newest: number): Fields {
  const fields = checkObject(field, value);
  if (fields.format !== format) refuse(`${field}.format`, fields.format, `"${format}"`);
  if (checkInteger(`${field}.version`, fields.version, 1) > newest) {
    refuse(`${field}.version`, fields.version, `at most ${newest}. It comes from a newer Surefoot: upgrade to open it`);
  }
  return fields;
}
