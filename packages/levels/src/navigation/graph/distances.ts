import type { Move, Place } from './graph.js';
import { Queue } from './queue.js';

export const UNREACHABLE = 0x3fffffff;

/** For each place, the moves that lead to it. */
export function movesInto(places: readonly Place[]): Move[][] {
  const into = places.map((): Move[] => []);
  for (const { moves } of places)
    for (const move of moves) if (typeof move.to === 'object') into[move.to.index]!.push(move);
  return into;
}

/** The least cost from each place to any of some ends. A move that costs `Infinity` is not taken. */
export function distancesTo(
  into: readonly (readonly Move[])[],
  ends: Iterable<readonly [place: Place, cost: number]>,
  costOf: (move: Move) => number = ({ ticks }) => ticks,
): Int32Array {
  const distances = new Int32Array(into.length).fill(UNREACHABLE);
  const done = new Uint8Array(into.length);
  const queue = new Queue();
  const lower = ({ index }: Place, cost: number): void => {
    if (cost >= distances[index]!) return;
    distances[index] = cost;
    queue.push(index, cost);
  };
  for (const [place, cost] of ends) lower(place, cost);
  while (queue.size > 0) {
    const index = queue.pop();
    if (done[index]) continue;
    done[index] = 1;
    for (const move of into[index]!) lower(move.from, distances[index]! + costOf(move));
  }
  return distances;
}
