import { type Ability, presets, presetTileSizes, SurefootError, scaleTuning } from '@surefoot/controller';
import * as builtIn from '@surefoot/controller/abilities';
import type { GameOptions } from '@surefoot/controller/game';
import type { LevelDocument, LevelSettings } from './document.js';
import { door } from './kinds/door.js';
import { gem } from './kinds/gem.js';
import { key } from './kinds/key.js';
import { walker } from './kinds/walker.js';

const knownAbilities: Readonly<Record<string, Ability>> = builtIn;

function named<T>(what: string, name: string, known: Readonly<Record<string, T>>): T {
  if (Object.hasOwn(known, name)) return known[name] as T;
  throw new SurefootError(`The ${what} ${JSON.stringify(name)} is unknown. Known: ${Object.keys(known).join(', ')}.`);
}

/**
 * The options of `createGame` that play a level as its settings ask: its preset scaled to its tiles, its tuning and
 * abilities, and the kinds of entity that the shipped levels use. `changes` take the place of the level's preset and
 * abilities, and are laid over its tuning. An ability is a built-in one's name, or your own.
 */
export function gameOptionsFor(
  level: LevelDocument,
  changes: Pick<LevelSettings, 'preset' | 'tuning'> & { readonly abilities?: readonly (string | Ability)[] } = {},
): Required<Pick<GameOptions<Ability>, 'level' | 'tuning' | 'abilities' | 'entities'>> {
  const { settings = {} } = level;
  const presetName = changes.preset ?? settings.preset ?? 'snappy';
  const abilities = (changes.abilities ?? settings.abilities ?? []).map((ability) =>
    typeof ability === 'string' ? named('ability', ability, knownAbilities) : ability,
  );
  const to = settings.scale ?? level.tileSize;
  const preset = scaleTuning(named('preset', presetName, presets), {
    from: named('preset', presetName, presetTileSizes),
    to,
  });
  // Abilities' defaults are made for 16 px tiles, whatever the preset is made for.
  const defaults = scaleTuning({}, { from: 16, to, abilities });
  return {
    level,
    abilities,
    tuning: { ...defaults, ...preset, ...settings.tuning, ...changes.tuning },
    entities: [gem(), walker(), key(), door()],
  };
}
