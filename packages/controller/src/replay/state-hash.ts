import type { CharacterCore } from '../character/character-core.js';
import { writeCharacter } from '../character/character-snapshot.js';
import { hash, hashNumber } from '../checks/hash.js';
import { GameCore } from '../game/game-core.js';
import { writeEntity, writeGame } from '../game/game-snapshot.js';
import { Writer } from '../stored/fields.js';
import { hashTable, sizeOf, type Table } from '../stored/table.js';
import { fixtureFields } from '../world/fixture.js';
import { writeWorld } from '../world/world-snapshot.js';
import { coreOf, type Subject } from './calls.js';

/** A list with more entries than this stands in a replay's hashes as one number, which is kept up to date cheaply. */
const MOST_LISTED = 32;

const listHashes = new WeakMap<object, number>();

/** The state as JSON, in format version `newest` at most. With `digests`, long lists are left out and go there. */
export function stateOf(core: GameCore | CharacterCore, newest?: number, digests?: number[]): unknown {
  const brief = <T>(table: Table<T>, write: (key: number, value: T) => unknown): Table<T> => {
    if (!digests || sizeOf(table) <= MOST_LISTED) return table;
    digests.push(hashTable(table, (key, value) => hashNumber([key, write(key, value)])));
    return undefined;
  };
  const whole = core.world.save();
  const tiles = brief(whole.tiles, (_, shape) => shape);
  const world = {
    ...whole,
    tiles,
    boxes: brief(whole.boxes, (_, box) => box && new Writer().write(box, fixtureFields)),
  };
  if (!(core instanceof GameCore))
    return { world: writeWorld(world, newest), character: writeCharacter(core.save(), newest) };
  const saved = core.save();
  const entities = brief(saved.entities, (serial, entity) => entity && writeEntity(serial, entity, core));
  let { atRisk } = saved.context;
  if (digests && atRisk.length > MOST_LISTED) {
    if (!listHashes.has(atRisk)) listHashes.set(atRisk, hashNumber(atRisk));
    digests.push(listHashes.get(atRisk)!);
    atRisk = [];
  }
  const rooms = saved.rooms && { ...saved.rooms, seen: brief(saved.rooms.seen, () => true) };
  return writeGame({ ...saved, world, entities, rooms, context: { ...saved.context, atRisk } }, core, newest);
}

/** Eight hex digits for the whole state of a game, or of a character and its world. Equal on every engine. */
export function stateHash(subject: Subject): string {
  return hash(stateOf(coreOf(subject)));
}

/** The hash that a replay of this format version holds for a tick. From 2 on, it costs only what has changed. */
export function tickHash(core: GameCore | CharacterCore, version: number): string {
  const digests: number[] = [];
  const state = stateOf(core, version, version > 1 ? digests : undefined);
  return hash(digests.length ? [state, digests] : state);
}
