import type { Place } from '../../navigation/graph/graph.js';
import type { Compass } from '../fine/compass.js';
import { PASSES } from '../fine/grain.js';
import { Search } from '../fine/search.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import type { Grower } from './grower.js';

/** Ticks for which a target is aimed at in the first round. Each round doubles it. */
const FIRST_TURN = 50_000;
/** Holds the tree, its queue and its keys to about 300 MB, whatever the budget. */
const MOST_STATES = 4_000_000;

/** How much of the budget has been spent, and what to do between any two sets of tries. */
export interface Meter {
  readonly spent: number;
  tick(): void;
}

export interface Allowance {
  /** The reading of the meter at which to stop. */
  readonly limit: number;
  /** Stop sooner, when so much has been spent with nothing new found. */
  readonly patience?: number;
  /** Called when the graph has gained something, to grow it from there. */
  readonly onGain: () => void;
  /** The places to search from. Default: all. */
  readonly from?: (place: Place) => boolean;
  readonly wantsDeath?: boolean;
  readonly needed?: () => boolean;
}

/** Runs the fine search from a graph's places in ever finer passes, and gives the graph what it finds. */
export class Refiner {
  private readonly search: Search;
  private readonly sought: Set<number>;
  private rooted = 0;

  constructor(
    puzzle: Puzzle,
    private readonly grower: Grower,
    compass: Compass,
    private readonly meter: Meter,
  ) {
    this.sought = new Set(grower.wanted);
    this.search = new Search(puzzle, grower.model, grower.graph, compass, this.sought);
  }

  get states(): number {
    return this.search.tree.size;
  }

  run({
    limit,
    patience = Infinity,
    onGain,
    from = () => true,
    wantsDeath = false,
    needed = () => true,
  }: Allowance): void {
    const { search, meter, sought } = this;
    const { graph, model, wanted } = this.grower;
    const addRoots = (): void => {
      for (const place of graph.places.slice(this.rooted)) if (from(place)) search.addRoot(place);
      this.rooted = graph.places.length;
    };
    addRoots();
    search.wantsDeath = wantsDeath;
    let last = Math.min(limit, meter.spent + patience);
    const open = (): boolean => wanted.size > 0 && needed() && search.tree.size < MOST_STATES;
    for (let pass = 0; pass < PASSES && open() && meter.spent < last; pass++) {
      if (pass > 0) search.refine();
      // In a whole game the budget buys so few ticks that the coarsest pass needs most of them.
      const share = pass === PASSES - 1 ? 1 : model.price > 1 ? 0.75 : 0.5;
      let end = meter.spent + (last - meter.spent) * share;
      const going = (): boolean => open() && meter.spent < end && !search.exhausted;
      for (let turn = FIRST_TURN * model.price; going(); turn *= 2) {
        for (const target of wanted) {
          if (!going()) break;
          search.agenda.aim(target);
          for (const until = meter.spent + turn; going() && wanted.has(target) && meter.spent < until; meter.tick()) {
            search.expand();
            if (search.found.length === 0) continue;
            for (const { from: place, inputs } of search.found.splice(0)) graph.play(place, inputs);
            onGain();
            for (const each of sought) if (!wanted.has(each)) sought.delete(each);
            addRoots();
            last = Math.min(limit, meter.spent + patience);
            end = Math.max(end, meter.spent + (last - meter.spent) * share * Number(patience < Infinity));
          }
        }
      }
    }
  }
}
