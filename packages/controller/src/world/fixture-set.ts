import { refuse } from '../checks/check.js';
import type { Nearby, Window } from '../collision/nearby.js';
import type { Piece } from '../collision/piece.js';
import { type Rect, round } from '../geometry.js';
import { checkBox } from '../level/check-parts.js';
import type { Level, PlatformOptions, ZoneOptions } from '../level/level.js';
import { diff, put, type Table } from '../stored/table.js';
import { BoxIndex } from './box-index.js';
import type { Calls } from './calls.js';
import { type Clock, Fixture, type FixtureRecord } from './fixture.js';

/** What platforms and zones need of their world. */
export interface Home extends Clock {
  readonly calls: Calls;
  /** Says that pieces gathered earlier may be stale. */
  changed(): void;
}

/** What platforms with machinery do to a character, at three moments of its tick. */
export interface MachineRules {
  /** The carry and push of all platforms, plain boxes too. False when the body is crushed. */
  ride(probe: Nearby, body: Rect): boolean;
  /** When it has found the platform under its feet. */
  stand(body: Rect, piece: Piece): void;
  /** When it has moved. */
  settle(probe: Nearby, body: Rect): void;
}

/** Makes a world's platforms and zones. The full one is in `machinery/`, so that the core entry does without it. */
export interface Machinery {
  check(field: string, given: unknown, zone: boolean): PlatformOptions & ZoneOptions;
  make(record: FixtureRecord, all: Fixtures): Fixture;
}

/** The options that need the full machinery. */
export const MACHINE_OPTIONS = ['orbit', 'outline', 'angle', 'spin', 'startWhenStoodOn', 'crumble'] as const;

export const plainBoxes: Machinery = {
  check(field, given, zone) {
    for (const key of MACHINE_OPTIONS) {
      const value = (given as PlatformOptions | undefined)?.[key];
      if (value !== undefined) refuse(`${field}.${key}`, value, 'left out, or use createWorld of surefoot/controller');
    }
    return checkBox(field, given, zone, {});
  },
  make: (record, all) => new Fixture(record, all.world),
};

/** A world's platforms and zones: by id, by place, and as they differ from the level's. */
export class Fixtures {
  readonly byId = new Map<number, Fixture>();
  /** The level's own. The nth has id n. */
  original: readonly FixtureRecord[] = [];
  /** Those that were added or moved, and null for each of the level's own that was removed. */
  changes: Table<FixtureRecord | null> = undefined;
  nextId = 1;
  /** Set once a platform needs them. */
  rules: MachineRules | undefined = undefined;
  readonly #index = new BoxIndex<Fixture>();
  /** Where one is filed. A world of rooms keeps the boxes of each layer apart. */
  indexFor = (_id: number): BoxIndex<Fixture> => this.#index;

  constructor(
    readonly world: Home,
    level: Level | undefined,
    readonly machinery: Machinery,
  ) {
    this.begin([
      ...(level?.platforms ?? []).map((box, i) => this.create(`level.platforms[${i}]`, box, false)),
      ...(level?.zones ?? []).map((box, i) => this.create(`level.zones[${i}]`, box, true)),
    ]);
  }

  /** Makes these, which were just created, the level's own. */
  begin(original: readonly FixtureRecord[]): void {
    this.original = original;
    this.changes = undefined;
  }

  create(field: string, given: unknown, zone: boolean): FixtureRecord {
    const options = this.machinery.check(field, given, zone);
    const base = { x: round(options.x), y: round(options.y) };
    const record = {
      id: this.nextId++,
      zone,
      options,
      start: this.world.tick,
      trail: [base, base, base],
      at: 0,
      timer: null,
      crumbling: null,
    } as const;
    this.set(record.id, record);
    return record;
  }

  /** Adds or replaces the one with this id, or with null removes it. */
  set(id: number, record: FixtureRecord | null): void {
    this.#place(id, record);
    this.changes = put(this.changes, id, record ?? (id > this.original.length ? undefined : null));
  }

  #place(id: number, record: FixtureRecord | null | undefined): void {
    let fixture = this.byId.get(id);
    if (fixture && fixture.record.options !== record?.options) {
      this.indexFor(id).delete(fixture);
      this.byId.delete(id);
      this.world.changed();
      fixture = undefined;
    }
    if (!record) return;
    if (fixture) fixture.update(record);
    else this.byId.set(id, (fixture = this.machinery.make(record, this)));
    if (this.indexFor(id).cover(fixture, ...fixture.range())) this.world.changed();
  }

  load(changes: Table<FixtureRecord | null>): void {
    diff(this.changes, changes, (id, record = this.original[id - 1]) => this.#place(id, record));
    this.changes = changes;
  }

  /** Adds each one whose path meets the window, wherever on it it is now. */
  gather(near: Window, index = this.#index): void {
    for (let i = index.search(near.left, near.top, near.right, near.bottom); i-- > 0; ) {
      const fixture = index.found[i]!;
      fixture.sync();
      near.add(fixture.piece);
    }
  }
}
