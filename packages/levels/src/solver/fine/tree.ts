import { doubled } from '../../navigation/graph/queue.js';

export const ROOT = -1;

/**
 * Every state that the search has kept, in 32 bytes each. A node holds no snapshot: it is its parent with one move
 * held for some ticks. A node whose parent is `ROOT` is a place of the graph.
 */
export class Tree {
  size = 0;
  parent = new Int32Array(1024);
  move = new Int32Array(1024);
  ticks = new Int32Array(1024);
  /** Ticks from the start, and a little for each change of move. */
  cost = new Int32Array(1024);
  /** The middle of the body. */
  x = new Int32Array(1024);
  y = new Int32Array(1024);
  stage = new Int32Array(1024);
  /** How long it must wait its turn, because others like it came first. */
  delay = new Int32Array(1024);

  /** Makes room for one more node, for the caller to fill in. */
  add(): number {
    if (this.size === this.parent.length) {
      for (const field of ['parent', 'move', 'ticks', 'cost', 'x', 'y', 'stage', 'delay'] as const) {
        this[field] = doubled(this[field]);
      }
    }
    return this.size++;
  }
}
