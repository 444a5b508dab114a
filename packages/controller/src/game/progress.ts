import { feet } from '../rules/context.js';
import { leavesOf, readLeaves, stateValueOf } from '../chart/states.js';
import { type Fields, SurefootError } from '../checks/check.js';
import { clone, sameJson } from '../checks/json.js';
import { type Point, round } from '../geometry.js';
import type { Entity } from '../level/level.js';
import { type Atlas, type NumberedRoom, type Room, shifted } from '../rooms/atlas.js';
import { LAST_TICK } from '../stored/fields.js';
import { entriesOf, tableOf } from '../stored/table.js';
import type { GameContext } from './chart.js';
import { type EntityCore, idOf, type SavedEntity } from './entity.js';
import type { Loss } from './game.js';
import { pathOf, readContext, type SavedGame, type Subject } from './game-snapshot.js';
import { characterOf, startOf } from './kind.js';
import { type KeptEntity, type KeptPlayer, type Mark, PROGRESS_VERSION, type ProgressFile } from './progress-file.js';
import type { Roaming } from './roaming.js';
import { type Standing, standingOf } from './standings.js';

/** The game that progress is taken from and put into. */
export interface Progressing extends Subject {
  readonly roaming: Roaming | undefined;
  save(): SavedGame;
  load(saved: SavedGame): void;
}

/** An id this long, such as an LDtk iid, is taken to be unique in the whole world. */
const UNIQUE_LENGTH = 32;

const keyOf = ({ level }: Room): string => level.id ?? level.name;
const inOwnPixels = <T extends Point>(thing: T, { place }: Room): T => shifted(thing, { x: -place.x, y: -place.y });
const footOf = ({ x, y, width, height }: Entity): Point => ({ x: x + width / 2, y: y + height });

function markOf(room: Room, { type, id, x, y }: Entity): Mark {
  return { room: keyOf(room), type, id: String(id ?? `@${x},${y}`) };
}

function keepEntity(serial: number, saved: SavedEntity | null, { children }: Subject): KeptEntity[] {
  const { atlas, kinds, entities } = children;
  const entity = saved?.entity ?? atlas.entity(serial)!;
  const kind = kinds.get(entity.type);
  const room = atlas.homeOf(serial) ?? atlas.rooms[saved?.room ?? 0]!;
  const first = entities.original.get(serial);
  const isFresh =
    first && saved && !saved.character && sameJson([first.value, first.context], [saved.value, saved.context]);
  if (!kind?.remembered || isFresh) return [];
  const own = atlas.homeOf(serial) && room.level.entities![serial - 1 - room.entitiesBefore];
  const start = startOf(kind, entity, idOf(entity, serial));
  const changed = Object.entries(saved?.context ?? {}).filter(([key, value]) => !sameJson(value, start[key]));
  const kept = {
    ...markOf(room, own ?? inOwnPixels(entity, room)),
    states: saved && leavesOf(kind.machine.root, saved.value).map(pathOf),
    context: Object.fromEntries(changed),
    position: saved?.character ? inOwnPixels(feet(saved.character.context), room) : null,
    spawned: own ? null : inOwnPixels(entity, room),
  };
  return [kept];
}

function keepCheckpoint(point: Point, room: Room, { start }: Atlas): KeptPlayer['checkpoint'] {
  const isThere = (own: Point): boolean => sameJson(shifted(own, room.place), point);
  const there = (room.level.entities ?? []).filter((entity) => isThere(footOf(entity)));
  const entity = there.find(({ type }) => type === 'checkpoint');
  if (!entity && room === start && isThere({ x: room.level.spawn.x, y: room.level.spawn.y })) return null;
  return (entity ?? there[0]) ? markOf(room, entity ?? there[0]!) : { room: keyOf(room), ...inOwnPixels(point, room) };
}

