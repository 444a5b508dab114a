import { Graph, type GraphOptions, type Move, type Place } from '../../navigation/graph/graph.js';
import { mix } from '../../navigation/graph/hash.js';
import { Queue } from '../../navigation/graph/queue.js';
import { TIERS } from '../../navigation/graph/repertoire.js';
import type { Model } from '../models/model.js';
import { type Grower, noteFinds } from './grower.js';

/** By tier: when new tries are made, in a stage with the most changes so far and in an earlier one. */
const LATEST = [0, 3, 6];
const EARLIER = [2, 8, 9];
/** When a recipe is followed in an earlier stage. */
const REPEAT = 10;
/** For a spot that is known but for its props: one has been pushed further, has fallen or met a wall, or neither. */
const PUSHED = 1;
const REARRANGED = 2;
const ECHO = 40;
const RANK = 1 << 24;

/**
 * Builds the whole graph, the likeliest parts first: cheap moves before dear ones, and the stage with the most changes
 * before all others. So keys are gathered one after another, and not in every order.
 */
export class Explorer implements Grower {
  readonly graph: Graph;
  readonly found: Move[] = [];
  /** A job is a place's index times `TIERS`, plus a tier. */
  private readonly jobs = new Queue();
  private readonly depths = new Map<number, number>();
  private deepest = 0;
  private readonly looks = new Set<number>();
  private readonly echoes = new Map<Place, number>();
  /** By place: the tiers that are done. */
  private readonly done: number[] = [];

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
    this.done.push(0);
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
    this.push(place.index * TIERS);
  }

  /** A change that can be undone, such as standing on a plate, makes no later stage. */
  private noteReturn({ from, to }: Move): void {
    const depth = this.depths.get(from.stage)!;
    if (typeof to !== 'object' || !(this.depths.get(to.stage)! < depth)) return;
    this.depths.set(to.stage, depth);
    this.jobs.reprice((job) => this.cost(job));
  }

  private rank(job: number): number {
    const [place, tier] = [this.graph.places[Math.floor(job / TIERS)]!, job % TIERS];
    const behind = this.deepest - this.depths.get(place.stage)!;
    const repeats = this.graph.knows(place, tier);
    const echo = this.echoes.get(place);
    if (echo === ECHO || (echo !== undefined && behind > 0)) return ECHO + tier;
    if (echo !== undefined) return tier === 0 ? echo : EARLIER[tier]!;
    if (behind === 0) return LATEST[tier]! + Number(repeats);
    return repeats ? REPEAT + Math.min(behind + tier, ECHO - REPEAT - 1) : EARLIER[tier]!;
  }

  /** Plain moves spread from the start, which keeps ways short. The dearer ones begin where that ended. */
  private cost(job: number): number {
    const ticks = Math.min(this.graph.places[Math.floor(job / TIERS)]!.ticks, RANK - 1);
    return this.rank(job) * RANK + (job % TIERS === 0 ? ticks : RANK - 1 - ticks);
  }

  private push(job: number): void {
    this.jobs.push(job, this.cost(job));
  }

  /** Whether every tier has been tried from a place. */
  finished({ index }: Place): boolean {
    return this.done[index] === TIERS;
  }

  get complete(): boolean {
    return this.jobs.size === 0;
  }

  grow(): boolean {
    const { jobs, graph } = this;
    while (jobs.size > 0) {
      const promised = jobs.lowest;
      const job = jobs.pop();
      // A job's turn only ever gets later, as stages are found and recipes are learnt.
      if (this.cost(job) > promised) {
        this.push(job);
        continue;
      }
      const place = graph.places[Math.floor(job / TIERS)]!;
      graph.expand(place, job % TIERS);
      if (++this.done[place.index]! < TIERS) this.push(job + 1);
      return true;
    }
    return false;
  }
}
