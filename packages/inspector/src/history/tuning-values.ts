import type { Tuning } from '@surefoot/controller';
import type { Frame } from './frame.js';

/** Values of tuning fields, abilities' included, by name. */
export type TuningValues = Readonly<Record<string, number | boolean | string>>;

export const valuesOf = (tuning: Tuning): TuningValues => tuning as unknown as TuningValues;

/** Whether a tick was played with these values. */
export const playedWith = ({ moment }: Frame, values: TuningValues): boolean =>
  Object.entries(values).every(([name, value]) => valuesOf(moment.tuning)[name] === value);
