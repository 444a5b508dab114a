import {
  checkEach,
  checkFormat,
  checkList,
  checkObject,
  checkPoint,
  checkString,
  type Fields,
  refuse,
} from '../checks/check.js';
import { copyJson, parseJson } from '../checks/json.js';
import type { Point } from '../geometry.js';
import { checkEntity } from '../level/check-parts.js';
import type { Entity } from '../level/level.js';
import { between, type Declaration, type Field, NUMBER, readFields, TEXT, whole } from '../stored/fields.js';
import { mergeData } from './chart.js';
import type { GameData, Progress } from './game.js';

export const PROGRESS_VERSION = 1;

/** Names one of a map's entities in a way that edits to the map do not change. Places are in the room's own pixels. */
export interface Mark {
  /** The room's `id`, or else its name. */
  readonly room: string;
  readonly type: string;
  /** Its id in the map, or else its place as `@x,y`. */
  readonly id: string;
}

export interface KeptEntity extends Mark {
  /** Null if it was removed. */
  readonly states: readonly string[] | null;
  /** The fields that differ from how it starts. */
  readonly context: Fields;
  /** The feet of its character. */
  readonly position: Point | null;
  /** The whole of one that was spawned, and so is in no map. */
  readonly spawned: Entity | null;
}

export interface KeptPlayer {
  readonly deaths: number;
  /** For each ability, whether it is on. */
  readonly abilities: Readonly<Record<string, unknown>>;
  readonly modifiers: Fields;
  /** An entity, or a place that the host chose. Null is the start. */
  readonly checkpoint: Mark | (Point & { readonly room: string }) | null;
}

export interface ProgressFile extends Progress {
  readonly seconds: number;
  readonly coins: number;
  readonly data: GameData;
  readonly players: readonly KeptPlayer[];
  readonly seen: readonly string[];
  readonly entities: readonly KeptEntity[];
}

const listOf = <T>(check: Field<T>['check']): Field<readonly T[]> => ({
  check: (name, list) => checkEach(name, list, check),
});
const recordsOf = <T>(fields: Declaration<T>): Field<readonly T[]> =>
  listOf((name, value) => readFields(name, value, fields));
const orNull = <T>(check: Field<T>['check']): Field<T | null> => ({
  check: (name, value) => (value === null ? null : check(name, value)),
});
const OBJECT: Field<Fields> = { check: (name, value) => checkObject(name, copyJson(name, value)) };

const markFields: Declaration<Mark> = { room: TEXT, type: TEXT, id: TEXT };

const fileFields: Declaration<ProgressFile> = {
  format: TEXT as Field<'surefoot-progress'>,
  version: NUMBER,
  seconds: between(0, 1e9),
  coins: NUMBER,
  data: { check: mergeData },
  players: recordsOf<KeptPlayer>({
    deaths: whole(0),
    abilities: OBJECT,
    modifiers: OBJECT,
    checkpoint: orNull((name, value) => {
      const { id, room } = checkObject(name, value);
      if (id !== undefined) return readFields(name, value, markFields);
      return { room: checkString(`${name}.room`, room), ...checkPoint(name, value) };
    }),
  }),
  seen: listOf(checkString),
  entities: recordsOf<KeptEntity>({
    ...markFields,
    states: orNull(listOf(checkString).check),
    context: OBJECT,
    position: orNull((name, value) => checkPoint(name, value)),
    spawned: orNull(checkEntity),
  }),
};

/** Checks a progress file, or its JSON text, by itself. Whether it fits a game's rooms is no concern here. */
export function readProgress(source: unknown): ProgressFile {
  const value = typeof source === 'string' ? parseJson('progress', source) : source;
  const { players } = checkFormat('progress', value, 'surefoot-progress', PROGRESS_VERSION);
  if (checkList('progress.players', players).length === 0) refuse('progress.players', players, 'one or more');
  return readFields('progress', value, fileFields);
}
