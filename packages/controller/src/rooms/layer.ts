import { Piece } from '../collision/piece.js';
import type { Rect } from '../geometry.js';
import { BoxIndex } from '../world/box-index.js';
import { gridBox, type NumberedRoom, shifted } from './atlas.js';

/** How far a side wall goes on above and below its room, in px. */
const SKY = 4096;
const PIT = 256;
/** Rooms and walls are large, so they are filed at a quarter of their size. */
const SHRINK = 2;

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

/** The rooms of one world and depth, and the walls along those parts of their sides where no room lies. */
export class Layer {
  readonly rooms = new BoxIndex<NumberedRoom>();
  readonly walls = new BoxIndex<Piece>();

  constructor(rooms: readonly NumberedRoom[]) {
    for (const room of rooms) file(this.rooms, room, room.bounds, shifted(gridBox(room.level), room.place));
    for (const { bounds, level } of rooms) {
      if (level.openSides) continue;
      this.#addWalls(bounds.x - 1, bounds.y, bounds.y + bounds.height);
      this.#addWalls(bounds.x + bounds.width, bounds.y, bounds.y + bounds.height);
    }
  }

  /** The rooms that overlap a box, in their order. */
  meeting(left: number, top: number, right: number, bottom: number): NumberedRoom[] {
    return this.rooms.found
      .slice(0, search(this.rooms, left, top, right, bottom))
      .filter(({ bounds: b }) => b.x < right && b.x + b.width > left && b.y < bottom && b.y + b.height > top)
      .sort((a, b) => a.index - b.index);
  }

  at(x: number, y: number): NumberedRoom | undefined {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    return this.meeting(left, top, left + 1, top + 1)[0];
  }

  /** A wall is one pixel thick, since the sky or the pit of another room may lie right behind it. */
  #addWalls(x: number, top: number, bottom: number): void {
    const column = (from: number, to: number): Rect[] => this.meeting(x, from, x + 1, to).map(({ bounds }) => bounds);
    const add = (from: number, to: number): void => {
      if (from >= to) return;
      const wall = Object.assign(new Piece(), { left: x, top: from, right: x + 1, bottom: to });
      file(this.walls, wall, { x, y: from, width: 1, height: to - from });
    };
    let from = top;
    if (!this.at(x, top)) {
      // It ends well under a room above, or its top would be a ledge in that room's pit.
      const above = column(top - SKY, top).map(({ y, height }) => y + height + PIT);
      from = Math.min(top, Math.max(top - SKY, ...above));
    }
    for (const { y, height } of column(top, bottom).sort((a, b) => a.y - b.y)) {
      add(from, y);
      from = Math.max(from, y + height);
    }
    if (from < bottom) add(from, Math.min(bottom + PIT, ...column(bottom, bottom + PIT).map(({ y }) => y)));
  }
}
