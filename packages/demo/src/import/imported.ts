import type { Guess, LevelDocument } from '@surefoot/levels';
import { type Mapping, mappingFileName } from '@surefoot/levels/import';
import type { LoadOptions } from '../play/session.js';
import { demoAbilities } from './abilities.js';
import { decodeImages } from './images.js';
import { isSaved, levelsOf, type Pool } from './pool.js';

/** All that the visitor has chosen. */
export interface Choice {
  readonly pool: Pool;
  /** The paths of the maps that were given together, and the one to open. */
  readonly maps: readonly string[];
  readonly path: string;
  /** Left out, it is the first level that marks a spawn. */
  readonly levelIndex?: number;
  /** The visitor's answers, which hold for all the maps and lie over their `surefoot.map.json`. */
  readonly mapping: Mapping;
}

/** A choice, read and ready to play. */
export interface Imported extends Choice {
  readonly levels: readonly LevelDocument[];
  readonly levelIndex: number;
  readonly level: LevelDocument;
  readonly options: LoadOptions;
  /** What can be corrected: the level's guesses, and the answers that have taken the place of some. */
  readonly guesses: readonly Guess[];
  readonly warnings: readonly string[];
  /** What a saved `surefoot.map.json` would hold. */
  readonly projectMapping: Mapping;
  readonly missingImages: readonly string[];
}

export const isSpawn = ({ key }: Guess): boolean => /^spawn(:|$)/.test(key);

const rank = (guess: Guess): string => (isSpawn(guess) ? '' : guess.key);

export async function importChoice(choice: Choice): Promise<Imported> {
  const { pool, path, mapping } = choice;
  const levels = await levelsOf(choice, mapping);
  const marked = levels.findIndex(({ spawnGuessed }) => !spawnGuessed);
  const levelIndex = Math.min(choice.levelIndex ?? Math.max(0, marked), levels.length - 1);
  const level = levels[levelIndex] as LevelDocument;
  const images = await decodeImages(level.art, pool, path);
  const source = (await isSaved(choice)) ? undefined : level.source;
  const answers = (source?.mapped ?? []).map((answer) => ({
    ...answer,
    reason: Object.hasOwn(mapping, answer.key) ? 'your choice' : `from ${mappingFileName}`,
  }));
  return {
    ...choice,
    levels,
    levelIndex,
    level,
    options: { images, ...demoAbilities(level) },
    // In the order of their keys, so that a row stays where it is when it is answered.
    guesses: [...answers, ...(source?.guesses ?? [])].sort((a, b) => rank(a).localeCompare(rank(b))),
    warnings: source?.warnings ?? [],
    projectMapping: { ...(await pool.mappingFor(path)), ...mapping },
    missingImages: level.art?.images.filter((_, index) => !images[index]).map((image) => image.path) ?? [],
  };
}
