import type { Graph, Move } from '../../navigation/graph/graph.js';
import type { Model } from '../models/model.js';

/** Grows a graph of one model, in an order of its own. */
export interface Grower {
  readonly model: Model;
  readonly graph: Graph;
  /** The first move that touched each target, for the caller to take. */
  readonly found: Move[];
  /** The targets that no move has touched yet. */
  readonly wanted: Set<number>;
  /** Makes one more set of tries. False when there is none left to make. */
  grow(): boolean;
}

/** Keeps a move that touches a wanted target. */
export function noteFinds({ found, wanted }: Pick<Grower, 'found' | 'wanted'>, move: Move): void {
  if (move.touches.filter((target) => wanted.delete(target)).length > 0) found.push(move);
}
