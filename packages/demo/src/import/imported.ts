import type { Guess, LevelDocument } from '@surefoot/levels';
import { type Mapping, mappingFileName } from '@surefoot/levels/import';
import type { LoadOptions } from '../play/setup.js';
import { demoAbilities, worldAbilities } from './abilities.js';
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

/** The options that play a level together with the other rooms of its world, if it has any. */
async function optionsFor(
  level: LevelDocument,
  levels: readonly LevelDocument[],
  { pool, path }: Choice,
): Promise<LoadOptions> {
  const decoded = new Map<string, Promise<ImageData | undefined>>();
  const imagesOf = ({ art }: LevelDocument) => decodeImages(art, pool, path, decoded);
  const images = await imagesOf(level);
  const rooms = levels.filter(({ place, world }) => place && level.place && world === level.world);
  if (rooms.length < 2) return { images, ...demoAbilities(level) };
  const roomImages = new Map(await Promise.all(rooms.map(async (room) => [room.name, await imagesOf(room)] as const)));
  return { images, rooms, roomImages, ...worldAbilities(rooms) };
}

export async function importChoice(choice: Choice): Promise<Imported> {
  const { pool, path, mapping } = choice;
  const levels = await levelsOf(choice, mapping);
  const marked = levels.findIndex(({ spawnGuessed }) => !spawnGuessed);
  const levelIndex = Math.min(choice.levelIndex ?? Math.max(0, marked), levels.length - 1);
  const level = levels[levelIndex] as LevelDocument;
  const options = await optionsFor(level, levels, choice);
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
    options,
    // In the order of their keys, so that a row stays where it is when it is answered.
    guesses: [...answers, ...(source?.guesses ?? [])].sort((a, b) => rank(a).localeCompare(rank(b))),
    warnings: source?.warnings ?? [],
    projectMapping: { ...(await pool.mappingFor(path)), ...mapping },
    missingImages: level.art?.images.filter((_, index) => !options.images?.[index]).map((image) => image.path) ?? [],
  };
}
