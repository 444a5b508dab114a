import { checkEach, checkInteger, checkKeys, refuse } from '../checks/check.js';
import type { Atlas, NumberedRoom } from '../rooms/atlas.js';
import { LAST_TICK } from '../stored/fields.js';
import { entriesOf, type Table, tableOf } from '../stored/table.js';

/** Where the players of a world are and have been. Immutable. */
export interface Whereabouts {
  /** For each player: its room, and the room of its respawn point. */
  readonly present: readonly NumberedRoom[];
  readonly respawn: readonly NumberedRoom[];
  readonly awake: readonly NumberedRoom[];
  /** The serials of the entities that are awake although their room is not. */
  readonly strays: readonly number[];
  /** By the rooms' indexes. */
  readonly seen: Table<true>;
}

const indexesOf = (rooms: readonly NumberedRoom[]): number[] => rooms.map(({ index }) => index);

export function writeWhereabouts({ present, respawn, awake, strays, seen }: Whereabouts) {
  return {
    present: indexesOf(present),
    respawn: indexesOf(respawn),
    awake: indexesOf(awake),
    strays: [...strays],
    seen: entriesOf(seen).map(([index]) => index),
  };
}

export function readWhereabouts(field: string, value: unknown, { rooms }: Atlas, players: number): Whereabouts {
  const data = checkKeys(field, value, ['present', 'respawn', 'awake', 'strays', 'seen']);
  const read = (key: string, length?: number): NumberedRoom[] => {
    const check = (name: string, index: unknown) => rooms[checkInteger(name, index, 0, rooms.length - 1)]!;
    const list = checkEach(`${field}.${key}`, data[key], check);
    return list.length === (length ?? list.length) ? list : refuse(`${field}.${key}`, list, 'one room for each player');
  };
  return {
    present: read('present', players),
    respawn: read('respawn', players),
    awake: read('awake'),
    strays: checkEach(`${field}.strays`, data.strays, (name, serial) => checkInteger(name, serial, 1, LAST_TICK)),
    seen: tableOf(read('seen').map(({ index }) => [index, true])),
  };
}
