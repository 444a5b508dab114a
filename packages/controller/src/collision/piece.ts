import type { Point } from '../geometry.js';
import type { Direction, Hazard, Surface } from '../level/level.js';
import { type Mask, type Part, SOLID } from './mask.js';

/** What a piece that belongs to a platform or zone knows of its owner. */
export interface Owner {
  readonly id: number;
  /** Whole pixels moved in the world's last step. */
  readonly dx: number;
  readonly dy: number;
  /** Exact velocity over that step, in px/s. */
  readonly vx: number;
  readonly vy: number;
  readonly gravityScale?: number | undefined;
  readonly gravityDirection?: Direction | undefined;
  /** Puts the piece where it is at the world's present tick. */
  sync(): void;
}

/** Something to collide with, placed in the world: part of a tile, a run of like tiles, a platform or a zone. */
export class Piece {
  kind = SOLID;
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  mask: Mask | null = null;
  surface: Surface | undefined = undefined;
  hazard: Hazard | undefined = undefined;
  tag: string | undefined = undefined;
  flow: Point | undefined = undefined;
  owner: Owner | null = null;
  /** The owner's id, or 0 for terrain. */
  id = 0;
  /** It turns, or vanishes and comes back, so its box does not tell whom it may meet. */
  restless = false;

  /** Whether any of its pixels lies in the box. Right and bottom edges are exclusive everywhere. */
  overlaps(left: number, top: number, right: number, bottom: number): boolean {
    if (left >= this.right || right <= this.left || top >= this.bottom || bottom <= this.top) return false;
    return this.mask === null || this.#covers(this.mask, left, top, right, bottom);
  }

  #covers(mask: Mask, left: number, top: number, right: number, bottom: number): boolean {
    const x0 = Math.max(left, this.left) - this.left;
    const x1 = Math.min(right, this.right) - this.left;
    return mask.any(x0, Math.max(top, this.top) - this.top, x1, Math.min(bottom, this.bottom) - this.top);
  }

  shift(dx: number, dy: number): void {
    this.left += dx;
    this.right += dx;
    this.top += dy;
    this.bottom += dy;
  }
}

/** A part of a shape whose corner is at (x, y), drawn out to the right by `stretch` for a run of like tiles. */
export function pieceOf(part: Part, x: number, y: number, stretch = 0): Piece {
  const piece = Object.assign(new Piece(), part);
  piece.shift(x, y);
  piece.right += stretch;
  return piece;
}
