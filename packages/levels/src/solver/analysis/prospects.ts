import type { Move, Place } from '../../navigation/graph/graph.js';
import { Queue } from '../../navigation/graph/queue.js';
import type { Explorer } from '../growth/explorer.js';
import type { Examples } from './examples.js';
import { placeAfter, spread } from './regions.js';

/** Ticks of search for a way on from one place, after which all that lies ahead of it is given up. */
const PURSUIT = 400_000;
const STEPS = 1 << 12;

/** A way from a place. One by a death and a respawn has no move. */
type Way = readonly [from: Place, move?: Move];

/** Tells from which places of a graph a goal can still be reached. It searches echoes only where that is in doubt. */
export class Prospects {
  /** The places with a known way. */
  private readonly sure = new Set<Place>();
  private readonly givenUp = new Set<Place>();
  /** The places from which the examples have been copied. */
  private readonly copied = new Set<Place>();
  private readonly before = new Map<Place, Way[]>();
  private readonly after = new Map<Place, Place[]>();
  /** By place: how many of its moves have been taken in. */
  private readonly read = new Map<Place, number>();

  constructor(
    private readonly explorer: Explorer,
    private readonly examples: Examples,
    private readonly isSafe: (place: Place) => boolean = () => false,
  ) {}

  /** Takes in a way from one place to another. */
  link(from: Place, to: Place, move?: Move): void {
    if (!this.before.get(to)?.push([from, move])) this.before.set(to, [[from, move]]);
    if (!this.after.get(from)?.push(to)) this.after.set(from, [to]);
    if (this.sure.has(to) || this.isSafe(to)) this.assure([from, move]);
  }

  private assure(way: Way): void {
    const { sure, before, examples } = this;
    const ways = [way];
    for (const [place, move] of ways) {
      if (sure.has(place)) continue;
      sure.add(place);
      if (move) examples.add(move);
      for (const earlier of before.get(place) ?? []) ways.push(earlier);
    }
  }

  private takeIn(place: Place): void {
    if (this.isSafe(place)) this.assure([place]);
    for (const move of place.moves.slice(this.read.get(place) ?? 0)) {
      const end = placeAfter(move);
      if (end) this.link(place, end, move);
      else if (move.to === 'goal') this.assure([place, move]);
    }
    this.read.set(place, place.moves.length);
  }

  /** Decides for some places, and for all that are no echoes. */
  settle(going: () => boolean, more: readonly Place[] = []): void {
    const { explorer, sure, givenUp } = this;
    const { places } = explorer.graph;
    for (const place of places) this.takeIn(place);
    // The latest first: a way from there serves all the places that lead to it.
    for (const place of [...places.filter((each) => !explorer.isEcho(each)).reverse(), ...more]) {
      if (!sure.has(place) && !givenUp.has(place)) this.pursue(place, going);
    }
  }

  /** Searches ahead of a place: by the cheapest tries first, in spots where it has not been, and ever further off. */
  private pursue(start: Place, going: () => boolean): void {
    const { explorer, sure, givenUp, copied, after } = this;
    const { model, graph } = explorer;
    const queue = new Queue();
    const visits = new Map<number, number>();
    const crowds = new Map<Place, number>();
    const push = (place: Place, steps: number): void => {
      const turn = Math.min(crowds.get(place)! + (copied.has(place) ? 2 + 2 * explorer.turnOf(place) : 0), STEPS);
      queue.push(place.index, turn * STEPS + STEPS - 1 - Math.min(steps, STEPS - 1));
    };
    const meet = (from: Place, steps: number): void => {
      const unmet = (place: Place): Place[] => after.get(place)?.filter((to) => !crowds.has(to)) ?? [];
      for (const place of spread([from], unmet)) {
        if (!crowds.has(place)) {
          crowds.set(place, visits.get(place.spot) ?? 0);
          visits.set(place.spot, crowds.get(place)! + 1);
        } else if (place !== from) continue;
        if (!explorer.finished(place) && !givenUp.has(place)) push(place, steps);
      }
    };
    meet(start, 0);
    for (const end = model.ticks + PURSUIT; queue.size > 0 && model.ticks < end; ) {
      if (!going()) return;
      const steps = STEPS - 1 - (queue.lowest % STEPS);
      const place = graph.places[queue.pop()]!;
      if (explorer.finished(place)) continue;
      const changed = copied.has(place) ? this.search(place) : this.copy(place);
      if (sure.has(start)) return;
      for (const [index, each] of changed.entries()) meet(each, steps + 1 + index);
    }
    for (const place of crowds.keys()) givenUp.add(place);
  }

  /** This and `copy` return the places that may have gained moves. */
  private search(place: Place): Place[] {
    this.explorer.advance(place);
    this.takeIn(place);
    return [place];
  }

  private copy(place: Place): Place[] {
    const passed = new Set([place]);
    this.copied.add(place);
    this.examples.copy(this.explorer.graph, place, (from) => {
      this.takeIn(from);
      passed.add(from);
      return !this.sure.has(from);
    });
    return [...passed];
  }

  /** The places with a way to a goal, or to a place that is not decided. */
  get hopeful(): Set<Place> {
    const { explorer, sure, givenUp, before } = this;
    const { places } = explorer.graph;
    for (const place of places) this.takeIn(place);
    const open = places.filter((place) => !explorer.finished(place) && !givenUp.has(place));
    return spread([...sure, ...open], (place) => before.get(place)?.map(([from]) => from) ?? []);
  }
}
