import { checkInteger, checkKeys, checkObject, refuse, SurefootError } from '../checks/check.js';
import { hash } from '../checks/hash.js';
import type { Window } from '../collision/nearby.js';
import type { Rect } from '../geometry.js';
import { checkLevel, simulated } from '../level/check-level.js';
import { checkShape } from '../level/check-parts.js';
import type { Direction, Level, PlatformOptions, Shape, ZoneOptions } from '../level/level.js';
import { limits } from '../limits.js';
import type { Bodies } from './bodies.js';
import { Calls } from './calls.js';
import { Edges } from './edges.js';
import { Fixtures, type Machinery, plainBoxes } from './fixture-set.js';
import { type CollisionSource, checkSource, gatherFrom } from './source.js';
import { type Grid, TileGrid } from './tile-grid.js';
import { TurnedView, type Upright, type View } from './turned.js';
import type { Platform, Saved, World, WorldOptions, WorldSnapshot, Zone } from './world.js';
import { BoxHandle } from './world-box.js';
import { readWorld, type SavedWorld, writeWorld } from './world-snapshot.js';

export class WorldCore implements World, Upright {
  readonly level: Level | undefined;
  readonly source: CollisionSource | undefined;
  readonly volatile: boolean;
  readonly tileSize: number;
  readonly tickRate: number;
  readonly bounds: Rect;
  readonly killLine: number;
  readonly edges: Edges;
  /** Made with the first solid character. */
  bodies: Bodies | undefined = undefined;
  /** The characters made in it so far, other than a game's. */
  population = 0;
  readonly fixtures: Fixtures;
  readonly calls = new Calls();
  tick = 0;
  version = 0;
  readonly grid: Grid | undefined;
  readonly #handles = new Map<number, BoxHandle>();
  readonly #views: { [Way in Direction]?: View } = { down: this };
  #fingerprint: string | undefined;

  constructor(terrain: Level | CollisionSource, options: WorldOptions, machinery: Machinery) {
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
    this.edges = new Edges(this.bounds, terrain.openSides);
    this.killLine = this.edges.killLine;
    this.fixtures = new Fixtures(this, level, machinery);
  }

  /** Stands for the terrain in snapshots. */
  get fingerprint(): string {
    return (this.#fingerprint ??= hash(this.level ? simulated(this.level) : [this.source!.name ?? '', this.bounds]));
  }

  get revision(): number {
    return this.grid?.revision ?? 0;
  }

  get platforms(): Platform[] {
    return this.#list(false);
  }

  get zones(): Zone[] {
    return this.#list(true);
  }

  #list(zone: boolean): BoxHandle[] {
    const listed = [...this.fixtures.byId.values()].filter(({ record }) => record.zone === zone);
    return listed.sort((a, b) => a.id - b.id).map(({ id }) => this.box(id)!);
  }

  /** The handle of a platform or zone: the same object for as long as that one lasts. */
  box(id: number): BoxHandle | undefined {
    const handles = this.#handles;
    const fixture = this.fixtures.byId.get(id);
    if (!fixture) return undefined;
    if (!handles.get(id)?.present) handles.set(id, new BoxHandle(this.fixtures, fixture));
    // Those of removed boxes are let go in bulk.
    if (handles.size > 2 * this.fixtures.byId.size)
      for (const [key, each] of handles) if (!each.present) handles.delete(key);
    return handles.get(id);
  }

  changed(): void {
    this.version++;
  }

  step(): void {
    this.tick++;
    if (this.bodies !== undefined && this.fixtures.byId.size !== 0) this.calls.within(() => this.bodies!.ride());
    if (!this.calls.idle) this.calls.end(this, 'step');
  }

  /** The world turned so that this gravity points down. */
  view(gravity: Direction): View {
    return (this.#views[gravity] ??= new TurnedView(this, gravity));
  }

  gather(near: Window): void {
    this.gatherInside(near);
    this.edges.gather(near);
  }

  gatherInside(near: Window): void {
    if (this.grid) this.grid.gather(near);
    else gatherFrom(this.source!, near);
    this.gatherBoxes(near);
  }

  gatherBoxes(near: Window): void {
    this.fixtures.gather(near);
  }

  #add(kind: string, method: string, given: unknown): BoxHandle {
    const { id, options } = this.fixtures.create(kind, given, kind === 'zone');
    const handle = this.box(id)!;
    this.calls.end(this, method, options);
    return handle;
  }

  addPlatform(options: PlatformOptions): Platform {
    return this.#add('platform', 'addPlatform', options);
  }

  addZone(options: ZoneOptions): Zone {
    return this.#add('zone', 'addZone', options);
  }

  shapeAt(column: number, row: number): Shape | null {
    return this.grid?.shapeAt(Math.floor(column), Math.floor(row)) ?? null;
  }

  setTile(column: number, row: number, shape: Shape | null): boolean {
    const grid = this.grid;
    if (!grid) throw new SurefootError('setTile needs a world made from a level. Change your own terrain instead.');
    const least = Number.MIN_SAFE_INTEGER;
    const index = grid.indexOf(checkInteger('column', column, least), checkInteger('row', row, least));
    if (shape !== null) checkShape('shape', shape, this.tileSize);
    if (index < 0) return false;
    grid.set(index, shape);
    this.changed();
    this.calls.end(this, 'setTile', column, row, shape);
    return true;
  }

  save(): SavedWorld {
    const { nextId, changes } = this.fixtures;
    return { saved: 'world', world: this, tick: this.tick, nextId, tiles: this.grid?.edits, boxes: changes };
  }

  load(saved: Saved<'world'>): void {
    const { world, tick, nextId, tiles, boxes } = (saved ?? {}) as SavedWorld;
    if (world !== this) refuse('saved', saved, "a result of this world's save(). For a snapshot, use restore");
    const { fixtures, calls } = this;
    this.tick = tick;
    fixtures.nextId = nextId;
    if (boxes !== fixtures.changes) fixtures.load(boxes);
    if (tiles !== this.grid?.edits) {
      this.grid!.load(tiles);
      this.changed();
    }
    if (calls.depth === 0 && calls.taps.length !== 0) calls.end(this, 'restore', this.snapshot());
  }

  snapshot(): WorldSnapshot {
    return writeWorld(this.save());
  }

  restore(snapshot: WorldSnapshot): void {
    this.load(readWorld('snapshot', snapshot, this));
  }
}

/** Makes a world from a level, or over the host's own terrain. Its platforms are boxes on paths. */
export function createWorld(terrain: Level | CollisionSource, options: WorldOptions = {}): World {
  return new WorldCore(terrain, options, plainBoxes);
}

/** The inside of a world, refusing anything else. */
export function worldCore(world: unknown): WorldCore {
  return world instanceof WorldCore ? world : refuse('world', world, 'a world from createWorld');
}
