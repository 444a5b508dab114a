import { checkBoolean, checkInteger, checkKeys, checkNumber, checkString, refuse } from '../checks/check.js';

/** The newest version of the world, character, game and replay formats. They go up together. */
export const FORMAT_VERSION = 2;
/** Ticks and ids stay within the integers that engines keep unboxed: 207 days at 60 ticks a second. */
export const LAST_TICK = 0x3fffffff;

/** One stored field: what it may hold, what it starts as, and the format version that added it (default 1). */
export interface Field<T> {
  readonly check: (name: string, value: unknown) => T;
  readonly initial?: T;
  readonly since?: number;
}

/** All the stored fields of a record. Checking, storing, hashing and migrating read only this. */
export type Declaration<T> = { readonly [Key in keyof T]-?: Field<T[Key]> };

export const whole = (min: number, max = LAST_TICK, initial = 0): Field<number> => ({
  check: (name, value) => checkInteger(name, value, min, max) | 0,
  initial,
});

export const between = (min: number, max: number, initial = 0): Field<number> => ({
  check: (name, value) => checkNumber(name, value, min, max),
  initial,
});

export const FLAG: Field<boolean> = { check: checkBoolean, initial: false };
export const TEXT: Field<string> = { check: checkString, initial: '' };
export const NUMBER: Field<number> = {
  check: (name, value) => (Number.isFinite(value) ? (value as number) + 0 : refuse(name, value, 'a finite number')),
  initial: 0,
};

type Values = Record<string, unknown>;

/** Checks stored data. A field that came after version 1 may be missing, and then has its initial value. */
export function readFields<T>(name: string, stored: unknown, declaration: Declaration<T>, into: object = {}): T {
  const fields = declaration as Record<string, Field<unknown>>;
  const given = checkKeys(name, stored, Object.keys(fields));
  for (const key in fields) {
    const { check, initial, since = 1 } = fields[key]!;
    (into as Values)[key] = since > 1 && given[key] === undefined ? initial : check(`${name}.${key}`, given[key]);
  }
  return into as T;
}

/**
 * Stores records in the oldest version that can hold them: a later field is left out while it has its initial value.
 * So adding a field changes no snapshot and no hash of a run that does not use it.
 */
export class Writer {
  /** The version that all written so far needs. */
  version = 1;

  /** Fields that came after version `newest` are left out, whatever they hold. */
  constructor(readonly newest = FORMAT_VERSION) {}

  write<T>(record: T, declaration: Declaration<T>): Values {
    const stored: Values = {};
    for (const key in declaration) {
      const { initial, since = 1 } = declaration[key];
      const value = record[key];
      if (since > 1 && (since > this.newest || JSON.stringify(value) === JSON.stringify(initial))) continue;
      this.version = Math.max(this.version, since);
      // Sums may give -0, which JSON would turn into 0.
      stored[key] = typeof value === 'object' ? JSON.parse(JSON.stringify(value)) : value === 0 ? 0 : value;
    }
    return stored;
  }
}
