import { distancesTo, movesInto, UNREACHABLE } from '../../navigation/graph/distances.js';
import { Graph, type Move, type Place } from '../../navigation/graph/graph.js';
import { NOTHING } from '../../navigation/graph/inputs.js';
import { Queue } from '../../navigation/graph/queue.js';
import { TIERS } from '../../navigation/graph/repertoire.js';
import type { Model } from '../models/model.js';
import { type Grower, noteFinds } from './grower.js';

/** In ticks, how long each kind of job is put off: the guide's moves, the same after a wait, then the tiers. */
const DELAYS = [0, 40, 120, 300, 500];
const JOBS = 2 + TIERS;
/** For each earlier place in the same spot, which differs only by where the enemies are. */
const CROWD = 40;
/** For each move that has led off the guide. */
const ASTRAY = 60;
/** In seconds. */
const WAITS = [0.2, 0.4, 0.7, 1, 1.5, 2, 3];

/** Finds ways in the whole game by following a graph that was built without its enemies. */
export class Follower implements Grower {
  readonly graph: Graph;
  readonly found: Move[] = [];
  private readonly jobs = new Queue();
  private readonly crowds = new Map<number, number>();
  private readonly crowding: number[] = [];
  private into: Move[][] = [];
  private distances: Int32Array = new Int32Array();
  /** The moves of the guide that end the way. */
  private ends: (move: Move) => boolean = () => false;
  private target: number | undefined;
  private readonly lost = new Set<number>();
  /** For the present aim: the places from which the guide's moves have been tried. */
  private readonly followed = new Set<number>();

  constructor(
    readonly model: Model,
    readonly wanted: Set<number>,
    private readonly guide: Graph,
  ) {
    this.graph = new Graph(model, {
      detail: () => model.company(4 * model.unit, model.unit),
      onPlace: (place) => this.admit(place),
      onMove: (move) => noteFinds(this, move),
    });
  }

  private admit({ key, index }: Place): void {
    const crowd = this.crowds.get(key) ?? 0;
    this.crowds.set(key, crowd + 1);
    this.crowding.push(crowd);
    for (const kind of [0, 2]) this.push(index * JOBS + kind);
  }

  private distance(place: Place): number {
    const known = this.distances[this.guide.find(place.key)?.index ?? -1] ?? UNREACHABLE;
    if (known < UNREACHABLE || !place.via) return known;
    return Math.min(UNREACHABLE, this.distance(place.via.from) + ASTRAY);
  }

  private cost(job: number): number {
    const place = this.graph.places[Math.floor(job / JOBS)]!;
    return this.distance(place) + DELAYS[job % JOBS]! + CROWD * this.crowding[place.index]!;
  }

  private push(job: number): void {
    this.jobs.push(job, this.cost(job));
  }

  /** Turns towards the end of any of these moves of the guide. */
  aim(ends: (move: Move) => boolean): void {
    const { places } = this.guide;
    if (this.into.length !== places.length) this.into = movesInto(places);
    this.ends = ends;
    const last = places.flatMap(({ moves }) => moves.filter(ends));
    this.distances = distancesTo(
      this.into,
      last.map(({ from, ticks }) => [from, ticks]),
    );
    for (const index of this.followed) this.push(index * JOBS);
    this.followed.clear();
    this.jobs.reprice((job) => this.cost(job));
  }

  /** Takes the wanted targets in turn. */
  grow(): boolean {
    while (this.target === undefined || !this.wanted.has(this.target) || !this.advance()) {
      if (this.target !== undefined) this.lost.add(this.target);
      const target = (this.target = [...this.wanted].find((each) => !this.lost.has(each)));
      if (target === undefined) return false;
      this.aim(({ touches }) => touches.includes(target));
    }
    return true;
  }

  /** Makes one more set of tries towards the aim. False if the guide knows no way there. */
  advance(): boolean {
    const { jobs, graph } = this;
    if (jobs.size === 0 || jobs.lowest >= UNREACHABLE) return false;
    const job = jobs.pop();
    const [place, kind] = [graph.places[Math.floor(job / JOBS)]!, job % JOBS];
    if (kind >= 2) graph.expand(place, kind - 2, true);
    else this.follow(place, kind === 0 ? [0] : WAITS);
    if (kind === 0) this.followed.add(place.index);
    if (kind !== 1 && kind < JOBS - 1) this.push(job + 1);
    return true;
  }

  private follow(place: Place, waits: readonly number[]): void {
    const { graph, distances } = this;
    const left = (move: Move): number =>
      move.ticks +
      (this.ends(move) ? 0 : typeof move.to === 'object' ? (distances[move.to.index] ?? UNREACHABLE) : UNREACHABLE);
    const onward = (this.guide.find(place.key)?.moves ?? []).filter((move) => left(move) < UNREACHABLE);
    const best = onward.sort((a, b) => left(a) - left(b)).slice(0, waits.length > 1 ? 2 : 1);
    for (const seconds of waits) {
      const wait = Math.round(seconds * this.model.player.world.tickRate);
      for (const { inputs } of best) graph.play(place, [[wait, NOTHING], ...inputs]);
    }
  }
}
