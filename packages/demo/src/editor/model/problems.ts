import { SurefootError } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, LevelError, type LevelDocument, parseLevelJson, writeLevelJson } from '@surefoot/levels';
import { demoAbilities } from '../../import/abilities.js';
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

/** What is allowed, but probably not meant. */
export function warningsOf({ outline, bounds }: EditedLevel): string[] {
  const strays = findThings(outline, (thing) => !overlap(thing, bounds));
  const others = strays.filter(({ list }) => list !== 'spawn').length;
  const hasLadder = [...outline.shapes, ...(outline.zones ?? [])].some(({ tag }) => tag === 'ladder');
  return [
    ...(hasLadder && !outline.settings?.abilities?.includes('ladder') ? ['Ladders need the ladder ability.'] : []),
    ...(outline.entities?.some(({ type }) => type === 'goal') ? [] : ['There is no goal.']),
    ...(strays.length > others ? ['The spawn is outside the level.'] : []),
    ...(others > 0 ? [`${others} ${others === 1 ? 'thing is' : 'things are'} outside the level.`] : []),
  ];
}
