import type { Move, Place } from '../../navigation/graph/graph.js';

/** The moves' ends that are places. */
export const placeAfter = ({ to }: Move): Place | undefined => (typeof to === 'object' ? to : undefined);

/** The places that can be reached from some, or that can reach them: whichever way `next` leads. */
export function spread(from: Iterable<Place>, next: (place: Place) => Iterable<Place | undefined>): Set<Place> {
  const seen = new Set(from);
  for (const place of seen) for (const other of next(place)) if (other) seen.add(other);
  return seen;
}

/** Numbers each place by its region: the places that can all reach each other by some moves. Kosaraju's method. */
export function regionsOf(
  places: readonly Place[],
  into: readonly Move[][],
  usable: (move: Move) => boolean,
): Int32Array {
  const order: Place[] = [];
  const tried = new Int32Array(places.length).fill(-1);
  for (const first of places) {
    if (tried[first.index]! >= 0) continue;
    tried[first.index] = 0;
    for (const path = [first]; path.length > 0; ) {
      const { moves, index } = path.at(-1)!;
      const move = moves[tried[index]!++];
      const next = move && usable(move) ? placeAfter(move) : undefined;
      if (!move) order.push(path.pop()!);
      else if (next && tried[next.index]! < 0) {
        tried[next.index] = 0;
        path.push(next);
      }
    }
  }
  const regions = new Int32Array(places.length).fill(-1);
  for (const first of order.reverse()) {
    if (regions[first.index]! >= 0) continue;
    const back = ({ index }: Place): Place[] =>
      into[index]!.filter((move) => usable(move) && regions[move.from.index]! < 0).map(({ from }) => from);
    for (const { index } of spread([first], back)) regions[index] = first.index;
  }
  return regions;
}
