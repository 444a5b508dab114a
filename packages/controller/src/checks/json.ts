import type { Json } from '../level/level.js';
import { refuse } from './check.js';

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

/** A deep copy of data that is already known to be JSON. */
export function clone<T>(value: T): T {
  return copyJson('value', value) as T;
}
