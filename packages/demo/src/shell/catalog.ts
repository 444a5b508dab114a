import type { LevelDocument } from '@surefoot/levels';
import { shippedLevel, shippedNumbers } from '@surefoot/levels/shipped';
import { isUnlocked, type LevelGoals } from '../saves/progress.js';
import type { Save } from '../saves/save.js';
import type { Playable } from './tools/tool.js';

/** A level of the game. */
export interface CatalogLevel extends LevelGoals {
  readonly level: LevelDocument;
}

/** The levels whose numbers start with the same figure. */
export interface CatalogWorld {
  readonly number: string;
  readonly name: string;
  readonly theme: string;
  readonly levels: readonly CatalogLevel[];
}

const worldNames: Readonly<Record<string, string>> = {
  meadow: 'Clover Meadow',
  canyon: 'Ember Canyon',
  cavern: 'Glimmer Cavern',
};

/** Every level, in the order of play. The menus, the unlocking and the percentages all follow from it. */
export const catalog: readonly CatalogLevel[] = shippedNumbers.map((number) => {
  const level = shippedLevel(number);
  const gems = level.entities?.filter(({ type }) => type === 'gem').length ?? 0;
  return { number, level, gems, par: Number(level.settings?.properties?.par ?? 60) };
});

/** A world that is one map of rooms. It is open from the start, has no par, and stands outside the percentage. */
export const openWorld = {
  world: '4',
  number: '4-1',
  name: 'Sunken Spire',
  theme: 'ruins',
  rooms: 16,
  load: async (): Promise<Playable> => (await import('./sunken-spire.js')).sunkenSpire,
} as const;

/** All that can be played by its number. */
export const levelNumbers: readonly string[] = [...catalog, openWorld].map(({ number }) => number);

/** Whether a file lets the player into a level. */
export function isOpen(save: Save, number: string): boolean {
  return number === openWorld.number || isUnlocked(save, catalog, number);
}

const worldOf = ({ number }: CatalogLevel): string => number.split('-')[0] ?? number;

export const worlds: readonly CatalogWorld[] = [...new Set(catalog.map(worldOf))].map((number) => {
  const levels = catalog.filter((level) => worldOf(level) === number);
  const theme = levels[0]?.level.settings?.properties?.theme;
  const look = typeof theme === 'string' ? theme : 'meadow';
  return { number, levels, theme: look, name: worldNames[look] ?? look };
});

export function levelNumbered(number: string | null | undefined): CatalogLevel | undefined {
  return catalog.find((level) => level.number === number);
}

export function levelAfter(level: CatalogLevel): CatalogLevel | undefined {
  return catalog[catalog.indexOf(level) + 1];
}
