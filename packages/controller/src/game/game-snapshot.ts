import type { AnyStateNode } from 'xstate';
import type { CharacterCore } from '../character/character-core.js';
import { readCharacter, type SavedCharacter, writeCharacter } from '../character/character-snapshot.js';
import { leavesOf, readLeaves, stateValueOf } from '../chart/states.js';
import {
  checkChoice,
  checkEach,
  checkFormat,
  checkInteger,
  checkObject,
  type Fields,
  refuse,
  within,
} from '../checks/check.js';
import { clone, copyJson } from '../checks/json.js';
import { checkEntity } from '../level/check-parts.js';
import { blueprintFor } from '../rules/blueprint.js';
import { FORMAT_VERSION, LAST_TICK, readFields, Writer } from '../stored/fields.js';
import { entriesOf, tableOf } from '../stored/table.js';
import type { Saved } from '../world/world.js';
import type { WorldCore } from '../world/world-core.js';
import { readWorld, type SavedWorld, writeWorld } from '../world/world-snapshot.js';
import { type GameContext, gameFields } from './chart.js';
import type { Children } from './children.js';
import type { SavedEntities } from './entities.js';
import { idOf, type SavedEntity } from './entity.js';
import { presentGame } from './former-reading.js';
import type { GameData, GameSnapshot } from './game.js';
import { characterOf, type Kind, startOf } from './kind.js';
import { readWhereabouts, type Whereabouts, writeWhereabouts } from './whereabouts.js';

/** Entities that are as the level starts them are left out, so a level of many coins still saves quickly. */
export interface SavedGame extends Saved<'game'> {
  readonly world: SavedWorld;
  readonly player: SavedCharacter;
  readonly others: readonly SavedCharacter[];
  readonly state: string;
  readonly context: GameContext;
  readonly nextSerial: number;
  readonly entities: SavedEntities;
  /** Undefined in a lone level. */
  readonly rooms: Whereabouts | undefined;
}

/** The game that a snapshot is of. */
export interface Subject {
  readonly world: WorldCore;
  readonly players: readonly CharacterCore[];
  readonly children: Children;
  readonly rules: { readonly data?: GameData };
}

export const pathOf = (leaf: AnyStateNode): string => leaf.path.join('.');

export function writeEntity(serial: number, saved: SavedEntity, { children }: Subject, newest?: number) {
  const { entity, value, context, character, platform, room } = saved;
  return {
    serial,
    ...(serial <= children.atlas.entityCount ? {} : { entity: clone(entity) }),
    states: leavesOf(children.kinds.get(entity.type)!.machine.root, value).map(pathOf),
    context: copyJson(`${idOf(entity, serial)}.context`, context),
    ...(character && { character: writeCharacter(character, newest) }),
    platform,
    ...(room !== undefined && { room }),
  };
}

/** Fields that came after version `newest` are left out. */
export function writeGame(saved: SavedGame, game: Subject, newest?: number): GameSnapshot {
  const writer = new Writer(newest);
  const changes = entriesOf(saved.entities);
  const data = {
    world: writeWorld(saved.world, newest),
    player: writeCharacter(saved.player, newest),
    ...(saved.others.length > 0 && { others: saved.others.map((other) => writeCharacter(other, newest)) }),
    state: saved.state,
    context: writer.write(saved.context, gameFields),
    nextSerial: saved.nextSerial,
    entities: changes.flatMap(([serial, entity]) => (entity ? [writeEntity(serial, entity, game, newest)] : [])),
    removed: changes.flatMap(([serial, entity]) => (entity ? [] : [serial])),
    ...(saved.rooms && { rooms: writeWhereabouts(saved.rooms) }),
  };
  if (saved.rooms) writer.version = 2;
  return { format: 'surefoot-game', version: Math.max(writer.version, data.player.version), ...data };
}

