import type { Hazard } from '../level/level.js';
import { Nearby } from '../collision/nearby.js';
import type { Piece } from '../collision/piece.js';

/** What collision knows of a character: a box on whole pixels, and which one-way ground it ignores. */
export interface Body {
  /** The box's top left corner. */
  x: number;
  y: number;
  width: number;
  height: number;
  /** 1 for right, -1 for left. It breaks every tie, so that left and right stay mirror images. */
  facing: number;
  /** The platform being ridden, or 0. */
  platform: number;
  /** The platform or zone that it holds on to, or 0. */
  grip: number;
  /** While set, no one-way ground holds the body. */
  passPlanks: boolean;
  /** Ticks left of a drop, during which one-way slopes and `dropPlatform` do not catch the body again. */
  dropTicks: number;
  dropPlatform: number;
}

/** The other bodies around one that moves. */
export interface Crowd {
  /** Pushes those on one side a pixel away. False if one that should have moved could not. */
  makeRoom(way: number): boolean;
  /** Lifts those on its head, until there is so much room. True if any moved. */
  lift(pixels: number): boolean;
}

/** One body's view of the world: the pieces near it, its limits, and what its last moves found. */
export class Probe extends Nearby {
  maxSlope = 1;
  /** Pixels of step to walk up, of ground to follow down, of corner to clear, and to slip when squeezed. */
  stepHeight = 0;
  snapDepth = 0;
  cornerCorrection = 0;
  slipDistance = 0;
  hurtInset = 0;

  /** Undefined in a world with no solid characters. While `shoving`, a walk pushes those in its way. */
  crowd: Crowd | undefined = undefined;
  shoving = false;

  /** Set by `findFooting`. */
  footing: Piece | null = null;
  /** Set by `rise`: pixels that corners pushed the body to the right. */
  pushed = 0;
  /** Set by `walk`: the body had to duck under a sloped ceiling. */
  ducked = false;

  /** For `ride`: the platforms that meet the body in this step. */
  readonly meeting: Piece[] = [];

  /** The worst hazard, and the ids of the zones, touched since these were last cleared. */
  harm: Hazard | null = null;
  readonly touched: number[] = [];
  touchedCount = 0;

  forgetTouches(): void {
    this.harm = null;
    this.touchedCount = 0;
  }
}

export function fits(probe: Nearby, body: Body, dx: number, dy: number): boolean {
  return !probe.solid(body.x + dx, body.y + dy, body.x + dx + body.width, body.y + dy + body.height);
}

/** The longest move made against one gathering of pieces. It keeps a very fast body's cost in step with distance. */
export const STRIDE = 64;
