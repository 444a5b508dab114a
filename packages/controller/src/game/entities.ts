import { sameJson } from '../checks/json.js';
import { intersects, type Rect } from '../geometry.js';
import type { Entity } from '../level/level.js';
import { diff, get, put, type Table } from '../stored/table.js';
import { BoxIndex } from '../world/box-index.js';
import type { EntityCore, SavedEntity } from './entity.js';

/** The entities that differ from how the level starts them, by serial. Null is one of the level's own that is gone. */
export type SavedEntities = Table<SavedEntity | null>;

/** How entities come to life and leave it. */
export interface Maker {
  /** One of the level's own, if the game knows its type. */
  placed(serial: number): Entity | undefined;
  /** `room` is the index of the room of one that is spawned. */
  make(entity: Entity, serial: number, room?: number): EntityCore;
  unmake(entity: EntityCore): void;
}

const bySerial = (a: EntityCore, b: EntityCore): number => a.serial - b.serial;

const isSame = (now: SavedEntity, first: SavedEntity | undefined): boolean =>
  !!first &&
  !now.character &&
  now.platform === first.platform &&
  sameJson(now.value, first.value) &&
  sameJson(now.context, first.context);

/** A game's entities: by id, by place, and as they differ from the level's. Each call costs only what it touches. */
export class Entities {
  readonly byId = new Map<string, EntityCore>();
  /** The level's own as they start, by serial. In a world, only those that are awake. */
  readonly original = new Map<number, SavedEntity>();
  readonly #bySerial = new Map<number, EntityCore>();
  /** One for all, under '', and one for each tag that has been asked for. */
  readonly #indexes = new Map([['', new BoxIndex<EntityCore>()]]);
  /** The serials of those that may have changed since `#saved` was made. */
  readonly #dirty = new Set<number>();
  /** Those that may have moved or changed their tags since they were filed. */
  readonly #unfiled = new Set<EntityCore>();
  readonly #moving = new Set<EntityCore>();
  readonly #maker: Maker;
  #saved: SavedEntities = undefined;
  #all: readonly EntityCore[] | undefined;
  #movers: readonly EntityCore[] | undefined;

  constructor(maker: Maker) {
    this.#maker = maker;
  }

  /** Oldest first. Both lists are replaced, never changed, so they can be walked while entities come and go. */
  get all(): readonly EntityCore[] {
    return (this.#all ??= [...this.byId.values()].sort(bySerial));
  }

  get movers(): readonly EntityCore[] {
    return (this.#movers ??= [...this.#moving].sort(bySerial));
  }

  add(entity: Entity, serial: number, room?: number): EntityCore {
    const made = this.#maker.make(entity, serial, room);
    this.byId.set(made.id, made);
    this.#bySerial.set(serial, made);
    this.#all = undefined;
    if (made.moves && this.#moving.add(made)) this.#movers = undefined;
    this.changed(made);
    made.actor.start();
    return made;
  }

  remove(entity: EntityCore): void {
    this.byId.delete(entity.id);
    this.#bySerial.delete(entity.serial);
    this.#all = undefined;
    if (this.#moving.delete(entity)) this.#movers = undefined;
    this.#maker.unmake(entity);
    this.#dirty.add(entity.serial);
    this.#unfiled.delete(entity);
    for (const index of this.#indexes.values()) index.delete(entity);
  }

  changed(entity: EntityCore): void {
    this.#dirty.add(entity.serial);
    this.#unfiled.add(entity);
  }

  #file(entity: EntityCore, index: BoxIndex<EntityCore>, tag: string): void {
    const { x, y, width, height } = entity;
    if (tag && !entity.hasTag(tag)) index.delete(entity);
    else index.cover(entity, Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height));
  }

  /** Those that overlap a box, oldest first. */
  near(box: Rect, tag = ''): EntityCore[] {
    const indexes = this.#indexes;
    if (!indexes.has(tag)) {
      indexes.set(tag, new BoxIndex());
      for (const entity of this.all) this.#file(entity, indexes.get(tag)!, tag);
    }
    if (this.#unfiled.size !== 0) {
      for (const [key, index] of indexes) for (const entity of this.#unfiled) this.#file(entity, index, key);
      this.#unfiled.clear();
    }
    const index = indexes.get(tag)!;
    const count = index.search(box.x - 1, box.y - 1, box.x + box.width + 1, box.y + box.height + 1);
    if (count === 0) return [];
    return index.found
      .slice(0, count)
      .filter((entity) => intersects(entity, box))
      .sort(bySerial);
  }

  save(): SavedEntities {
    if (this.#dirty.size === 0) return this.#saved;
    for (const serial of this.#dirty) {
      const now = this.#bySerial.get(serial)?.save();
      const first = this.original.get(serial);
      // One that has come back to how it began must give the same snapshot as one that never changed.
      this.#saved = put(this.#saved, serial, now ? (isSame(now, first) ? undefined : now) : first && null);
    }
    this.#dirty.clear();
    return this.#saved;
  }

  /** Makes one as it was saved or, with undefined, as its level starts it. Null, or not `awake`, takes it away. */
  #become(serial: number, saved: SavedEntity | null | undefined, awake: boolean): EntityCore | undefined {
    const wanted = saved === undefined ? this.original.get(serial) : saved;
    const entity = awake && wanted !== null ? (wanted?.entity ?? this.#maker.placed(serial)) : undefined;
    let live = this.#bySerial.get(serial);
    if (live && !(entity && sameJson(live.entity, entity) && (wanted?.room ?? live.home.index) === live.home.index)) {
      this.remove(live);
      live = undefined;
    }
    if (!awake) this.original.delete(serial);
    if (!entity) return undefined;
    if (!live) {
      live = this.add(entity, serial, wanted?.room);
      if (!this.original.has(serial) && this.#maker.placed(serial)) this.original.set(serial, live.save());
    }
    if (wanted) live.load(wanted);
    this.changed(live);
    return live;
  }

  /** Brings one back from its sleep, unless it is gone for good. */
  wake(serial: number): EntityCore | undefined {
    const entity = this.#bySerial.get(serial) ?? this.#become(serial, get(this.save(), serial), true);
    entity?.keepSolid();
    return entity;
  }

  /** Takes one out of the game, and returns what is kept of it. */
  sleep(entity: EntityCore): SavedEntity | undefined {
    const { serial, kind } = entity;
    entity.keepSolid(false);
    this.changed(entity);
    const saved = this.save();
    this.#become(serial, undefined, false);
    this.#dirty.delete(serial);
    if (!kind.remembered) this.#saved = put(saved, serial, undefined);
    return get(this.#saved, serial) ?? undefined;
  }

  /** Lets one that is not awake start afresh. */
  forget(serial: number): void {
    if (this.#bySerial.has(serial)) return;
    if (get(this.save(), serial) !== undefined) this.#saved = put(this.#saved, serial, undefined);
    this.original.delete(serial);
  }

  /** In a world, `others` are those that may wake or fall asleep although they are unchanged. */
  load(
    saved: SavedEntities,
    others: readonly number[] = [],
    isAwake: (serial: number, entity: SavedEntity | null | undefined) => boolean = () => true,
  ): void {
    const become = (serial: number, entity: SavedEntity | null | undefined): void =>
      void this.#become(serial, entity, isAwake(serial, entity));
    diff(this.save(), saved, become);
    for (const serial of others) become(serial, get(saved, serial));
    this.#saved = saved;
    this.#dirty.clear();
    for (const entity of this.movers) entity.previous = { x: entity.x, y: entity.y };
  }
}
