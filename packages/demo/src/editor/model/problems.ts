import { SurefootError } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, LevelError, type LevelDocument, parseLevelJson, writeLevelJson } from '@surefoot/levels';
import { demoAbilities, lackingAbilities } from '../../import/abilities.js';
import { overlap } from '../../render/view.js';
import type { EditedLevel } from './edited-level.js';
import type { Outline } from './sheet.js';
import { findThings } from './things.js';

/** The level's things and settings over one empty cell, for what needs no terrain. */
export function withoutTerrain({ art: _art, decor: _decor, ...outline }: Outline): LevelDocument {
  return { ...outline, columns: 1, rows: 1, cells: [0], shapes: [] };
}

/** Why a level with these things and settings could not be read back or played, if it could not. */
export function refusalOf(outline: Outline): string | undefined {
  try {
    const level = withoutTerrain(outline);
    parseLevelJson(writeLevelJson(level));
    createGame(gameOptionsFor(level, demoAbilities(level)));
    return undefined;
  } catch (error) {
    if (error instanceof LevelError) return error.reason;
    if (error instanceof SurefootError) return error.message;
    throw error;
  }
}

/** Something that is allowed but probably not meant, with the ability that would mend it, if one would. */
export interface Warning {
  readonly warning: string;
  readonly ability?: string;
}

const warnings = new WeakMap<Outline, Warning[]>();

export function warningsOf({ outline, bounds }: EditedLevel): Warning[] {
  const known = warnings.get(outline);
  if (known) return known;
  const strays = findThings(outline, (thing) => !overlap(thing, bounds));
  const others = strays.filter(({ list }) => list !== 'spawn').length;
  const texts = [
    ...(outline.entities?.some(({ type }) => type === 'goal') ? [] : ['There is no goal.']),
    ...(strays.length > others ? ['The spawn is outside the level.'] : []),
    ...(others > 0 ? [`${others} ${others === 1 ? 'thing is' : 'things are'} outside the level.`] : []),
  ];
  const all = [...lackingAbilities(outline), ...texts.map((warning) => ({ warning }))];
  warnings.set(outline, all);
  return all;
}
