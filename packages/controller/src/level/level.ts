import type { Json } from '../checks/json.js';
import type { Point, Rect } from '../geometry.js';

/** How ground behaves under the feet. */
export interface Surface {
  /** Multiplies speeding up and slowing down on it: 0.1 is ice. Default 1. */
  readonly friction?: number;
  /** Carries whatever stands on it, in px/s to the right. */
  readonly conveyor?: number;
  /** The part of the landing speed that is given back: 0 none, 1 all. */
  readonly bounce?: number;
  /** Throws whatever touches its top upward, at no less than this many px/s: a spring. */
  readonly launch?: number;
}

/** What touching something harmful does. */
export interface Hazard {
  /** Reported by the `died` or `hurt` signal. Default `'hazard'`. */
  readonly cause?: string;
  /** Only signal `hurt`, and leave the answer to the game. By default a hazard kills. */
  readonly hurt?: boolean;
}

/** The collision of one tile, pixel by pixel. Treated as immutable once a world has seen it. */
export interface Shape {
  /** A label for renderers and editors, such as `'solid'` or `'slope45'`. */
  readonly name?: string;
  /** One string a pixel row, top first: `.` empty, `#` solid, `=` one-way, `^` hazard. A square of the tile size. */
  readonly pixels: readonly string[];
  /**
   * The steepness of its top as rise over run, positive when it rises to the right: one number, or one a
   * pixel column for a curve. Left out, it is fitted to the pixels once.
   */
  readonly gradient?: number | readonly number[];
  readonly surface?: Surface;
  /** What its `^` pixels do. */
  readonly hazard?: Hazard;
  /** Marks the whole cell for abilities and queries, such as `'ladder'`. */
  readonly tag?: string;
}

/** A box that stands still, follows a path, or is moved by the game. Its numbers are rounded to whole pixels. */
export interface MovingBox extends Rect {
  /** Its id in its map, where an entity has a link to it. */
  readonly id?: string | number;
  readonly name?: string;
  /** Where its top left corner goes after `x`, `y`. It travels there and back. */
  readonly path?: readonly Point[];
  /** Speed along the path in px/s. Default 60. */
  readonly speed?: number;
  /** Go on from the last point to the first, instead of back along the path. */
  readonly loop?: boolean;
  /** Seconds of rest at each end of the path. */
  readonly wait?: number;
  /** How far into its round trip it starts, from 0 to 1. */
  readonly phase?: number;
  /** Start and stop gently at each point of the path. `speed` is then the mean speed. */
  readonly ease?: boolean;
  /** It waits for `resume` or `goTo`. */
  readonly paused?: boolean;
  /** Seconds for its middle to go once round `pivot`, clockwise. A negative number goes anticlockwise. */
  readonly orbit?: number;
  /** The centre of the orbit, measured from the middle of the box. */
  readonly pivot?: Point;
  /** Makes the orbit a pendulum, which swings this many degrees to each side. */
  readonly swing?: number;
}

/** Something solid or one-way that carries, pushes and crushes. */
export interface PlatformOptions extends MovingBox {
  readonly oneWay?: boolean;
  readonly surface?: Surface;
  /** Its shape inside its box: the corners of a polygon, measured from the top left corner, or an ellipse. */
  readonly outline?: readonly Point[] | 'ellipse';
  /** Degrees by which it is turned clockwise about the middle of its box. */
  readonly angle?: number;
  /** Seconds for one clockwise turn about its middle. A negative number turns anticlockwise. */
  readonly spin?: number;
  /** Makes it rock this many degrees to each side, once in `spin` seconds, instead of turning round. */
  readonly tilt?: number;
  /** It waits until a character stands on it or holds it, and then makes one round trip. */
  readonly startWhenStoodOn?: boolean;
  /** It vanishes this many seconds after a character stands on it or holds it. */
  readonly crumble?: number;
  /** Seconds until it comes back after crumbling. Default 2. With 0 it never does. */
  readonly returnAfter?: number;
}

