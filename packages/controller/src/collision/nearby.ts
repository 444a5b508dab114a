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

/** Pixels listed beyond what a query needs, and pixels beyond those that are gathered for the next few ticks. */
const MARGIN = 8;
const REACH = 24;

/** All that the world has in a box, kept while a body stays inside it. */
class Stock implements Window {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The lists are reused, so only the first `…Count` entries hold. */
  readonly terrain: Piece[] = [];
  terrainCount = 0;
  /** The platforms and zones whose paths meet the box. */
  readonly movers: Piece[] = [];
  moverCount = 0;

  add(piece: Piece): void {
    if (piece.owner === null) this.terrain[this.terrainCount++] = piece;
    else this.movers[this.moverCount++] = piece;
  }
}

/**
 * The pieces right around one body. It is only a cache: no result may depend on the window's size,
 * on the order of the pieces, or on how runs of tiles were joined, or a restored run would drift.
 */
export class Nearby implements Window {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Solid and one-way pieces. The lists are reused, so only the first `…Count` entries hold. */
  readonly blocks: Piece[] = [];
  blockCount = 0;
  readonly areas: Piece[] = [];
  areaCount = 0;
  /** The blocks and areas that can move: first those of platforms and zones, then the guests. */
  readonly owned: Piece[] = [];
  fixtureCount = 0;
  ownedCount = 0;
  /** No slope among the blocks is steeper than this. */
  steepest = 0;
  /** Gives the solid characters in a window. They move too often to keep, so each `refresh` asks anew. */
  guests: Pick<Space, 'gather'> | undefined = undefined;
  private readonly stock = new Stock();
  /** How many of the blocks and of the areas are terrain. */
  #stillBlocks = 0;
  #stillAreas = 0;
  #version = -1;

  constructor(private space: Space) {}

  /** Catches up with the world. Call it before each batch of queries. False if only guests can have moved. */
  refresh(space: Space = this.space): boolean {
    const { stock } = this;
    if (space !== this.space || space.version !== this.#version || space.volatile) {
      this.space = space;
      this.#version = space.version;
      stock.right = stock.left;
      this.right = this.left;
      stock.moverCount = 0;
      return true;
    }
    if (stock.moverCount === 0 && this.guests === undefined && this.ownedCount === 0) return false;
    const before = this.fixtureCount;
    for (let i = 0; i < stock.moverCount; i++) stock.movers[i]!.owner!.sync();
    this.#listOwned();
    return before + this.fixtureCount !== 0;
  }

  /** Makes sure that the lists hold everything in the box. */
  cover(left: number, top: number, right: number, bottom: number): void {
    if (left < this.left || right > this.right || top < this.top || bottom > this.bottom) {
      this.#list(left, top, right, bottom);
    }
  }

  #list(left: number, top: number, right: number, bottom: number): void {
    const { stock } = this;
    this.left = left -= MARGIN;
    this.top = top -= MARGIN;
    this.right = right += MARGIN;
    this.bottom = bottom += MARGIN;
    if (left < stock.left || right > stock.right || top < stock.top || bottom > stock.bottom) {
      stock.left = left - REACH;
      stock.top = top - REACH;
      stock.right = right + REACH;
      stock.bottom = bottom + REACH;
      stock.terrainCount = stock.moverCount = 0;
      this.space.gather(stock);
    }
    this.blockCount = this.areaCount = this.steepest = 0;
    for (let i = 0; i < stock.terrainCount; i++) {
      const piece = stock.terrain[i]!;
      if (piece.top < bottom && piece.bottom > top && piece.left < right && piece.right > left) this.add(piece);
    }
    this.#stillBlocks = this.blockCount;
    this.#stillAreas = this.areaCount;
    this.#listOwned();
  }

  /** Lists all that may be in the window during the world's last step, after the terrain. */
  #listOwned(): void {
    const { stock, left, top, right, bottom } = this;
    this.blockCount = this.#stillBlocks;
    this.areaCount = this.#stillAreas;
    this.ownedCount = 0;
    for (let i = 0; i < stock.moverCount; i++) {
      const piece = stock.movers[i]!;
      const dx = Math.abs(piece.owner!.dx);
      const dy = Math.abs(piece.owner!.dy);
      const passes =
        piece.top - dy < bottom && piece.bottom + dy > top && piece.left - dx < right && piece.right + dx > left;
      if (passes || piece.restless) this.add(piece);
    }
    this.fixtureCount = this.ownedCount;
    if (this.guests !== undefined) this.guests.gather(this);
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
