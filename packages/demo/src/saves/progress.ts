import { type LevelRecord, recordOf, type Save } from './save.js';

/** What there is to achieve in a level. */
export interface LevelGoals {
  readonly number: string;
  /** In seconds. */
  readonly par: number;
  /** How many it has. */
  readonly gems: number;
}

/** How far a file has come. */
export interface Summary {
  readonly beaten: number;
  readonly underPar: number;
  readonly gems: number;
  readonly totalGems: number;
  /** Each level beaten, each par met and each gem is one point. Only all of them make 100. */
  readonly percent: number;
}

/** Times show in tenths, so that is how they compare: a run that reads the same as par meets it. */
export function meetsPar(seconds: number | undefined, { par }: LevelGoals): boolean {
  return seconds !== undefined && Math.floor(seconds * 10 + 1e-6) <= par * 10;
}

function gemsFound(record: LevelRecord, level: LevelGoals): number {
  return new Set(record.gems.filter((gem) => gem < level.gems)).size;
}

export function summarize(save: Save, levels: readonly LevelGoals[]): Summary {
  const sum = (count: (record: LevelRecord, level: LevelGoals) => number | boolean): number =>
    levels.reduce((total, level) => total + Number(count(recordOf(save, level.number), level)), 0);
  const beaten = sum((record) => record.beaten);
  const underPar = sum((record, level) => meetsPar(record.best?.time, level));
  const gems = sum(gemsFound);
  const totalGems = sum((_, level) => level.gems);
  const percent = Math.floor((100 * (beaten + underPar + gems)) / (2 * levels.length + totalGems));
  return { beaten, underPar, gems, totalGems, percent };
}

/** The first level is open, and so is each that is beaten or follows a beaten one. */
export function isUnlocked(save: Save, levels: readonly LevelGoals[], number: string): boolean {
  const index = levels.findIndex((level) => level.number === number);
  if (index <= 0) return index === 0;
  return levels.slice(index - 1, index + 1).some((level) => recordOf(save, level.number).beaten);
}

/** The first level that is not beaten yet. */
export function upNext<Level extends LevelGoals>(save: Save, levels: readonly Level[]): Level | undefined {
  return levels.find((level) => !recordOf(save, level.number).beaten);
}