/** The way that gravity pulls, on the screen. */
export type Direction = 'down' | 'up' | 'left' | 'right';

/** A box that characters pass through. It signals `entered` and `exited`, and may do more. */
export interface ZoneOptions extends MovingBox {
  /** Multiplies gravity for a character whose middle is inside. */
  readonly gravityScale?: number;
  /** Turns gravity for a character, from when its middle is inside until it is wholly outside. */
  readonly gravityDirection?: Direction;
  /** Makes it harmful. `{}` kills, with the cause `'hazard'`. */
  readonly hazard?: Hazard;
  /** Marks it for abilities and queries, such as `'ladder'`, `'water'` or `'wind'`. */
  readonly tag?: string;
  /** How its water or air moves, in px/s. A current carries swimmers, and wind carries gliders. */
  readonly flow?: Point;
}

/**
 * A thing in a level, for the game machine or your own code. The game machine knows `coin` (property `value`),
 * `checkpoint` (the respawn point is the bottom middle of its box), `goal` and `target`.
 */
export interface Entity extends Rect {
  readonly type: string;
  readonly name?: string;
  readonly properties?: { readonly [key: string]: Json };
  /** Its id in its map, which edits to the map do not change: a Tiled id, an LDtk iid or a text level's `id=`. */
  readonly id?: string | number;
  /** What its properties refer to, such as the door that a switch opens. */
  readonly links?: readonly Link[];
}

/** A reference from an entity to another entity, a platform or a zone. */
export interface Link {
  /** The property that holds the reference. */
  readonly property: string;
  /** The `id` of what it refers to. */
  readonly id: string | number;
  /** The name of the room that has it, when that is another room. */
  readonly room?: string;
}

/** How Surefoot 0.1.0 read a map that is now read differently. With it, snapshots from then still open. */
export interface FormerReading {
  /** The level's hash in snapshots, then and now. An edit changes the present hash, and so ends the match. */
  readonly hashes: readonly [former: string, present: string];
  readonly origin: Point;
  readonly columns: number;
  /** For each shape that the level had: its present number from 1, or the shape itself if the level has lost it. */
  readonly shapes: readonly (number | Shape)[];
  /** For each platform and zone, and for each entity, that the level had: its present number from 1, or 0. */
  readonly boxes: readonly number[];
  readonly entities: readonly number[];
}

/** A level as plain JSON data. Worlds never change it. */
export interface Level {
  readonly name: string;
  /** The side of a cell in pixels. */
  readonly tileSize: number;
  readonly columns: number;
  readonly rows: number;
  /** The top left corner of the first cell, in whole pixels. */
  readonly origin: Point;
  /** The shapes that `cells` refers to. */
  readonly shapes: readonly Shape[];
  /** Row by row: 0 for an empty cell, or n for `shapes[n - 1]`. */
  readonly cells: readonly number[];
  /** Where the middle of the player's feet starts. */
  readonly spawn: Point;
  readonly platforms?: readonly PlatformOptions[];
  readonly zones?: readonly ZoneOptions[];
  readonly entities?: readonly Entity[];
  /** Lets characters leave by the left and right edges, which are otherwise walls. */
  readonly openSides?: boolean;
  /** As a room of a world: where its pixel 0,0 lies in the world. */
  readonly place?: Point;
  /** Only rooms of the same `world` and `depth` touch. Default 0. */
  readonly depth?: number;
  readonly world?: string;
  /** As a room: an id that edits do not change, which is its LDtk iid or its file's name. */
  readonly id?: string;
  /** As a room: the map's own box in its own pixels, when that is not the box of its cells. */
  readonly bounds?: Rect;
  /** True if the map marks no spawn, so that `spawn` is only a place to stand. */
  readonly spawnGuessed?: boolean;
  readonly formerly?: FormerReading;
}
