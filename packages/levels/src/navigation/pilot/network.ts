import type { Character, Point } from '@surefoot/controller';
import { distancesTo, movesInto } from '../graph/distances.js';
import type { Graph, Move, Place } from '../graph/graph.js';
import { along, below, downOf } from '../graph/inputs.js';
import { costOf, Rails } from './rails.js';

/** The most numbers that are kept of costs to recent destinations. */
const MOST_COSTS = 4_000_000;

/** A finished graph, with what pilots need to look up in it. */
export class Network {
  readonly rails: Rails;
  readonly size: number;
  private readonly down: Point;
  private readonly into: Move[][];
  private readonly bySpot = new Map<number, Place>();
  /** The places where one can stay, by their spot along the floor. */
  private readonly columns = new Map<number, Place[]>();
  private readonly costs = new Map<Place | undefined, Int32Array>();

  constructor(readonly graph: Graph) {
    this.rails = new Rails(graph);
    this.size = graph.spots.size;
    this.down = downOf(graph.simulation.player);
    this.into = movesInto(graph.places);
    for (const place of graph.places) {
      this.bySpot.set(place.spot, place);
      const slips = place.stance === 'spring' || (place.stance === 'hold' && place.state === 'wallSlide');
      const column = Math.floor(along(this.down, place.position) / this.size);
      if (!slips && !this.columns.get(column)?.push(place)) this.columns.set(column, [place]);
    }
  }

  /** The place that a character is in, or else one beside it. */
  placeOf(character: Character): Place | undefined {
    const { bySpot } = this;
    const { spots } = this.graph;
    return bySpot.get(spots.of(character)) ?? bySpot.get(spots.of(character, -1)) ?? bySpot.get(spots.of(character, 1));
  }

  /** The places within some spots of a point, measured along the floor. */
  *around(point: Point, spots: number): Generator<Place> {
    const column = Math.floor(along(this.down, point) / this.size);
    for (let offset = -spots; offset <= spots; offset++) yield* this.columns.get(column + offset) ?? [];
  }

  /** The place to go to for a point: the nearest, where being under it counts as nearer. */
  destination(point: Point): Place | undefined {
    const { down, size, columns } = this;
    const [across, level] = [along(down, point), below(down, point)];
    let best: Place | undefined;
    let least = Infinity;
    for (let offset = -2; offset <= 2; offset++) {
      for (const place of columns.get(Math.floor(across / size) + offset) ?? []) {
        const drop = below(down, place.position) - level;
        const detour = place.ride ? size : place.stance === 'hold' ? size / 2 : 0;
        const distance = Math.abs(along(down, place.position) - across) + (drop < 0 ? -2 * drop : drop / 2) + detour;
        if (distance < least) [best, least] = [place, distance];
      }
    }
    return best;
  }

  /** The cost in ticks from each place to a destination. */
  costsTo(destination: Place | undefined): Int32Array {
    const { costs, into } = this;
    let found = costs.get(destination);
    if (found) return found;
    if (costs.size * into.length > MOST_COSTS) costs.delete(costs.keys().next().value);
    found = distancesTo(into, destination ? [[destination, 0]] : [], costOf);
    costs.set(destination, found);
    return found;
  }
}
