import type { Point, Rect } from '../geometry.js';
import type { Level, PlatformOptions, Shape, ZoneOptions } from '../level/level.js';

/** A platform or zone in a world. `x`, `y`, `width` and `height` are its whole-pixel box at the present tick. */
export interface WorldBox<Options> extends Rect {
  /** Never 0, and the same after a restore. */
  readonly id: number;
  readonly options: Options;
  /** Its top left corner a tick ago, for drawing between ticks. */
  readonly previous: Point;
  /** Moves its top left corner there in the world's next step, carrying and pushing. A path moves along with it. */
  moveTo(position: Point): void;
  /** Puts its top left corner there at once. A rider is left behind. */
  teleport(position: Point): void;
  remove(): void;
  readonly paused: boolean;
  /** Stops its own motion where it is. `moveTo` still moves it. */
  pause(): void;
  /** Goes on after a pause. If it has reached the stop of a `goTo`, it goes on along its path. */
  resume(): void;
  /** Goes the shorter way to a point of its path, and stays there. 0 is its start, and n is `path[n - 1]`. */
  goTo(stop: number): void;
}

/** Something solid or one-way that carries, pushes and crushes. */
export interface Platform extends WorldBox<PlatformOptions> {
  /** Degrees by which it is turned clockwise about the middle of its box, now and a tick ago. They pass 360. */
  readonly angle: number;
  readonly previousAngle: number;
  /** A `crumbling` platform is about to vanish. One that is `gone` has no collision. */
  readonly state: 'whole' | 'crumbling' | 'gone';
}
/** A box that characters pass through: a trigger, a hazard, a ladder or a change of gravity. */
export type Zone = WorldBox<ZoneOptions>;

/** A world's state as JSON, to keep or send. Only `format` and `version` are for reading. */
export interface WorldSnapshot {
  readonly format: 'surefoot-world';
  readonly version: number;
}

/** A state held in memory by `save`. It is quick to make and to load, and cannot be stored or sent. */
export interface Saved<Of extends string> {
  readonly saved: Of;
}

/** Terrain, platforms and zones, and the tick. It holds no characters, so any number can share it. */
export interface World {
  /** Undefined when the terrain is the host's own. */
  readonly level: Level | undefined;
  readonly tileSize: number;
  /** Ticks a second. */
  readonly tickRate: number;
  /** Steps taken so far. */
  readonly tick: number;
  /** A number that changes whenever a tile does, for caches of the terrain. It is no part of a snapshot. */
  readonly revision: number;
  readonly bounds: Rect;
  /** A character whose feet pass this y dies of `'fell'`. */
  readonly killLine: number;
  readonly platforms: readonly Platform[];
  readonly zones: readonly Zone[];
  /** Moves the platforms on by one tick. Call it once a tick, before the characters' steps. */
  step(): void;
  addPlatform(options: PlatformOptions): Platform;
  addZone(options: ZoneOptions): Zone;
  /** The shape in a cell of the level, counted from its origin; null if it is empty or outside. */
  shapeAt(column: number, row: number): Shape | null;
  /** Changes a cell of the level. Returns false, and does nothing, for a cell outside it. */
  setTile(column: number, row: number, shape: Shape | null): boolean;
  snapshot(): WorldSnapshot;
  /** Goes back to a snapshot of a world with the same level and tick rate. Platforms and zones in hand stay valid. */
  restore(snapshot: WorldSnapshot): void;
  /** The quick, unchecked form of `snapshot`, for rollback and search. */
  save(): Saved<'world'>;
  load(saved: Saved<'world'>): void;
}

/** Options of `createWorld`. */
export interface WorldOptions {
  /** Ticks a second. Default 60. */
  readonly tickRate?: number;
}
