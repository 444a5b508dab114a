import { Piece } from '../collision/piece.js';
import type { Rect } from '../geometry.js';
import type { Direction } from '../level/level.js';
import { BoxIndex } from '../world/box-index.js';
import { toOwn, toWorld, turnBox } from '../world/direction.js';
import { setBox } from '../world/turned.js';
import { gridBox, type NumberedRoom, shifted } from './atlas.js';

/** How far a side wall goes on above and below its room, in px. */
export const SKY = 4096;
const PIT = 256;
/** Rooms and walls are large, so they are filed at a quarter of their size. */
const SHRINK = 2;

/** A room's box in the frame of a character with this gravity. */
export const ownBounds = (gravity: Direction, { bounds }: NumberedRoom): Rect => turnBox(toOwn, gravity, bounds);

function file<T>(index: BoxIndex<T>, item: T, ...boxes: Rect[]): void {
  const left = Math.min(...boxes.map(({ x }) => x));
  const top = Math.min(...boxes.map(({ y }) => y));
  const right = Math.max(...boxes.map(({ x, width }) => x + width));
  const bottom = Math.max(...boxes.map(({ y, height }) => y + height));
  index.set(item, left >> SHRINK, top >> SHRINK, right >> SHRINK, bottom >> SHRINK);
}

/** The first `count` of `index.found` may meet the box. Right and bottom edges are exclusive. */
export const search = (index: BoxIndex<unknown>, left: number, top: number, right: number, bottom: number): number =>
  index.search(left >> SHRINK, top >> SHRINK, right >> SHRINK, bottom >> SHRINK);

/** The rooms of one world and depth. */
export class Layer {
  readonly rooms = new BoxIndex<NumberedRoom>();
  readonly #walls: { [Way in Direction]?: BoxIndex<Piece> } = {};

  constructor(private readonly all: readonly NumberedRoom[]) {
    for (const room of all) file(this.rooms, room, room.bounds, shifted(gridBox(room.level), room.place));
    // Made now, so that no tick has to.
    this.walls('down');
  }

  /** The rooms that overlap a box, in their order. */
  meeting({ x, y, width, height }: Rect): NumberedRoom[] {
    const [right, bottom] = [x + width, y + height];
    return this.rooms.found
      .slice(0, search(this.rooms, x, y, right, bottom))
      .filter(({ bounds: b }) => b.x < right && b.x + b.width > x && b.y < bottom && b.y + b.height > y)
      .sort((a, b) => a.index - b.index);
  }

  /** The same for a box in the frame of a character with this gravity. */
  meetingOwn(gravity: Direction, box: Rect): NumberedRoom[] {
    return this.meeting(turnBox(toWorld, gravity, box));
  }

  at(x: number, y: number): NumberedRoom | undefined {
    return this.meeting({ x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 })[0];
  }

  /** The walls along those parts of the rooms' sides where no room lies. Gravity says which edges are the sides. */
  walls(gravity: Direction): BoxIndex<Piece> {
    if (this.#walls[gravity]) return this.#walls[gravity];
    const walls = (this.#walls[gravity] = new BoxIndex<Piece>());
    for (const room of this.all.filter(({ level }) => !level.openSides)) {
      const { x, y, width, height } = ownBounds(gravity, room);
      for (const side of [x - 1, x + width]) {
        for (const [from, to] of this.#spans(gravity, side, y, y + height)) {
          // It is one pixel thick, since the sky or the pit of another room may lie right behind it.
          const box = turnBox(toWorld, gravity, { x: side, y: from, width: 1, height: to - from });
          if (from < to) file(walls, setBox(new Piece(), box), box);
        }
      }
    }
    return walls;
  }

  /** Where a side needs a wall, from top to bottom. A span may be empty. */
  *#spans(gravity: Direction, x: number, top: number, bottom: number): Generator<[from: number, to: number]> {
    const column = (y: number, height: number): Rect[] =>
      this.meetingOwn(gravity, { x, y, width: 1, height }).map((room) => ownBounds(gravity, room));
    let from = top;
    if (column(top, 1).length === 0) {
      // It ends well under a room above, or its top would be a ledge in that room's pit.
      const above = column(top - SKY, SKY).map(({ y, height }) => y + height + PIT);
      from = Math.min(top, Math.max(top - SKY, ...above));
    }
    for (const { y, height } of column(top, bottom - top).sort((a, b) => a.y - b.y)) {
      yield [from, y];
      from = Math.max(from, y + height);
    }
    if (from < bottom) yield [from, Math.min(bottom + PIT, ...column(bottom, PIT).map(({ y }) => y))];
  }
}
