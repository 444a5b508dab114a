import type { Window } from '../collision/nearby.js';
import { BodyGrid, type Filed } from './body-grid.js';

/** The ids of characters lie above those of platforms and zones. */
export const FIRST_BODY = 0x20000000;

/** A character as others meet it: a box that moves. */
export interface Occupant extends Filed<Occupant> {
  readonly id: number;
  readonly solid: boolean;
  /** The grid that holds it, if any. */
  grid: BodyGrid<Occupant> | undefined;
  /** The object in the user's hand. */
  readonly character: unknown;
  /** Where it comes among those that platforms move in this step, lowest first. Undefined if none is near. */
  rank(): number | undefined;
  /** The first call in a step takes the platforms' moves. A later one crushes it if it is inside one. */
  ride(): void;
}

/** The living characters of a world that has had a solid one, by id and by place. */
export class Bodies {
  readonly byId = new Map<number, Occupant>();
  /** It has had a pushable one. */
  anyPushable = false;
  /** In a world's step: those that were pushed on by a body that a platform moved. */
  readonly squeezed = new Set<Occupant>();
  /** For solid bodies and then for others: those of up to 64 px, and the larger ones. */
  readonly #grids = [6, 9, 6, 9].map((shift) => new BodyGrid<Occupant>(shift));

  get anySolid(): boolean {
    return this.#grids[0]!.size + this.#grids[1]!.size !== 0;
  }

  /** Call it when a body has moved. Before it turns solid or stops being so, remove it. */
  file(body: Occupant): void {
    const { left, top, right, bottom } = body.piece;
    const grid = this.#grids[(body.solid ? 0 : 2) + (right - left > 64 || bottom - top > 64 ? 1 : 0)]!;
    if (grid === body.grid) return grid.update(body);
    body.grid?.remove(body);
    (body.grid = grid).add(body);
    this.byId.set(body.id, body);
  }

  remove(body: Occupant): void {
    body.grid?.remove(body);
    body.grid = undefined;
    if (this.byId.get(body.id) === body) this.byId.delete(body.id);
  }

  /** Adds the bodies in a window that `viewer` meets. Only a solid viewer meets those that are not solid. */
  gather(near: Window, viewer: { readonly solid: boolean; meets(body: Occupant): boolean }): void {
    for (let i = viewer.solid ? 4 : 2; i-- > 0; ) {
      const grid = this.#grids[i]!;
      if (grid.size !== 0) grid.gather(near, viewer);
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
    // A platform has no collision while it pushes, so one body may have pressed another into it.
    for (const body of this.squeezed) {
      this.squeezed.delete(body);
      // It may not have ridden yet.
      body.ride();
      body.ride();
    }
  }
}
