import type { Rect } from '@surefoot/controller';
import { grown, overlap } from './changes.js';
import { isWait, type Move, type Place } from './places.js';
import { Rail } from './rail.js';
import type { Surveyor } from './survey.js';
import { Bearing, type Motion, trackOf } from './track.js';

/** In ticks, how much dearer than the best a move may be. Only `RETREAT` takes in moves that lead back. */
export const [STRICT, LOOSE, RETREAT] = [0, 1, 2];
const DETOURS = [6, 120];
/** The most shortlists that are kept. */
const MOST_LISTS = 100_000;

/** The moves whose range comes near a square. */
interface Square {
  readonly box: Rect;
  readonly moves: readonly Move[];
  /** For each move: the index of the place that it leaves, that of the place it leads to, and its cost. */
  readonly numbers: Int32Array;
  /** Made when first needed. Null for a move that misses the square after all. */
  readonly rails: (Rail | null | undefined)[];
}

/** Tells which moves a character may be in the middle of. That is why a pilot needs no memory. */
export class Rails {
  private readonly squares = new Map<number, Square>();
  private shortlists = new WeakMap<Int32Array, Map<number, readonly Rail[]>>();
  private lists = 0;
  private readonly size: number;

  constructor(
    private readonly surveyor: Surveyor,
    private readonly places: readonly Place[],
  ) {
    this.size = surveyor.spots.size;
  }

  /** The rails about a character that are good for some costs, cheapest first. */
  about({ x, y, bearing }: Motion, costs: Int32Array, detour: number): readonly Rail[] {
    const { size, squares } = this;
    const column = Math.floor(x / size);
    const row = Math.floor(y / size);
    const key = (row * 0x100000 + column) * 4 + bearing;
    const known = this.shortlists.get(costs)?.get(3 * key + detour);
    if (known) return known;
    if (!squares.has(key))
      squares.set(key, this.square({ x: column * size, y: row * size, width: size, height: size }, bearing));
    const good = this.shortlist(squares.get(key)!, bearing, costs, detour);
    if (++this.lists % MOST_LISTS === 0) this.shortlists = new WeakMap();
    const { shortlists } = this;
    (shortlists.get(costs) ?? shortlists.set(costs, new Map()).get(costs)!).set(3 * key + detour, good);
    return good;
  }

  /** Only on still ground can a character go to the very point where a move begins. */
  private slackAt(place: Place): number {
    return place.stance === 'ground' && !place.carried ? this.size / 5 : this.size;
  }

  private square(box: Rect, bearing: number): Square {
    const moves: Move[] = [];
    const widest = grown(box, this.size + 1);
    for (const place of this.places) {
      if (!place.survey || !overlap(place.survey.range, widest)) continue;
      const near = grown(box, this.slackAt(place) + 1);
      for (const move of place.moves) {
        const { way, to } = move;
        if ((way.walk && bearing >= Bearing.HOLDING) || (bearing === Bearing.RIDING && !place.ride && !to.ride))
          continue;
        if (overlap(way.range, near) && !isWait(move)) moves.push(move);
      }
    }
    const numbers = new Int32Array(3 * moves.length);
    moves.forEach(({ from, to, cost }, i) => {
      numbers[3 * i] = from.index;
      numbers[3 * i + 1] = to.index;
      numbers[3 * i + 2] = cost;
    });
    return { box, moves, numbers, rails: moves.map(() => undefined) };
  }

  private shortlist(
    { box, moves, numbers, rails }: Square,
    bearing: number,
    costs: Int32Array,
    detour: number,
  ): Rail[] {
    const good: Rail[] = [];
    for (let i = 0; i < moves.length; i++) {
      const gain = costs[numbers[3 * i]!]! - costs[numbers[3 * i + 1]!]!;
      if (detour !== RETREAT && (gain <= 0 || numbers[3 * i + 2]! > gain + DETOURS[detour]!)) continue;
      if (rails[i] === undefined) {
        const move = moves[i]!;
        const rail = new Rail(move, trackOf(move, this.surveyor), box, bearing, this.slackAt(move.from));
        rails[i] = rail.last < 0 ? null : rail;
      }
      if (rails[i]) good.push(rails[i]!);
    }
    return good.sort((a, b) => a.rest + costs[a.to]! - b.rest - costs[b.to]!);
  }
}