export function writeProgress(game: Progressing, seconds: number): ProgressFile {
  const { atlas } = game.children;
  const { context, entities, rooms } = game.save();
  const players = game.players.map(({ blueprint, disabled, modifiers }, i) => {
    const { deaths, respawnPoint } = standingOf(context, i);
    const abilities = Object.fromEntries(blueprint.abilities.map((name) => [name, !disabled.includes(name)]));
    const checkpoint = keepCheckpoint(respawnPoint, rooms?.respawn[i] ?? atlas.start, atlas);
    return { deaths, abilities, modifiers, checkpoint };
  });
  return clone({
    format: 'surefoot-progress',
    version: PROGRESS_VERSION,
    seconds,
    coins: context.coins,
    data: context.data,
    players,
    seen: (rooms ? entriesOf(rooms.seen).map(([index]) => atlas.rooms[index]!) : [atlas.start]).map(keyOf),
    entities: entriesOf(entities).flatMap(([serial, entity]) => keepEntity(serial, entity, game)),
  });
}

/** Puts a progress file into a game whose rooms may have changed, and lists what has no place there. */
export class ProgressLoader {
  readonly lost: Loss[] = [];
  readonly #rooms: ReadonlyMap<string, NumberedRoom>;
  /** The serials of the entities that a mark may mean. */
  readonly #serials = new Map<string, number[]>();

  constructor(private readonly game: Progressing) {
    const { atlas } = game.children;
    this.#rooms = new Map(atlas.rooms.toReversed().map((room) => [keyOf(room), room]));
    for (const room of atlas.rooms) {
      room.level.entities?.forEach((entity, i) => {
        const key = this.#keyOf(markOf(room, entity));
        this.#serials.set(key, [...(this.#serials.get(key) ?? []), room.entitiesBefore + i + 1]);
      });
    }
  }

