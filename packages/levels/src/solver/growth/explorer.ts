import { Graph, type GraphOptions, type Move, type Place } from '../../navigation/graph/graph.js';
import { mix } from '../../navigation/graph/hash.js';
import { Queue } from '../../navigation/graph/queue.js';
import { TIERS } from '../../navigation/graph/repertoire.js';
import type { Model } from '../models/model.js';
import { type Grower, noteFinds } from './grower.js';

/** A place has a turn for each tier, and one more for each tier in which it only followed a recipe. */
const TURNS = 2 * TIERS;
/** By tier: when new tries are made, in a stage with the most changes so far and in an earlier one. */
const LATEST = [0, 3, 6];
const EARLIER = [2, 8, 9];
/** When a recipe is followed in an earlier stage. */
const REPEAT = 10;
/** For a spot that is known but for its props: one has been pushed further, has fallen or met a wall, or neither. */
const PUSHED = 1;
const REARRANGED = 2;
const ECHO = 40;
/** When the first two of those are searched in an earlier stage. */
const LAST = ECHO - TIERS;
/** When all the tries are made that a recipe left out. */
const THOROUGH = ECHO + TIERS;
const RANK = 1 << 24;
/** The ticks for which echoes are searched when nothing is missing. It is enough for all those of a small puzzle. */
const ECHO_TICKS = 500_000;

/**
 * Builds the whole graph, the likeliest parts first: cheap moves before dear ones, and the stage with the most changes
 * before all others. So keys are gathered one after another, and not in every order.
 */
export class Explorer implements Grower {
  readonly graph: Graph;
  readonly found: Move[] = [];
  /** A job is a place's index times `TURNS`, plus a turn. */
  private readonly jobs = new Queue();
  private readonly depths = new Map<number, number>();
  private deepest = 0;
  private readonly looks = new Set<number>();
  private readonly echoes = new Map<Place, number>();
  /** By place: its next turn, and a bit for each turn that it needs. */
  private readonly turns: number[] = [];
  private readonly needs: number[] = [];
  /** The model's tick after which `fill` leaves echoes alone. */
  private lastEcho: number | undefined;

  constructor(
    readonly model: Model,
    readonly wanted: Set<number>,
    private readonly options: Pick<GraphOptions, 'detail' | 'recipes'> & {
      readonly skips?: (place: Place) => boolean;
    } = {},
  ) {
    this.graph = new Graph(model, {
      ...options,
      onPlace: (place) => this.admit(place),
      onMove: (move) => {
        noteFinds(this, move);
        this.noteReturn(move);
      },
    });
  }

  private admit(place: Place): void {
    const { depths, looks } = this;
    this.turns.push(0);
    this.needs.push((1 << TIERS) - 1);
    if (this.options.skips?.(place)) return;
    if (!depths.has(place.stage)) {
      const depth = place.via ? depths.get(place.via.from.stage)! + 1 : 0;
      depths.set(place.stage, depth);
      this.deepest = Math.max(this.deepest, depth);
    }
    const isNew = (hash: number): boolean => !looks.has(hash) && !!looks.add(hash);
    const stage = mix(place.stage, this.options.detail?.() ?? 0);
    const { places, outline } = this.model.arrangement();
    const pushed = places.filter((prop) => isNew(mix(mix(~stage, outline), prop))).length > 0;
    const rearranged = isNew(mix(mix(stage, place.spot), outline));
    if (!isNew(mix(stage, place.spot))) this.echoes.set(place, pushed ? PUSHED : rearranged ? REARRANGED : ECHO);
    this.push(place.index * TURNS);
  }

  /** A change that can be undone, such as standing on a plate, makes no later stage. */
  private noteReturn({ from, to }: Move): void {
    const depth = this.depths.get(from.stage)!;
    if (typeof to !== 'object' || !(this.depths.get(to.stage)! < depth)) return;
    this.depths.set(to.stage, depth);
    this.jobs.reprice((job) => this.cost(job));
  }

  private rank(place: Place, tier: number): number {
    const echo = this.echoes.get(place);
    if (echo === ECHO || tier >= TIERS) return ECHO + tier;
    const behind = this.deepest - this.depths.get(place.stage)!;
    if (echo !== undefined) return behind > 0 ? LAST + tier : tier === 0 ? echo : EARLIER[tier]!;
    const repeats = this.graph.knows(place, tier);
    if (behind === 0) return LATEST[tier]! + Number(repeats);
    return repeats ? Math.min(REPEAT + behind + tier, LAST - 1) : EARLIER[tier]!;
  }

  /** Plain moves spread from the start, which keeps ways short. The dearer ones begin where that ended. */
  private cost(job: number): number {
    const [place, turn] = [this.graph.places[Math.floor(job / TURNS)]!, job % TURNS];
    const ticks = Math.min(place.ticks, RANK - 1);
    return this.rank(place, turn) * RANK + (turn === 0 ? ticks : RANK - 1 - ticks);
  }

  private push(job: number): void {
    this.jobs.push(job, this.cost(job));
  }

  /** How far the search from a place has come, from 0. */
  turnOf({ index }: Place): number {
    return this.turns[index]!;
  }

  /** Whether every move has been tried from a place. */
  finished(place: Place): boolean {
    return this.turnOf(place) === TURNS;
  }

  /** An echo has only a new mixture of what other places have: its spot is known, and so is each prop's place. */
  isEcho(place: Place): boolean {
    return this.echoes.get(place) === ECHO;
  }

  private hasJobBefore(rank: number): boolean {
    return this.jobs.size > 0 && this.jobs.lowest < rank * RANK;
  }

  /** The plain moves have been tried from every place of the latest stage. */
  get sketched(): boolean {
    return !this.hasJobBefore(LATEST[1]!);
  }

  /** Every place has been searched, but for echoes. With several props those are too many to search. */
  get outlined(): boolean {
    return !this.hasJobBefore(ECHO);
  }

  /** Gives a place its next turn now. */
  advance(place: Place): void {
    const { graph, needs } = this;
    const { index } = place;
    let turn = this.turnOf(place);
    if (graph.expand(place, turn % TIERS, turn >= TIERS) === 'followed') needs[index]! |= 1 << (turn + TIERS);
    do turn++;
    while (turn < TURNS && !(needs[index]! & (1 << turn)));
    this.turns[index] = turn;
    if (turn < TURNS) this.push(index * TURNS + turn);
  }

  grow(): boolean {
    const { jobs, graph } = this;
    while (jobs.size > 0) {
      const promised = jobs.lowest;
      const job = jobs.pop();
      const place = graph.places[Math.floor(job / TURNS)]!;
      if (job % TURNS < this.turnOf(place)) continue;
      // A job's turn only ever gets later, as stages are found and recipes are learnt.
      if (this.cost(job) > promised) {
        this.push(job);
        continue;
      }
      this.advance(place);
      return true;
    }
    return false;
  }

  /** Grows until it is outlined, and then among its echoes for a while, for as long as `going` says so. */
  fill(going: () => boolean): void {
    while (!this.outlined && going()) this.grow();
    const end = (this.lastEcho ??= this.model.ticks + ECHO_TICKS);
    while (this.hasJobBefore(this.model.ticks < end ? THOROUGH : ECHO) && going()) this.grow();
  }
}
