import * as builtIn from '@surefoot/controller/abilities';
import type { LevelDocument, LevelSettings } from '@surefoot/levels';

/** What a level may hold, by its tag, that does nothing without an ability. */
const needs = [
  { tag: 'ladder', ability: 'ladder', warning: 'Ladders need the ladder ability.' },
  { tag: 'water', ability: 'swim', warning: 'Water needs the swim ability.' },
  { tag: 'wind', ability: 'glide', warning: 'Wind needs the glide ability.' },
] as const;

/** The abilities that the level has a use for, and that the player neither starts with nor finds in it. */
export function lackingAbilities(level: Omit<LevelDocument, 'cells'>): (typeof needs)[number][] {
  const { settings, shapes, zones = [], entities = [] } = level;
  const tags = new Set([...shapes, ...zones].map(({ tag }) => tag));
  const found = entities.filter(({ type }) => type === 'powerup').map(({ properties }) => properties?.ability);
  const given = new Set([...(settings?.abilities ?? []), ...found]);
  return needs.filter(({ tag, ability }) => tags.has(tag) && !given.has(ability));
}

/**
 * The level with the abilities that it lacks. They are written into it so that the game, the editor, the check and a
 * saved file all agree.
 * @param isSaved The level is from a Surefoot file, where a list of abilities is its designer's last word.
 */
export function withNeededAbilities(level: LevelDocument, isSaved: boolean): LevelDocument {
  const listed = level.settings?.abilities;
  const more = lackingAbilities(level).map(({ ability }) => ability);
  if (more.length === 0 || (isSaved && listed)) return level;
  return { ...level, settings: { ...level.settings, abilities: [...(listed ?? []), ...more] } };
}

/** The options that play a world here: what any room lists, but for what one of its powerups gives. */
export function worldAbilities(rooms: readonly LevelDocument[]): Pick<LevelSettings, 'abilities'> {
  const powerups = rooms.flatMap(({ entities = [] }) => entities.filter(({ type }) => type === 'powerup'));
  const listed = new Set(rooms.flatMap((room) => demoAbilities(room).abilities ?? []));
  return { abilities: [...listed].filter((name) => !powerups.some(({ properties }) => properties?.ability === name)) };
}

/** The options that play a level here. It may also list abilities of its maker's own game, which the demo lacks. */
export function demoAbilities({ settings }: LevelDocument): Pick<LevelSettings, 'abilities'> {
  return { abilities: settings?.abilities?.filter((name) => Object.hasOwn(builtIn, name)) };
}
