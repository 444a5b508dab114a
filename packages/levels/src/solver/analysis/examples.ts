import type { Graph, Move, Place } from '../../navigation/graph/graph.js';
import { mix } from '../../navigation/graph/hash.js';
import { placeAfter } from './regions.js';

/** How many ways are copied from one place. */
const MOST_COPIES = 3;

/**
 * The known ways to a goal. Most still work from the same spot when a far crate or door has changed, and to copy one
 * takes far fewer ticks than a search.
 */
export class Examples {
  /** The first move of each place's way. */
  private readonly firstMoves = new Map<Place, Move>();
  /** By spot: a place for each stage and each kind of surroundings. */
  private readonly bySpot = new Map<number, Map<number, Place>>();

  /** The move must end at a goal, or where a way is known already. */
  add(move: Move): void {
    const { from } = move;
    this.firstMoves.set(from, move);
    const known = this.bySpot.get(from.spot) ?? new Map<number, Place>();
    const key = mix(from.stage, from.likeness);
    if (!known.has(key)) this.bySpot.set(from.spot, known.set(key, from));
  }

  /** Plays the ways of the places most like one, each until it goes otherwise. `goOn` is asked after each move. */
  copy(graph: Graph, start: Place, goOn: (from: Place) => boolean): void {
    const score = ({ stage, likeness }: Place): number =>
      2 * Number(stage === start.stage) + Number(likeness === start.likeness);
    const alike = [...(this.bySpot.get(start.spot)?.values() ?? [])].sort((a, b) => score(b) - score(a));
    for (const example of alike.slice(0, MOST_COPIES)) {
      let from = start;
      for (let move = this.firstMoves.get(example); move; move = this.firstMoves.get(placeAfter(move)!)) {
        graph.play(from, move.inputs);
        const to = graph.simulation.player.state === 'dead' ? undefined : graph.here();
        if (!goOn(from)) return;
        if (!to || to.spot !== placeAfter(move)?.spot) break;
        from = to;
      }
    }
  }
}
