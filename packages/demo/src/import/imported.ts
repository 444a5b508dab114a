import type { Guess, LevelDocument } from '@surefoot/levels';
import type { Mapping } from '@surefoot/levels/import';
import type { LoadOptions } from '../play/session.js';
import { demoAbilities } from './abilities.js';
import { decodeImages } from './images.js';
import { levelsOf, type Pool } from './pool.js';

/** All that the visitor has chosen. */
export interface Choice {
  readonly pool: Pool;
  /** The paths of the maps that were given together, and the one to open. */
  readonly maps: readonly string[];
  readonly path: string;
  /** Left out, it is the first level that marks a spawn. */
  readonly levelIndex?: number;
  readonly mapping: Mapping;
}

/** A choice, read and ready to play. */
export interface Imported extends Choice {
  readonly levels: readonly LevelDocument[];
  readonly levelIndex: number;
  readonly level: LevelDocument;
  readonly options: LoadOptions;
  /** The level's guesses, and the visitor's own answers in the place of those that they overrode. */
  readonly guesses: readonly Guess[];
  readonly missingImages: readonly string[];
}

export async function importChoice(choice: Choice): Promise<Imported> {
  const { pool, path, mapping } = choice;
  const levels = await levelsOf(choice, mapping);
  const marked = levels.findIndex(({ source }) => source?.guesses.some(({ role }) => role === 'spawn'));
  const levelIndex = Math.min(choice.levelIndex ?? Math.max(0, marked), levels.length - 1);
  const level = levels[levelIndex] as LevelDocument;
  const images = await decodeImages(level.art, pool, path);
  const answers = Object.entries(mapping).map(([key, role]) => ({ key, role, reason: 'your choice' }));
  return {
    ...choice,
    levels,
    levelIndex,
    level,
    options: { images, ...demoAbilities(level) },
    guesses: [...answers, ...(level.source?.guesses ?? [])],
    missingImages: level.art?.images.filter((_, index) => !images[index]).map((image) => image.path) ?? [],
  };
}
