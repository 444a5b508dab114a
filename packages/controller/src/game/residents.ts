import { intersects, type Rect } from '../geometry.js';
import type { NumberedRoom } from '../rooms/atlas.js';
import { diff, get } from '../stored/table.js';
import type { Children } from './children.js';
import type { SavedEntities } from './entities.js';
import type { EntityCore, SavedEntity } from './entity.js';

/** An entity in a state with this tag goes with the players, and so stays awake. */
const CARRIED = 'carried';

const holdsMiddle = (bounds: Rect, { x, y, width, height }: Rect): boolean =>
  intersects(bounds, { x: Math.floor(x + width / 2), y: Math.floor(y + height / 2), width: 1, height: 1 });

/** Wakes the entities of the rooms that the players are in, and puts the others to sleep. */
export class Residents {
  #awake: readonly NumberedRoom[] = [];
  #strays: readonly EntityCore[] = [];
  /** For each room, the spawned entities that may be asleep in it. */
  readonly #spawned = new Map<number, Set<number>>();

  constructor(private readonly children: Children) {}

  #serialsOf(room: NumberedRoom): number[] {
    const spawned = [...(this.#spawned.get(room.index) ?? [])].sort((a, b) => a - b);
    return [...this.children.atlas.serialsOf(room), ...spawned];
  }

  #note(serial: number, saved: SavedEntity | null | undefined): void {
    if (saved?.room === undefined || !this.children.kinds.get(saved.entity.type)!.remembered) return;
    this.#spawned.set(saved.room, (this.#spawned.get(saved.room) ?? new Set<number>()).add(serial));
  }

  /** The serials of those that are awake although their room is not. */
  get strays(): number[] {
    return this.#strays.map(({ serial }) => serial);
  }

  /** One that has come into an awake room, such as a crate that is pushed there, must not vanish in full view. */
  readonly #staysUp = (entity: EntityCore): boolean =>
    entity.present &&
    (entity.hasTag(CARRIED) ||
      (entity.moves &&
        this.#awake.some(({ layer, bounds }) => layer === entity.home.layer && holdsMiddle(bounds, entity))));

  #findStrays(): void {
    this.#strays = this.children.entities.all.filter(({ home }) => !this.#awake.includes(home));
  }

  /** Wakes one entity, wherever it is. Unless it is carried, it falls asleep again at the next `keepAwake`. */
  rouse(serial: number): EntityCore | undefined {
    const entity = this.children.wake(serial);
    this.#findStrays();
    return entity;
  }

  keepAwake(rooms: readonly NumberedRoom[]): void {
    const { children } = this;
    const { entities, atlas, kinds } = children;
    const before = this.#awake;
    if (rooms === before && this.#strays.every(this.#staysUp)) return;
    this.#awake = rooms;
    for (const entity of entities.all) {
      if (!rooms.includes(entity.home) && !this.#staysUp(entity)) this.#note(entity.serial, entities.sleep(entity));
    }
    const woken = rooms.filter((each) => !before.includes(each));
    for (const room of [...before.filter((each) => !rooms.includes(each)), ...woken]) {
      // What was removed comes back too, unless it is remembered.
      for (const serial of atlas.serialsOf(room)) {
        if (!kinds.get(atlas.entity(serial)!.type)?.remembered) entities.forget(serial);
      }
    }
    for (const room of woken) {
      for (const serial of this.#serialsOf(room)) {
        // After a rollback, a serial may have gone to an entity of another room.
        if ((get(entities.save(), serial)?.room ?? room.index) === room.index) children.wake(serial);
      }
    }
    this.#findStrays();
  }

  load(saved: SavedEntities, rooms: readonly NumberedRoom[], strays: readonly number[]): void {
    const { entities, atlas } = this.children;
    const before = this.#awake;
    this.#awake = rooms;
    diff(entities.save(), saved, (serial, entity) => this.#note(serial, entity));
    const woken = rooms.filter((room) => !before.includes(room)).flatMap((room) => this.#serialsOf(room));
    const left = entities.all.filter(({ home }) => !rooms.includes(home)).map(({ serial }) => serial);
    entities.load(saved, [...left, ...woken, ...strays], (serial, entity) => {
      const home = atlas.homeOf(serial) ?? atlas.rooms[entity?.room ?? -1];
      return rooms.includes(home!) || strays.includes(serial);
    });
    this.#findStrays();
  }
}
