import * as builtIn from '@surefoot/controller/abilities';
import type { LevelDocument, LevelSettings } from '@surefoot/levels';

/**
 * The level with climbing among its abilities, if it has something to climb. It is written into the level so that the
 * game, the editor, the check and a saved file all agree.
 * @param isSaved The level is from a Surefoot file, where a list of abilities is its designer's last word.
 */
export function withClimbing(level: LevelDocument, isSaved: boolean): LevelDocument {
  const { settings, shapes, zones = [] } = level;
  const listed = settings?.abilities;
  const climbs = [...shapes, ...zones].some(({ tag }) => tag === 'ladder');
  if (!climbs || listed?.includes('ladder') || (isSaved && listed)) return level;
  return { ...level, settings: { ...settings, abilities: [...(listed ?? []), 'ladder'] } };
}

/** The options that play a level here. It may also list abilities of its maker's own game, which the demo lacks. */
export function demoAbilities({ settings }: LevelDocument): Pick<LevelSettings, 'abilities'> {
  return { abilities: settings?.abilities?.filter((name) => Object.hasOwn(builtIn, name)) };
}
