import type { Tuning } from '@surefoot/controller';
import type { Frame } from './frame.js';

/** Values of tuning fields, abilities' included, by name. */
export type TuningValues = Readonly<Record<string, number | boolean | string>>;

export const valuesOf = (tuning: Tuning): TuningValues => tuning as unknown as TuningValues;

/** Whether a tick was played with these values, whatever modifiers lay over them. */
export const playedWith = ({ baseTuning }: Frame, values: TuningValues): boolean =>
  Object.entries(values).every(([name, value]) => valuesOf(baseTuning)[name] === value);