  #keyOf({ room, type, id }: Mark): string {
    return JSON.stringify([id.length >= UNIQUE_LENGTH && !id.startsWith('@') ? '' : room, type, id]);
  }

  #lose(what: Loss['what'], name: string, why: string): undefined {
    this.lost.push({
      what,
      name,
      message: `The ${what === 'entity' || what === 'checkpoint' ? '' : `${what} `}${name} ${why}`,
    });
  }

  #nameOf({ room, type, id }: Mark): string {
    return `${type} ${id} in ${JSON.stringify(this.#rooms.get(room)?.name ?? room)}`;
  }

  /** Runs work that a change to the game may have made impossible. */
  #attempt(what: Loss['what'], name: string, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof SurefootError)) throw error;
      this.#lose(what, name, `no longer fits the game: ${error.message}`);
    }
  }

  #checkpoint(kept: KeptPlayer['checkpoint']): [NumberedRoom, Point] | undefined {
    if (!kept) return undefined;
    const { atlas } = this.game.children;
    const gone = 'is gone, so the player is at the start.';
    if ('id' in kept) {
      const [serial] = this.#serials.get(this.#keyOf(kept)) ?? [];
      if (!serial) return this.#lose('checkpoint', this.#nameOf(kept), gone);
      return [atlas.homeOf(serial)!, footOf(atlas.entity(serial)!)];
    }
    const room = this.#rooms.get(kept.room);
    if (!room)
      return this.#lose('checkpoint', `checkpoint at ${kept.x},${kept.y} in ${JSON.stringify(kept.room)}`, gone);
    return [room, shifted({ x: kept.x, y: kept.y }, room.place)];
  }

  #equip(index: number, { abilities, modifiers }: KeptPlayer): void {
    const player = this.game.players[index]!;
    for (const [name, on] of Object.entries(abilities)) {
      if (player.blueprint.abilities.includes(name)) player[on ? 'enable' : 'disable'](name);
      else if (on) this.#lose('ability', name, 'is no longer in the game.');
    }
    for (const [name, changes] of Object.entries(modifiers))
      this.#attempt('modifier', name, () => player.setModifier(name, changes as Fields));
  }

  /** `serial` is a new one for an entity that was spawned. */
  #place(kept: KeptEntity, serial: number, room: NumberedRoom): void {
    const { children, roaming } = this.game;
    const { entities, kinds } = children;
    const entity = kept.spawned ? shifted(kept.spawned, room.place) : children.atlas.entity(serial)!;
    const kind = children.knows(entity) && kinds.get(entity.type)!;
    if (!kind || !kind.remembered) throw new SurefootError('The game does not remember this kind.');
    const { root } = kind.machine;
    const start = startOf(kind, entity, idOf(entity, serial));
    characterOf(kind, entity);
    const value = kept.states && stateValueOf(root, readLeaves('states', kept.states, root, pathOf));
    const context = readContext('context', { ...start, ...kept.context }, kind, start, !!kept.spawned);
    if (kept.spawned) entities.add(entity, serial, room.index);
    const live: EntityCore | undefined = roaming ? roaming.residents.rouse(serial) : children.wake(serial);
    if (!live) return;
    if (value) {
      live.load({ ...live.save(), value, context });
      if (kept.position) live.character?.teleport(shifted(kept.position, room.place));
      entities.changed(live);
    }
    live.keepSolid(!!value && live.hasTag('solid'));
    if (!value) entities.remove(live);
    roaming?.residents.keepAwake(roaming.now.awake);
  }

  /** `start` is the game as it begins. */
  load(file: ProgressFile, start: SavedGame): void {
    const { game } = this;
    const { atlas } = game.children;
    const { players } = game;
    const places = players.map((_, i) => this.#checkpoint(file.players[i]?.checkpoint ?? null));
    const standings = places.map(
      (place, i): Standing => ({
        deaths: file.players[i]?.deaths ?? 0,
        respawnPoint: place?.[1] ?? start.context.respawnPoint,
        wait: 0,
      }),
    );
    const respawn = places.map((place) => place?.[0] ?? atlas.start);
    // Only one depth is played at a time, so a player whose checkpoint is at another begins beside the first.
    const leaders = respawn.map((room, i) => (room.layer === respawn[0]!.layer ? i : 0));
    const present = leaders.map((i) => respawn[i]!);
    const seen = file.seen.flatMap((key) => this.#rooms.get(key) ?? this.#lose('room', key, 'is gone.') ?? []);
    const context: GameContext = {
      ...start.context,
      ...standings[0],
      others: standings.slice(1),
      coins: file.coins,
      data: Object.freeze({ ...start.context.data, ...file.data }),
    };
    game.load({
      ...start,
      world: { ...start.world, tick: Math.min(round(file.seconds * game.world.tickRate), LAST_TICK >> 1) },
      context,
      nextSerial: start.nextSerial + file.entities.filter(({ spawned }) => spawned).length,
      rooms: start.rooms && {
        ...start.rooms,
        present,
        respawn,
        seen: tableOf([...seen, ...present].map(({ index }) => [index, true])),
      },
    });
    let nextSerial = start.nextSerial;
    for (const kept of file.entities) {
      const serial = kept.spawned ? nextSerial++ : this.#serials.get(this.#keyOf(kept))?.shift();
      const room = kept.spawned ? this.#rooms.get(kept.room) : serial && atlas.homeOf(serial);
      if (room)
        this.#attempt('entity', this.#nameOf(kept), () => this.#inLayer(room, () => this.#place(kept, serial!, room)));
      else this.#lose('entity', this.#nameOf(kept), 'is gone.');
    }
    file.players.forEach((kept, i) => {
      if (players[i]) this.#equip(i, kept);
      else this.#lose('player', String(i + 1), 'is not in this game.');
    });
    this.#inLayer(present[0]!, () => {
      players.forEach((player, i) => player.teleport(standings[leaders[i]!]!.respawnPoint));
    });
  }

  /** Bodies are put down in the terrain of their own room. */
  #inLayer({ layer }: Room, work: () => void): void {
    this.game.roaming?.world.switchTo(layer);
    work();
  }
}
