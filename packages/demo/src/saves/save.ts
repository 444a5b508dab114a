import type { Progress } from '@surefoot/controller/game';
import * as v from 'valibot';
import { type Format, table } from './format.js';

/** What a file remembers of one level. */
export interface LevelRecord {
  readonly beaten: boolean;
  /** The most coins carried to the goal. */
  readonly coins: number;
  /** The gems ever found, each by its place among the level's gems, from 0. */
  readonly gems: readonly number[];
  /** The fastest run that counted: its seconds, and its positions as `GhostRecorder` writes them. */
  readonly best?: { readonly time: number; readonly ghost?: string };
}

/** How far the player has come in a world of rooms. */
export interface Journey {
  /** How many rooms were seen, for the menu. */
  readonly rooms: number;
  readonly progress: Progress;
}

/** One save file. */
export interface Save {
  /** In seconds. */
  readonly playTime: number;
  /** By level number. Records of levels that this build lacks are carried along. */
  readonly levels: Readonly<Record<string, LevelRecord>>;
  /** By level number, for each world of rooms that is begun and not finished. Since version 2. */
  readonly journeys?: Readonly<Record<string, Journey>>;
}

/** No real count or time comes near this. It keeps out Infinity, which JSON cannot write back. */
export const largestFigure = 1e9;

const seconds = v.pipe(v.number(), v.minValue(0), v.maxValue(largestFigure));
const count = v.pipe(seconds, v.integer('a whole number'));
const ghost = v.pipe(
  v.string(),
  v.check((text) => /^[A-Za-z0-9+/]*$/.test(text), 'base64 digits'),
);
const levelRecord = v.object({
  beaten: v.boolean(),
  coins: count,
  gems: v.array(count),
  best: v.optional(v.object({ time: seconds, ghost: v.optional(ghost) })),
});
// The game checks the rest of its progress when it loads it.
const progress = v.looseObject({ format: v.literal('surefoot-progress'), version: count });
const journeys = v.optional(table(v.object({ rooms: count, progress })));

export const saveFormat: Format<Save> = {
  name: 'surefoot-save',
  version: 2,
  versionFor: (save) => (save.journeys ? 2 : 1),
  noun: 'save',
  schema: v.object({ playTime: seconds, levels: table(levelRecord), journeys }),
  empty: { playTime: 0, levels: {} },
};

const unplayed: LevelRecord = { beaten: false, coins: 0, gems: [] };

export function recordOf(save: Save, level: string): LevelRecord {
  return save.levels[level] ?? unplayed;
}

/** Sets a level's record, for better or worse. */
export function withRecord(save: Save, level: string, record: LevelRecord): Save {
  return { ...save, levels: { ...save.levels, [level]: record } };
}

/** Adds what was achieved in a level. Nothing gets worse, so the order in which tabs add theirs does not matter. */
export function withProgress(save: Save, level: string, progress: Partial<LevelRecord>): Save {
  const old = recordOf(save, level);
  const { beaten, coins, gems, best } = { ...unplayed, ...progress };
  return withRecord(save, level, {
    beaten: old.beaten || beaten,
    coins: Math.max(old.coins, coins),
    gems: [...new Set([...old.gems, ...gems])].sort((a, b) => a - b),
    best: best && best.time < (old.best?.time ?? Infinity) ? best : old.best,
  });
}

/** Sets how far the player is in a world of rooms, or with undefined forgets it. */
export function withJourney(save: Save, level: string, journey: Journey | undefined): Save {
  const { journeys: { [level]: _old, ...others } = {}, ...rest } = save;
  const all = journey ? { ...others, [level]: journey } : others;
  return Object.keys(all).length > 0 ? { ...rest, journeys: all } : rest;
}

export function withPlayTime(save: Save, secondsMore: number): Save {
  return { ...save, playTime: Math.min(largestFigure, Math.round((save.playTime + secondsMore) * 100) / 100) };
}

/** The best of two files. Where both are on the way through a world, the first keeps its place. */
export function mergeSaves(save: Save, other: Save): Save {
  const begun = other.journeys && { journeys: { ...other.journeys, ...save.journeys } };
  const start = { ...save, ...begun, playTime: Math.max(save.playTime, other.playTime) };
  return Object.entries(other.levels).reduce<Save>((all, [level, record]) => withProgress(all, level, record), start);
}