/** A kind of the user's declares no fields, so each must keep the type that it starts with, or be null. */
export function readContext(field: string, stored: unknown, kind: Kind, start: Fields, isSpawned: boolean): Fields {
  if (kind.stored) return readFields(field, stored, kind.stored);
  const context = checkObject(field, copyJson(field, stored));
  for (const [key, first] of Object.entries(start)) {
    // A spawned entity's strings and booleans are free to become something else.
    const isFixed = isSpawned ? typeof first === 'number' : typeof first !== 'object' && first !== undefined;
    if (isFixed && context[key] !== null && typeof context[key] !== typeof first)
      refuse(`${field}.${key}`, context[key], `a ${typeof first}`);
  }
  return context;
}

function readEntity(field: string, value: unknown, game: Subject, nextSerial: number): [number, SavedEntity] {
  const { kinds, entities, atlas } = game.children;
  const data = checkObject(field, value);
  const serial = checkInteger(`${field}.serial`, data.serial, 1, nextSerial - 1);
  const placed = game.children.placed(serial);
  if (!placed && data.entity === undefined)
    refuse(`${field}.serial`, serial, "one of this game's entities. Is a kind missing from `entities`?");
  const entity = placed ?? checkEntity(`${field}.entity`, data.entity);
  const kind = kinds.get(checkChoice(`${field}.entity.type`, entity.type, [...kinds.keys()]))!;
  const { root } = kind.machine;
  const start =
    (entities.original.get(serial)?.context as Fields) ??
    within(field, () => startOf(kind, entity, idOf(entity, serial)));
  const own = within(field, () => characterOf(kind, entity));
  const saved = {
    entity,
    value: stateValueOf(root, readLeaves(`${field}.states`, data.states, root, pathOf)),
    context: readContext(`${field}.context`, data.context, kind, start, !placed),
    character: own && readCharacter(`${field}.character`, data.character, blueprintFor(own.abilities), [game.world]),
    platform: checkInteger(`${field}.platform`, data.platform, 0),
    room: atlas.joined && !placed ? checkInteger(`${field}.room`, data.room, 0, atlas.rooms.length - 1) : undefined,
  };
  return [serial, saved];
}

/** Checks a snapshot whole, and returns it in the form that `load` takes. */
export function readGame(field: string, value: unknown, game: Subject): SavedGame {
  const data: Fields = presentGame(checkFormat(field, value, 'surefoot-game', FORMAT_VERSION), game.world);
  const world = readWorld(`${field}.world`, data.world, game.world);
  const { atlas } = game.children;
  const nextSerial = checkInteger(`${field}.nextSerial`, data.nextSerial, atlas.entityCount + 1, LAST_TICK);
  const gone = (name: string, serial: unknown) => [checkInteger(name, serial, 1, nextSerial - 1), null] as const;
  const context = readFields(`${field}.context`, data.context, gameFields);
  const { players } = game;
  const readPlayer = (name: string, stored: unknown) =>
    readCharacter(name, stored, players[0]!.blueprint, [game.world]);
  const others = checkEach(`${field}.others`, data.others ?? [], readPlayer);
  for (const { length } of [others, context.others])
    if (length !== players.length - 1)
      refuse(`the number of players in ${field}`, length + 1, `this game's ${players.length}`);
  return {
    saved: 'game',
    world,
    player: readPlayer(`${field}.player`, data.player),
    others,
    state: checkChoice(`${field}.state`, data.state, ['playing', 'dying', 'finished']),
    // A field that the game has gained since the snapshot was made has its starting value.
    context: { ...context, data: Object.freeze({ ...game.rules.data, ...context.data }) },
    nextSerial,
    entities: tableOf([
      ...checkEach(`${field}.entities`, data.entities, (name, item) => readEntity(name, item, game, nextSerial)),
      ...checkEach(`${field}.removed`, data.removed, gone),
    ]),
    rooms: atlas.joined ? readWhereabouts(`${field}.rooms`, data.rooms, atlas, players.length) : undefined,
  };
}
