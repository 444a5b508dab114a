import type { Place } from '../../navigation/graph/graph.js';
import type { Model } from '../models/model.js';
import type { Move } from '../puzzle/moves.js';
import type { Tree } from './tree.js';

const MOST_SAVES = 20_000;

/** Puts a model in the state of any node. It keeps snapshots of recent ones, and plays the rest again from those. */
export class Rewinder {
  private recent = new Map<number, unknown>();
  private older = new Map<number, unknown>();

  constructor(
    private readonly model: Model,
    private readonly tree: Tree,
    private readonly moves: readonly Move[],
    private readonly roots: ReadonlyMap<number, Place>,
  ) {}

  /** Returns a snapshot of the state, to come back to. */
  restore(node: number): unknown {
    const { tree, model } = this;
    const line: number[] = [];
    let saved: unknown;
    for (let at = node; ; at = tree.parent[at]!) {
      saved = this.roots.get(at)?.saved ?? this.recent.get(at) ?? this.older.get(at);
      if (saved) break;
      line.push(at);
    }
    model.load(saved);
    for (const at of line.reverse()) {
      const { input } = this.moves[tree.move[at]!]!;
      for (let tick = tree.ticks[at]!; tick > 0; tick--) model.step(input);
      // A dearer model's snapshots are larger too.
      if (this.recent.size * model.price >= MOST_SAVES) [this.older, this.recent] = [this.recent, new Map()];
      saved = model.save();
      this.recent.set(at, saved);
    }
    return saved;
  }
}
