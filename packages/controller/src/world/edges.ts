import type { Window } from '../collision/nearby.js';
import { Piece } from '../collision/piece.js';
import type { Rect } from '../geometry.js';

export const KILL_MARGIN = 48;
/** Where even an open world ends, so that every coordinate stays a small integer. */
export const EDGE = 1 << 25;

const wall = (sides: Partial<Piece>): Piece =>
  Object.assign(new Piece(), { left: -2 * EDGE, top: -2 * EDGE, right: 2 * EDGE, bottom: 2 * EDGE }, sides);

/** Where a world ends, as seen under one direction of gravity: a wall at each side, and a line below. */
export class Edges {
  readonly killLine: number;
  /** The side walls and the roof. */
  readonly walls: readonly [Piece, Piece, Piece];

  constructor(
    readonly bounds: Rect,
    readonly openSides = false,
  ) {
    const { x, y, width, height } = bounds;
    this.killLine = (y + height + KILL_MARGIN) | 0;
    this.walls = [
      wall({ right: openSides ? -EDGE : x | 0 }),
      wall({ left: openSides ? EDGE : (x + width) | 0 }),
      wall({ bottom: -EDGE }),
    ];
  }

  gather(near: Window): void {
    const { walls } = this;
    if (near.left < walls[0].right) near.add(walls[0]);
    if (near.right > walls[1].left) near.add(walls[1]);
    if (near.top < walls[2].bottom) near.add(walls[2]);
  }
}
