import { UNREACHABLE } from '../graph/distances.js';
import { Queue } from '../graph/queue.js';
import type { Place } from './places.js';

/** The most numbers that are kept of costs to recent destinations. */
const MOST_COSTS = 4_000_000;

/** The least costs to destinations. A point that moves needs many, so the moves are laid out flat. */
export class Routes {
  /** The moves into the place i are those from `starts[i]` up to `starts[i + 1]`. */
  private readonly starts: Int32Array;
  private readonly sources: Int32Array;
  private readonly prices: Int32Array;
  private readonly queue = new Queue();
  private readonly known = new Map<Place | undefined, Int32Array>();

  constructor(places: readonly Place[]) {
    const starts = (this.starts = new Int32Array(places.length + 1));
    for (const { moves } of places) for (const { to } of moves) starts[to.index]!++;
    for (let i = 1; i < starts.length; i++) starts[i]! += starts[i - 1]!;
    this.sources = new Int32Array(starts.at(-1)!);
    this.prices = new Int32Array(starts.at(-1)!);
    for (const { moves } of places) {
      for (const { from, to, cost } of moves) {
        const at = --starts[to.index]!;
        this.sources[at] = from.index;
        this.prices[at] = cost;
      }
    }
  }

  /** The cost in ticks from each place to a destination. */
  costsTo(destination: Place | undefined): Int32Array {
    const { known, starts, sources, prices, queue } = this;
    let costs = known.get(destination);
    if (costs) return costs;
    if (known.size * starts.length > MOST_COSTS) known.delete(known.keys().next().value);
    known.set(destination, (costs = new Int32Array(starts.length - 1).fill(UNREACHABLE)));
    if (destination) queue.push(destination.index, (costs[destination.index] = 0));
    while (queue.size > 0) {
      const cost = queue.lowest;
      const index = queue.pop();
      if (cost > costs[index]!) continue;
      for (let at = starts[index]!; at < starts[index + 1]!; at++) {
        const sum = cost + prices[at]!;
        if (sum < costs[sources[at]!]!) queue.push(sources[at]!, (costs[sources[at]!] = sum));
      }
    }
    return costs;
  }
}
