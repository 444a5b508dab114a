import type { Window } from '../collision/nearby.js';
import type { Piece } from '../collision/piece.js';
import { type Box, BoxIndex } from './box-index.js';

/** The ids of characters lie above those of platforms and zones. */
export const FIRST_BODY = 0x20000000;

/** Pixels that a body may move before it is filed anew. */
const ROOM = 32;

/** A character as others meet it: a box that moves. */
export interface Occupant {
  readonly id: number;
  readonly piece: Piece;
  readonly solid: boolean;
  /** The box under which it is filed, which has room for it to move on. */
  filed: Box | undefined;
  /** The object in the user's hand. */
  readonly character: unknown;
  /** Where it comes among those that platforms move in this step, lowest first. Undefined if none is near. */
  rank(): number | undefined;
  ride(): void;
}

/** The living characters of a world that has had a solid one, by id and by place. */
export class Bodies {
  readonly byId = new Map<number, Occupant>();
  /** It has had a pushable one. */
  anyPushable = false;
  readonly #solid = new BoxIndex<Occupant>();
  readonly #others = new BoxIndex<Occupant>();

  get anySolid(): boolean {
    return this.#solid.size !== 0;
  }

  /** Call it when a body has moved. Before it turns solid or stops being so, remove it. */
  file(body: Occupant): void {
    const { left, top, right, bottom } = body.piece;
    const { filed } = body;
    if (filed && left >= filed.left && top >= filed.top && right <= filed.right && bottom <= filed.bottom) return;
    const index = body.solid ? this.#solid : this.#others;
    body.filed = index.set(body, left - ROOM, top - ROOM, right + ROOM, bottom + ROOM);
    this.byId.set(body.id, body);
  }

  remove(body: Occupant): void {
    body.filed = undefined;
    this.#solid.delete(body);
    this.#others.delete(body);
    if (this.byId.get(body.id) === body) this.byId.delete(body.id);
  }

  /** Adds the bodies in a window that `viewer` meets. Only a solid viewer meets those that are not solid. */
  gather(near: Window, viewer: { readonly solid: boolean; meets(body: Occupant): boolean }): void {
    const { left, top, right, bottom } = near;
    for (let pass = viewer.solid ? 2 : 1; pass > 0; pass--) {
      const index = pass === 1 ? this.#solid : this.#others;
      if (index.size === 0) continue;
      for (let i = index.search(left, top, right, bottom); i-- > 0; ) {
        const body = index.found[i]!;
        if (body.piece.overlaps(left, top, right, bottom) && viewer.meets(body)) near.add(body.piece);
      }
    }
  }

  /** Lets the platforms carry and push every body before any steps, so that the order of the steps does not matter. */
  ride(): void {
    if (!this.anySolid) return;
    const riders: [rank: number, body: Occupant][] = [];
    for (const body of this.byId.values()) {
      const rank = body.rank();
      if (rank !== undefined) riders.push([rank, body]);
    }
    for (const [, body] of riders.sort((a, b) => a[0] - b[0] || a[1].id - b[1].id)) body.ride();
  }
}
