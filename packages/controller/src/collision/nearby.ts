import { AREA, GHOST, SOLID } from './mask.js';
import type { Piece } from './piece.js';

/** A box to be filled with the pieces that are in it. */
export interface Window {
  left: number;
  top: number;
  right: number;
  bottom: number;
  add(piece: Piece): void;
}

/** All that collision asks of a world: which pieces are in this box? */
export interface Space {
  /** Changes whenever an earlier answer may have gone stale. */
  readonly version: number;
  /** True when the host owns the terrain, so that no answer can be kept between calls. */
  readonly volatile: boolean;
  /** Adds every piece that can be in `near`'s window. */
  gather(near: Window): void;
}

/** Pixels gathered beyond what a query needs, so that the next few ticks need no gathering. */
const MARGIN = 12;

/**
 * The pieces around one body. It is only a cache: no result may depend on the window's size,
 * on the order of the pieces, or on how runs of tiles were joined, or a restored run would drift.
 */
export class Nearby {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Solid and one-way pieces. The lists are reused, so only the first `…Count` entries hold. */
  readonly blocks: Piece[] = [];
  blockCount = 0;
  readonly areas: Piece[] = [];
  areaCount = 0;
  /** The blocks and areas that belong to platforms and zones. */
  readonly owned: Piece[] = [];
  ownedCount = 0;
  /** No slope among the blocks is steeper than this. */
  steepest = 0;
  /** Gives the solid characters in the window. They move too often to keep, so each `refresh` asks anew. */
  guests: Pick<Space, 'gather'> | undefined = undefined;
  private guestCount = 0;
  private version = -1;

  constructor(private space: Space) {}

  /** Catches up with the world. Call it before each batch of queries. False if nothing near can have changed. */
  refresh(space: Space = this.space): boolean {
    if (space !== this.space || space.version !== this.version || space.volatile) {
      this.space = space;
      this.version = space.version;
      this.right = this.left;
      this.ownedCount = this.guestCount = 0;
      return true;
    }
    this.blockCount -= this.guestCount;
    this.ownedCount -= this.guestCount;
    for (let i = 0; i < this.ownedCount; i++) {
      const piece = this.owned[i]!;
      piece.owner!.sync();
      if (piece.mask !== null && piece.mask.steepest > this.steepest) this.steepest = piece.mask.steepest;
    }
    this.invite();
    return this.ownedCount !== 0;
  }

  private invite(): void {
    const before = this.ownedCount;
    if (this.guests !== undefined && this.right !== this.left) this.guests.gather(this);
    this.guestCount = this.ownedCount - before;
  }

  /** Makes sure that the lists hold everything in the box. */
  cover(left: number, top: number, right: number, bottom: number): void {
    if (left < this.left || right > this.right || top < this.top || bottom > this.bottom) {
      this.regather(left, top, right, bottom);
    }
  }

  private regather(left: number, top: number, right: number, bottom: number): void {
    this.left = left - MARGIN;
    this.top = top - MARGIN;
    this.right = right + MARGIN;
    this.bottom = bottom + MARGIN;
    this.blockCount = this.areaCount = this.ownedCount = this.steepest = 0;
    this.space.gather(this);
    this.invite();
  }

  add(piece: Piece): void {
    if (piece.kind % GHOST === AREA) this.areas[this.areaCount++] = piece;
    else this.blocks[this.blockCount++] = piece;
    if (piece.mask !== null && piece.mask.steepest > this.steepest) this.steepest = piece.mask.steepest;
    if (piece.owner !== null) this.owned[this.ownedCount++] = piece;
  }

  /** Whether any solid pixel lies in the box. */
  solid(left: number, top: number, right: number, bottom: number): boolean {
    this.cover(left, top, right, bottom);
    for (let i = 0; i < this.blockCount; i++) {
      const piece = this.blocks[i]!;
      if (piece.kind === SOLID && piece.overlaps(left, top, right, bottom)) return true;
    }
    return false;
  }
}
