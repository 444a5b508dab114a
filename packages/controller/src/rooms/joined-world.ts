import { hash } from '../checks/hash.js';
import type { Window } from '../collision/nearby.js';
import type { Point, Rect } from '../geometry.js';
import { simulated } from '../level/check-level.js';
import type { Direction, Level, MovingBox } from '../level/level.js';
import { machinery } from '../machinery/machinery.js';
import { BoxIndex } from '../world/box-index.js';
import type { Fixture, FixtureRecord } from '../world/fixture.js';
import type { Platform, Saved, WorldOptions, Zone } from '../world/world.js';
import { WorldCore } from '../world/world-core.js';
import type { SavedWorld } from '../world/world-snapshot.js';
import { type Atlas, inRoom, type NumberedRoom, type Room, shifted } from './atlas.js';
import { type Layer, search } from './layer.js';
import { RoomGrids } from './room-grids.js';

function around(rooms: readonly Room[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rooms.map(({ bounds }) => bounds)) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function placed(box: MovingBox, place: Point): MovingBox {
  return { ...shifted(box, place), ...(box.path && { path: box.path.map((point) => shifted(point, place)) }) };
}

/** The fields of a room that the simulation reads. */
export function simulatedRoom(level: Level): Level {
  const { name, id, place, depth, world, bounds } = level;
  return { ...simulated(level), name, id, place, depth, world, bounds };
}

/** A world whose terrain is many rooms. One layer of them is solid at a time. */
export class JoinedWorld extends WorldCore {
  override readonly volatile = false;
  override readonly grid: RoomGrids;
  /** The rooms' own platforms and zones, by layer. Those that are added in play are in every layer. */
  readonly #boxes: readonly BoxIndex<Fixture>[];
  #fingerprint: string | undefined;

  constructor(
    readonly atlas: Atlas,
    options: WorldOptions,
  ) {
    const { rooms, start } = atlas;
    const openSides = rooms.some(({ level }) => level.openSides);
    super({ tileSize: start.level.tileSize, bounds: around(rooms), openSides, query() {} }, options, machinery);
    this.grid = new RoomGrids(atlas);
    this.#boxes = this.grid.layers.map(() => new BoxIndex());
    const { fixtures } = this;
    const { indexFor } = fixtures;
    const homes: NumberedRoom[] = [];
    fixtures.indexFor = (id) => (id > homes.length ? indexFor(id) : this.#boxes[homes[id - 1]!.layer]!);
    const create = (room: NumberedRoom, list: 'platforms' | 'zones'): FixtureRecord[] =>
      (room.level[list] ?? []).map((box, i) => {
        const [field, zone] = [`${list}[${i}]`, list === 'zones'];
        homes.push(room);
        return inRoom(room, () =>
          fixtures.create(field, placed(fixtures.machinery.check(field, box, zone), room.place), zone),
        );
      });
    fixtures.begin([
      ...rooms.flatMap((room) => create(room, 'platforms')),
      ...rooms.flatMap((room) => create(room, 'zones')),
    ]);
  }

  override get fingerprint(): string {
    return (this.#fingerprint ??= hash(this.atlas.rooms.map(({ level }) => simulatedRoom(level))));
  }

  get layer(): Layer {
    return this.grid.layers[this.grid.layer]!;
  }

  switchTo(layer: number): void {
    if (layer === this.grid.layer) return;
    this.grid.layer = layer;
    this.grid.revision++;
    this.changed();
  }

  /** Where the lists of platforms and zones are taken from. The game keeps it around its players. */
  surroundings: () => readonly Rect[] = () => [this.bounds];

  override get platforms(): Platform[] {
    return this.#near(false);
  }

  override get zones(): Zone[] {
    return this.#near(true);
  }

  #near(zone: boolean): (Platform & Zone)[] {
    const ids = new Set<number>();
    for (const index of [this.#boxes[this.grid.layer]!, this.fixtures.indexFor(Infinity)]) {
      for (const { x, y, width, height } of this.surroundings()) {
        const count = index.search(x, y, x + width, y + height);
        for (const { id, record } of index.found.slice(0, count)) if (record.zone === zone) ids.add(id);
      }
    }
    return [...ids].sort((a, b) => a - b).map((id) => this.box(id)!);
  }

  override gatherInside(near: Window, gravity: Direction = 'down'): void {
    super.gatherInside(near);
    const walls = this.layer.walls(gravity);
    for (let i = search(walls, near.left, near.top, near.right, near.bottom); i-- > 0; ) near.add(walls.found[i]!);
  }

  override gatherBoxes(near: Window): void {
    super.gatherBoxes(near);
    this.fixtures.gather(near, this.#boxes[this.grid.layer]);
  }

  override save(): SavedWorld {
    return Object.assign(super.save(), { layer: this.grid.layer });
  }

  override load(saved: Saved<'world'>): void {
    super.load(saved);
    this.switchTo((saved as { layer?: number }).layer ?? this.grid.layer);
  }
}
