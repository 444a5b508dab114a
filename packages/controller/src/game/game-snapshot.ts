import type { AnyStateNode, StateValue } from 'xstate';
import { blueprintFor } from '../character/blueprint.js';
import { readCharacter, type SavedCharacter, writeCharacter } from '../character/character-snapshot.js';
import { allLeaves, leavesOf, stateValueOf } from '../chart/states.js';
import {
  checkChoice,
  checkFormat,
  checkInteger,
  checkList,
  checkNumber,
  checkObject,
  checkPoint,
  checkString,
  refuse,
} from '../checks/check.js';
import { hash } from '../checks/hash.js';
import { clone, copyJson } from '../checks/json.js';
import { checkEntity } from '../level/check-parts.js';
import type { Saved } from '../world/world.js';
import type { SavedWorld } from '../world/world-core.js';
import { readWorld } from '../world/world-snapshot.js';
import type { GameContext } from './chart.js';
import { idOf, type SavedChild } from './child.js';
import { characterOf } from './entity.js';
import type { GameSnapshot } from './game.js';
import type { GameCore } from './game-core.js';

const VERSION = 1;

/** Children that are as the level starts them are left out, so a level of many coins still saves quickly. */
export interface SavedGame extends Saved<'game'> {
  readonly world: SavedWorld;
  readonly player: SavedCharacter;
  readonly state: string;
  readonly context: GameContext;
  readonly nextSerial: number;
  readonly children: readonly SavedChild[];
  /** The serials of the level's own entities that are gone. */
  readonly removed: readonly number[];
}

const pathOf = (leaf: AnyStateNode): string => leaf.path.join('.');

function writeChild(game: GameCore, { serial, entity, value, context, character, platform }: SavedChild): object {
  return {
    serial,
    ...(game.original.has(serial) ? {} : { entity: clone(entity) }),
    states: leavesOf(game.family.kinds.get(entity.type)!.machine.root, value).map(pathOf),
    context: copyJson(`${idOf(entity, serial)}.context`, context),
    ...(character && { character: writeCharacter(character) }),
    platform,
  };
}

export function writeGame(game: GameCore): GameSnapshot {
  const { player, state, context, nextSerial, children, removed } = game.save();
  const entities = children.flatMap((child) => {
    const data = writeChild(game, child);
    const first = game.original.get(child.serial);
    // One that has come back to how it began must give the same snapshot as one that never changed.
    const same =
      first &&
      !child.character &&
      hash(first.value) === hash(child.value) &&
      hash(writeChild(game, first)) === hash(data);
    return same ? [] : [data];
  });
  const data = {
    format: 'surefoot-game',
    version: VERSION,
    world: game.world.snapshot(),
    player: writeCharacter(player),
    state,
    context: clone(context),
    nextSerial,
    entities,
    removed: [...removed],
  } as const;
  return data;
}

function readChild(field: string, value: unknown, game: GameCore, nextSerial: number): SavedChild {
  const data = checkObject(field, value);
  const serial = checkInteger(`${field}.serial`, data.serial, 1, nextSerial - 1);
  const first = game.original.get(serial);
  if (!first && data.entity === undefined)
    refuse(`${field}.serial`, serial, "one of this game's entities. Is a kind missing from `entities`?");
  const entity = first?.entity ?? checkEntity(`${field}.entity`, data.entity);
  const { kinds } = game.family;
  const kind = kinds.get(checkChoice(`${field}.entity.type`, entity.type, [...kinds.keys()]))!;
  const known = allLeaves(kind.machine.root);
  const paths = known.map(pathOf);
  const states = checkList(`${field}.states`, data.states);
  const leaves = states.map((path, i) => known[paths.indexOf(checkChoice(`${field}.states[${i}]`, path, paths))]!);
  const stateValue: StateValue =
    stateValueOf(kind.machine.root, leaves) ??
    refuse(`${field}.states`, states.join(', '), 'one innermost state for each region');
  const context = checkObject(`${field}.context`, copyJson(`${field}.context`, data.context));
  for (const [key, start] of Object.entries(first?.context ?? {})) {
    if (
      typeof start !== 'object' &&
      start !== undefined &&
      context[key] !== null &&
      typeof context[key] !== typeof start
    ) {
      refuse(`${field}.context.${key}`, context[key], `a ${typeof start}`);
    }
  }
  const own = characterOf(kind, entity);
  const character =
    own && readCharacter(`${field}.character`, data.character, blueprintFor(own.abilities), [game.world]);
  return {
    serial,
    entity,
    value: stateValue,
    context,
    character,
    platform: checkInteger(`${field}.platform`, data.platform, 0),
  };
}

function readContext(field: string, value: unknown): GameContext {
  const data = checkObject(field, value);
  const amount = (name: string, given: unknown): number =>
    checkNumber(name, given, -Number.MAX_VALUE, Number.MAX_VALUE);
  return {
    coins: amount(`${field}.coins`, data.coins),
    deaths: checkInteger(`${field}.deaths`, data.deaths, 0),
    respawnPoint: checkPoint(`${field}.respawnPoint`, data.respawnPoint),
    atRisk: checkList(`${field}.atRisk`, data.atRisk).map((item, i) => {
      const name = `${field}.atRisk[${i}]`;
      const coin = checkObject(name, item);
      return { id: checkString(`${name}.id`, coin.id), value: amount(`${name}.value`, coin.value) };
    }),
    wait: checkInteger(`${field}.wait`, data.wait, 0),
    finishedAt: checkInteger(`${field}.finishedAt`, data.finishedAt, -1),
  };
}

/** Checks a snapshot whole, and returns it in the form that `load` takes. */
export function readGame(field: string, value: unknown, game: GameCore): SavedGame {
  const data = checkFormat(field, value, 'surefoot-game', VERSION);
  const world = readWorld(`${field}.world`, data.world, game.world);
  const nextSerial = checkInteger(`${field}.nextSerial`, data.nextSerial, (game.level.entities?.length ?? 0) + 1);
  return {
    saved: 'game',
    world,
    player: readCharacter(`${field}.player`, data.player, game.player.env.blueprint, [game.world]),
    state: checkChoice(`${field}.state`, data.state, ['playing', 'dying', 'finished']),
    context: readContext(`${field}.context`, data.context),
    nextSerial,
    children: checkList(`${field}.entities`, data.entities).map((item, i) =>
      readChild(`${field}.entities[${i}]`, item, game, nextSerial),
    ),
    removed: checkList(`${field}.removed`, data.removed).map((serial, i) =>
      checkInteger(`${field}.removed[${i}]`, serial, 1, nextSerial - 1),
    ),
  };
}
