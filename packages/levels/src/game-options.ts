import { type Ability, type Entity, presets, presetTileSizes, SurefootError, scaleTuning } from '@surefoot/controller';
import * as builtIn from '@surefoot/controller/abilities';
import type { GameOptions } from '@surefoot/controller/game';
import type { LevelDocument, LevelSettings } from './document.js';
import { entitySlips } from './entity-slips.js';
import { chaser } from './kinds/chaser.js';
import { crate } from './kinds/crate.js';
import { door } from './kinds/door.js';
import { gem } from './kinds/gem.js';
import { key } from './kinds/key.js';
import { plate } from './kinds/plate.js';
import { isTeleporter, isWay, teleporter } from './kinds/teleporter.js';
import { walker } from './kinds/walker.js';
import { likelyWord } from './likely-word.js';
import { warnOnce } from './misspelt.js';
import { joinRooms } from './rooms/join.js';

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

/** The rooms with their links resolved and their faults among their warnings. One that needs neither stays itself. */
function joined(rooms: readonly LevelDocument[]): LevelDocument[] {
  if (rooms.length === 0) throw new SurefootError('The list of rooms is empty. A world needs at least one.');
  const outcome = ({ entities, source }: LevelDocument): string =>
    JSON.stringify([entities?.map(({ links }) => links), source?.warnings ?? []]);
  return joinRooms(rooms).map((room, i) => (outcome(room) === outcome(rooms[i]!) ? rooms[i]! : room));
}

/**
 * The options of `createGame` that play a level as its settings ask: its preset scaled to its tiles, its tuning and
 * abilities, and the kinds of entity that the shipped levels use. `changes` take the place of the level's preset and
 * abilities, and are laid over its tuning. An ability is a built-in one's name, or your own. One that only a
 * powerup names is added, switched off. A list of levels is played as one world, with the settings of the first
 * that has a spawn.
 */
export function gameOptionsFor(
  levels: LevelDocument | readonly LevelDocument[],
  changes: Pick<LevelSettings, 'preset' | 'tuning'> & { readonly abilities?: readonly (string | Ability)[] } = {},
): Required<Pick<GameOptions<Ability>, 'level' | 'tuning' | 'abilities' | 'entities'>> &
  Pick<GameOptions<Ability>, 'disabled' | 'rooms'> {
  const rooms = Array.isArray(levels) ? joined(levels) : undefined;
  const level = rooms ? (rooms.find(({ spawnGuessed }) => !spawnGuessed) ?? rooms[0]!) : (levels as LevelDocument);
  entitySlips(rooms ?? [level]).forEach(warnOnce);
  const placed = (rooms ?? [level]).flatMap(({ entities = [] }) => entities);
  const ways = new Set(placed.filter((entity) => isTeleporter(entity.type) && isWay(entity)).map(({ type }) => type));
  const { settings = {} } = level;
  const presetName = changes.preset ?? settings.preset ?? 'snappy';
  const held = (changes.abilities ?? settings.abilities ?? []).map((ability) =>
    typeof ability === 'string' ? named('ability', ability, knownAbilities) : ability,
  );
  const toFind = abilitiesToFind(placed, held);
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
    ...(rooms && { rooms }),
    abilities,
    ...(toFind.length > 0 && { disabled: toFind.map(({ name }) => name) }),
    tuning: { ...defaults, ...preset, ...settings.tuning, ...changes.tuning },
    entities: [
      gem(),
      walker(),
      key(),
      door(),
      chaser(),
      crate(),
      plate(),
      ...[...ways].map((type) => teleporter(type)),
    ],
  };
}
