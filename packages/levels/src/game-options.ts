import { type Ability, type Entity, presets, presetTileSizes, SurefootError, scaleTuning } from '@surefoot/controller';
import * as builtIn from '@surefoot/controller/abilities';
import type { GameOptions } from '@surefoot/controller/game';
import type { LevelDocument, LevelSettings } from './document.js';
import { chaser } from './kinds/chaser.js';
import { door } from './kinds/door.js';
import { gem } from './kinds/gem.js';
import { key } from './kinds/key.js';
import { walker } from './kinds/walker.js';
import { likelyWord } from './likely-word.js';

const knownAbilities: Readonly<Record<string, Ability>> = builtIn;

function named<T>(what: string, name: string, known: Readonly<Record<string, T>>): T {
  if (Object.hasOwn(known, name)) return known[name] as T;
  throw new SurefootError(`The ${what} ${JSON.stringify(name)} is unknown. Known: ${Object.keys(known).join(', ')}.`);
}

/** The built-in abilities that powerups give, besides those in `held`. Any other name is the game's own affair. */
function abilitiesToFind(entities: readonly Entity[], held: readonly Ability[]): Ability[] {
  const names = entities.flatMap(({ type, properties }) => (type === 'powerup' ? [properties?.ability] : []));
  return [...new Set(names)].flatMap((name) => {
    if (typeof name !== 'string' || held.some((ability) => ability.name === name)) return [];
    const meant = likelyWord(name, Object.keys(knownAbilities));
    if (meant && meant !== name)
      throw new SurefootError(`A powerup's ability ${JSON.stringify(name)} is unknown. Did you mean "${meant}"?`);
    return meant ? [knownAbilities[meant] as Ability] : [];
  });
}

/**
 * The options of `createGame` that play a level as its settings ask: its preset scaled to its tiles, its tuning and
 * abilities, and the kinds of entity that the shipped levels use. `changes` take the place of the level's preset and
 * abilities, and are laid over its tuning. An ability is a built-in one's name, or your own. One that only a
 * powerup names is added, switched off.
 */
export function gameOptionsFor(
  level: LevelDocument,
  changes: Pick<LevelSettings, 'preset' | 'tuning'> & { readonly abilities?: readonly (string | Ability)[] } = {},
): Required<Pick<GameOptions<Ability>, 'level' | 'tuning' | 'abilities' | 'entities'>> &
  Pick<GameOptions<Ability>, 'disabled'> {
  const { settings = {} } = level;
  const presetName = changes.preset ?? settings.preset ?? 'snappy';
  const held = (changes.abilities ?? settings.abilities ?? []).map((ability) =>
    typeof ability === 'string' ? named('ability', ability, knownAbilities) : ability,
  );
  const toFind = abilitiesToFind(level.entities ?? [], held);
  const abilities = [...held, ...toFind];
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
    ...(toFind.length > 0 && { disabled: toFind.map(({ name }) => name) }),
    tuning: { ...defaults, ...preset, ...settings.tuning, ...changes.tuning },
    entities: [gem(), walker(), key(), door(), chaser()],
  };
}
