import { checkEach, checkInteger, checkPoint, checkRect, checkString, refuse, within } from '../checks/check.js';
import { type Point, type Rect, round } from '../geometry.js';
import { checkLevel } from '../level/check-level.js';
import type { Entity, Level, Link } from '../level/level.js';
import { LAST_TICK } from '../stored/fields.js';

/** A level as a part of a game. */
export interface Room {
  readonly name: string;
  /** As it was given, in its own pixels. */
  readonly level: Level;
  /** What to add to its own pixels to get the game's. */
  readonly place: Point;
  /** Its box in the game's pixels. */
  readonly bounds: Rect;
  /** Rooms with the same number are one terrain. Other rooms never touch them. */
  readonly layer: number;
}

/** Cells and entities are numbered through all the rooms, in order. */
export interface NumberedRoom extends Room {
  readonly index: number;
  /** How many of each the rooms before it have. */
  readonly cellsBefore: number;
  readonly entitiesBefore: number;
}

/** What an entity refers to, with its box in the game's pixels. */
export interface Destination extends Link, Rect {
  readonly room: string;
  /** The type of the entity there. Undefined for a platform or zone. */
  readonly type: string | undefined;
}

export const shifted = <T extends Point>(thing: T, { x, y }: Point): T =>
  x === 0 && y === 0 ? thing : { ...thing, x: thing.x + x, y: thing.y + y };

export const gridBox = ({ origin, columns, rows, tileSize }: Level): Rect => ({
  x: origin.x,
  y: origin.y,
  width: columns * tileSize,
  height: rows * tileSize,
});

export const inRoom = <T>({ name }: { readonly name: string }, work: () => T): T =>
  within(`the room ${JSON.stringify(name)}`, work);

function checkRoom(field: string, value: unknown): Level {
  const name = checkString(`${field}.name`, (value as Level | undefined)?.name);
  return inRoom({ name }, () => {
    const level = checkLevel(field, value);
    if (level.place) checkPoint(`${field}.place`, level.place);
    if (level.bounds) checkRect(`${field}.bounds`, level.bounds);
    return level;
  });
}

/** A game's rooms: where they lie, and whose each cell and entity is. A lone level is one room that is not moved. */
export class Atlas {
  readonly rooms: NumberedRoom[] = [];
  readonly start: NumberedRoom;
  /** False for a lone level. */
  readonly joined: boolean;
  readonly cellCount: number = 0;
  readonly entityCount: number = 0;
  readonly #byName = new Map<string, NumberedRoom>();

  constructor(start: Level, levels?: readonly Level[]) {
    this.joined = !!levels;
    const layers = new Map<unknown, number>();
    for (const level of levels ? checkEach('rooms', levels, checkRoom) : [start]) {
      const index = this.rooms.length;
      const { x = 0, y = 0 } = (levels && level.place) ?? {};
      const place = { x: round(x), y: round(y) };
      const own = (levels && level.bounds) ?? gridBox(level);
      const box = { x: round(own.x), y: round(own.y), width: round(own.width), height: round(own.height) };
      // A room with no place touches no other.
      const key = level.place ? JSON.stringify([level.world, level.depth ?? 0]) : index;
      if (!layers.has(key)) layers.set(key, layers.size);
      const numbers = { index, layer: layers.get(key)!, cellsBefore: this.cellCount, entitiesBefore: this.entityCount };
      const room = { name: level.name, level, place, bounds: shifted(box, place), ...numbers };
      this.rooms.push(room);
      if (!this.#byName.has(room.name)) this.#byName.set(room.name, room);
      this.cellCount += level.cells.length;
      this.entityCount += level.entities?.length ?? 0;
    }
    checkInteger('the number of cells in all the rooms', this.cellCount, 0, LAST_TICK);
    const isLike = ({ level }: Room): boolean =>
      level.name === start?.name && JSON.stringify(level.place) === JSON.stringify(start.place);
    this.start =
      this.rooms.find(({ level }) => level === start) ??
      this.rooms.find(isLike) ??
      refuse('level', start?.name, 'one of `rooms`: the room to start in');
  }

  named(name: string): NumberedRoom | undefined {
    return this.#byName.get(name);
  }

  /** The room that has the cell or the entity with this number, counted from 0. */
  owner(count: 'cellsBefore' | 'entitiesBefore', number: number): NumberedRoom {
    let [low, high] = [0, this.rooms.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.rooms[middle]![count] <= number) low = middle;
      else high = middle - 1;
    }
    return this.rooms[low]!;
  }

  /** The room of one of the levels' own entities. Serials count from 1. */
  homeOf(serial: number): NumberedRoom | undefined {
    return serial > this.entityCount ? undefined : this.owner('entitiesBefore', serial - 1);
  }

  serialsOf({ level, entitiesBefore }: NumberedRoom): number[] {
    return (level.entities ?? []).map((_, i) => entitiesBefore + i + 1);
  }

  /** One of the levels' own entities, in the game's pixels. */
  entity(serial: number): Entity | undefined {
    const room = this.homeOf(serial);
    return room && shifted(room.level.entities![serial - 1 - room.entitiesBefore]!, room.place);
  }

  /** Links that lead nowhere are left out. */
  destinations({ links = [] }: Entity, home: Room): Destination[] {
    return links.flatMap(({ property, id, room: name }) => {
      const room = name === undefined ? home : this.named(name);
      const { entities = [], platforms = [], zones = [] } = room?.level ?? {};
      const found = [...entities, ...platforms, ...zones].find((thing) => String(thing.id) === String(id));
      if (!room || !found) return [];
      const { x, y, width, height } = shifted(found, room.place);
      return [{ property, id, room: room.name, type: (found as Partial<Entity>).type, x, y, width, height }];
    });
  }
}
