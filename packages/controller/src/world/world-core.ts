import { checkInteger, checkKeys, checkObject, refuse, SurefootError } from '../checks/check.js';
import { hash } from '../checks/hash.js';
import type { Nearby, Space } from '../collision/nearby.js';
import { Piece } from '../collision/piece.js';
import { type Rect, round } from '../geometry.js';
import { checkLevel, simulated } from '../level/check-level.js';
import { checkBox, checkShape } from '../level/check-parts.js';
import type { Level, PlatformOptions, Shape, ZoneOptions } from '../level/level.js';
import { limits } from '../limits.js';
import { BoxIndex } from './box-index.js';
import { Fixture, type FixtureRecord } from './fixture.js';
import { type CollisionSource, checkSource, gatherFrom } from './source.js';
import { TileGrid } from './tile-grid.js';
import type { Platform, Saved, World, WorldOptions, WorldSnapshot, Zone } from './world.js';
import { BoxHandle } from './world-box.js';
import { readWorld, writeWorld } from './world-snapshot.js';
import { type Tap, tell } from './taps.js';

/** How a world differs from its level. Immutable, and shared by every save until the next change. */
export interface Layout {
  readonly nextId: number;
  readonly tiles: readonly (readonly [index: number, value: number])[];
  readonly boxes: readonly FixtureRecord[];
  readonly removed: readonly number[];
}

export interface SavedWorld extends Saved<'world'> {
  readonly world: WorldCore;
  readonly tick: number;
  readonly layout: Layout;
}

const KILL_MARGIN = 48;
/** Where even an open world ends, so that every coordinate stays a small integer. */
export const EDGE = 1 << 25;

export class WorldCore implements World, Space {
  readonly level: Level | undefined;
  readonly source: CollisionSource | undefined;
  readonly grid: TileGrid | undefined;
  readonly volatile: boolean;
  readonly tileSize: number;
  readonly tickRate: number;
  readonly bounds: Rect;
  readonly killLine: number;
  /** The side walls and the roof. */
  readonly walls: readonly [Piece, Piece, Piece];
  tick = 0;
  version = 0;
  readonly fixtures = new Map<number, Fixture>();
  /** The level's own platforms and zones. The nth has id n. */
  readonly original: readonly FixtureRecord[];
  readonly taps: Tap[] = [];
  /** Set while a game steps: its own calls are not the host's, and signals wait here until it has finished. */
  held: (() => void)[] | undefined = undefined;
  private readonly index = new BoxIndex<Fixture>();
  private readonly handles = new Map<number, BoxHandle>();
  private nextId = 1;
  private layout: Layout | undefined = undefined;
  private print: string | undefined = undefined;

  constructor(terrain: Level | CollisionSource, options: WorldOptions) {
    const { tickRate = 60 } = checkKeys('options', options, ['tickRate']);
    this.tickRate = checkInteger('tickRate', tickRate, limits.minTickRate, limits.maxTickRate) | 0;
    this.volatile = 'query' in checkObject('level', terrain);
    const level = (this.level = this.volatile ? undefined : checkLevel('level', terrain));
    this.source = level ? undefined : checkSource(terrain);
    this.grid = level && new TileGrid(level);
    const size = (this.tileSize = terrain.tileSize | 0);
    const { x, y, width, height } = level
      ? { ...level.origin, width: level.columns * size, height: level.rows * size }
      : this.source!.bounds;
    this.bounds = { x, y, width, height };
    this.killLine = (y + height + KILL_MARGIN) | 0;
    const wall = (edges: Partial<Piece>): Piece =>
      Object.assign(new Piece(), { left: -2 * EDGE, top: -2 * EDGE, right: 2 * EDGE, bottom: 2 * EDGE }, edges);
    this.walls = [
      wall({ right: terrain.openSides ? -EDGE : x | 0 }),
      wall({ left: terrain.openSides ? EDGE : (x + width) | 0 }),
      wall({ bottom: -EDGE }),
    ];
    this.original = [
      ...(level?.platforms ?? []).map((box, i) => this.create(`level.platforms[${i}]`, box, false)),
      ...(level?.zones ?? []).map((box, i) => this.create(`level.zones[${i}]`, box, true)),
    ];
  }

  /** Stands for the terrain in snapshots. */
  get fingerprint(): string {
    return (this.print ??= hash(this.level ? simulated(this.level) : [this.source!.name ?? '', this.bounds]));
  }

  get platforms(): Platform[] {
    return this.list(false);
  }

  get zones(): Zone[] {
    return this.list(true);
  }

  private list(zone: boolean): BoxHandle[] {
    const handles = [...this.handles.values()].filter(({ id }) => this.fixtures.get(id)!.record.zone === zone);
    return handles.sort((a, b) => a.id - b.id);
  }

  box(id: number): BoxHandle | undefined {
    return this.handles.get(id);
  }

  step(): void {
    this.tick++;
    if (this.taps.length !== 0) this.report('step');
  }

  report(method: string, ...args: unknown[]): void {
    if (!this.held) tell(this.taps, this, method, args);
  }

