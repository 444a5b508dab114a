import type { Window } from '../collision/nearby.js';
import type { Piece } from '../collision/piece.js';

/** A box that moves on most ticks. All but `piece` is the grid's to set. */
export interface Filed<T> {
  readonly piece: Piece;
  cell: number;
  next: T | undefined;
}

/** Far-apart cells may share a number, which costs a comparison and nothing else. */
const cellAt = (column: number, row: number): number => (column & 0x7fff) | ((row & 0x7fff) << 15);

/**
 * Finds moving boxes by place. Each is in one list only, that of the cell of its top left corner, so moving costs
 * almost nothing. A search looks up and to the left by the size of the largest, so keep very unlike sizes apart.
 */
export class BodyGrid<T extends Filed<T>> {
  size = 0;
  private reach = 0;
  /** The first box of each list. Cells share lists. */
  #slots: (T | undefined)[] = [undefined];

  /** A cell is 2 to the power of `shift` pixels square. */
  constructor(private readonly shift: number) {}

  #slotOf(cell: number): number {
    return (cell + (cell >> 15) * 97) & (this.#slots.length - 1);
  }

  #link(body: T): void {
    const slot = this.#slotOf(body.cell);
    body.next = this.#slots[slot];
    this.#slots[slot] = body;
  }

  add(body: T): void {
    if (4 * ++this.size > this.#slots.length) {
      const old = this.#slots;
      this.#slots = Array<undefined>(4 * old.length).fill(undefined);
      for (let each of old) {
        while (each) {
          const { next } = each;
          this.#link(each);
          each = next;
        }
      }
    }
    this.#link(body);
    this.update(body);
  }

  remove(body: T): void {
    this.size--;
    this.#unlink(body);
  }

  #unlink(body: T): void {
    const slot = this.#slotOf(body.cell);
    let before = this.#slots[slot]!;
    if (before === body) this.#slots[slot] = body.next;
    else {
      while (before.next !== body) before = before.next!;
      before.next = body.next;
    }
    body.next = undefined;
  }

  /** Call it when one of its boxes has moved or changed size. */
  update(body: T): void {
    const { left, top, right, bottom } = body.piece;
    const cell = cellAt(left >> this.shift, top >> this.shift);
    this.reach = Math.max(this.reach, right - left, bottom - top);
    if (cell === body.cell) return;
    this.#unlink(body);
    body.cell = cell;
    this.#link(body);
  }

  /** Adds the boxes in a window that `viewer` meets. */
  gather(near: Window, viewer: { meets(body: T): boolean }): void {
    const { left, top, right, bottom } = near;
    const { shift, reach } = this;
    for (let row = (top - reach) >> shift; row <= bottom >> shift; row++) {
      for (let column = (left - reach) >> shift; column <= right >> shift; column++) {
        const cell = cellAt(column, row);
        for (let body = this.#slots[this.#slotOf(cell)]; body !== undefined; body = body.next) {
          if (body.cell === cell && body.piece.overlaps(left, top, right, bottom) && viewer.meets(body))
            near.add(body.piece);
        }
      }
    }
  }
}