  gather(near: Nearby): void {
    if (this.grid) this.grid.gather(near);
    else gatherFrom(this.source!, near);
    for (let i = 0; i < 3; i++) {
      const wall = this.walls[i]!;
      if (wall.overlaps(near.left, near.top, near.right, near.bottom)) near.add(wall);
    }
    for (let i = this.index.search(near.left, near.top, near.right, near.bottom); i-- > 0; ) {
      const fixture = this.index.found[i]!;
      fixture.sync();
      near.add(fixture.piece);
    }
  }

  private create(field: string, given: unknown, zone: boolean): FixtureRecord {
    const options = checkBox(field, given, zone);
    const base = { x: round(options.x), y: round(options.y) };
    const record: FixtureRecord = {
      id: this.nextId++,
      zone,
      options,
      start: this.tick,
      trail: [base, base, base],
      at: 0,
    };
    this.put(record);
    return record;
  }

  /** Adds a platform or zone, or replaces the one with that id. */
  put(record: FixtureRecord): void {
    let fixture = this.fixtures.get(record.id);
    const moved = fixture?.record.options === record.options;
    if (fixture && moved) fixture.update(record);
    else {
      if (fixture) this.index.delete(fixture);
      fixture = new Fixture(record, this);
      this.fixtures.set(record.id, fixture);
      if (!this.handles.has(record.id)) this.handles.set(record.id, new BoxHandle(this, fixture));
    }
    this.layout = undefined;
    const [left, top, right, bottom] = fixture.range();
    if (this.index.spans(fixture, left, top, right, bottom)) return;
    // One that the host drives gets room to move, so that it is not filed anew on every tick.
    const room = moved ? 64 : 0;
    this.index.set(fixture, left - room, top - room, right + room, bottom + room);
    this.version++;
  }

  drop(id: number): void {
    this.index.delete(this.fixtures.get(id)!);
    this.fixtures.delete(id);
    this.handles.delete(id);
    this.layout = undefined;
    this.version++;
  }

  addPlatform(options: PlatformOptions): Platform {
    const record = this.create('platform', options, false);
    this.report('addPlatform', record.options);
    return this.handles.get(record.id)!;
  }

  addZone(options: ZoneOptions): Zone {
    const record = this.create('zone', options, true);
    this.report('addZone', record.options);
    return this.handles.get(record.id)!;
  }

  shapeAt(column: number, row: number): Shape | null {
    return this.grid?.shapeAt(Math.floor(column), Math.floor(row)) ?? null;
  }

  setTile(column: number, row: number, shape: Shape | null): boolean {
    const { grid } = this;
    if (!grid) throw new SurefootError('setTile needs a world made from a level. Change your own terrain instead.');
    const least = Number.MIN_SAFE_INTEGER;
    const index = grid.indexOf(checkInteger('column', column, least), checkInteger('row', row, least));
    if (shape !== null) checkShape('shape', shape, this.tileSize);
    if (index < 0) return false;
    grid.set(index, grid.valueOf(shape));
    this.layout = undefined;
    this.version++;
    this.report('setTile', column, row, shape);
    return true;
  }

  save(): SavedWorld {
    this.layout ??= {
      nextId: this.nextId,
      tiles: [...(this.grid?.edits ?? [])].sort((a, b) => a[0] - b[0]),
      boxes: [...this.fixtures.values()]
        .map(({ record }) => record)
        .filter((record) => record !== this.original[record.id - 1])
        .sort((a, b) => a.id - b.id),
      removed: this.original.map(({ id }) => id).filter((id) => !this.fixtures.has(id)),
    };
    return { saved: 'world', world: this, tick: this.tick, layout: this.layout };
  }

  /** The same as `save`, but it may overwrite and return an earlier result that nothing else holds. */
  saveOver(spare: SavedWorld | undefined): SavedWorld {
    if (spare?.world !== this || spare.layout !== this.layout) return this.save();
    (spare as { tick: number }).tick = this.tick;
    return spare;
  }

  load(saved: Saved<'world'>): void {
    const { world, tick, layout } = (saved ?? {}) as SavedWorld;
    if (world !== this) refuse('saved', saved, "a result of this world's save(). For a snapshot, use restore");
    this.tick = tick;
    if (layout !== this.layout) this.arrange(layout);
    if (this.taps.length !== 0) this.report('restore', this.snapshot());
  }

  private arrange(layout: Layout): void {
    const { grid } = this;
    for (const index of grid?.edits.keys() ?? []) grid!.set(index, grid!.level.cells[index]!);
    for (const [index, value] of layout.tiles) grid!.set(index, value);
    const wanted = new Map([...this.original, ...layout.boxes].map((record) => [record.id, record]));
    for (const id of layout.removed) wanted.delete(id);
    for (const id of this.fixtures.keys()) if (!wanted.has(id)) this.drop(id);
    for (const [id, record] of wanted) if (this.fixtures.get(id)?.record !== record) this.put(record);
    this.nextId = layout.nextId;
    this.layout = layout;
    this.version++;
  }

  snapshot(): WorldSnapshot {
    return writeWorld(this);
  }

  restore(snapshot: WorldSnapshot): void {
    this.load(readWorld('snapshot', snapshot, this));
  }
}

/** The inside of a world, refusing anything else. */
export function worldCore(world: unknown): WorldCore {
  return world instanceof WorldCore ? world : refuse('world', world, 'a world from createWorld');
}
