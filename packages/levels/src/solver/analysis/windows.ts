import { movesInto } from '../../navigation/graph/distances.js';
import type { Graph, Move, Place } from '../../navigation/graph/graph.js';
import { mix } from '../../navigation/graph/hash.js';
import { Queue } from '../../navigation/graph/queue.js';
import type { Attempt } from '../growth/attempt.js';
import type { Jump, Reached } from '../puzzle/report.js';
import { PressWindow, pressesOf } from './press-window.js';
import { placeAfter, regionsOf, spread } from './regions.js';

/** How many moves of a link are measured: at first, and if those are all tight. */
const FEW = 10;
const MANY = 48;
/** In seconds. */
const TIGHT = 0.15;
const DEPTHS = 1 << 16;

/** All the moves from one region to another, or to a target. */
export interface Link {
  readonly from: number;
  /** A region, or the bitwise not of a target's index. */
  readonly to: number;
  readonly moves: Move[];
  /** One of them needs no press. */
  free: boolean;
}

/** Finds the most forgiving ways. A region is a set of places between which a player can go without a press. */
export class Windows {
  readonly links = new Map<number, Link[]>();
  /** The links that need a press on the best way to any target. */
  readonly chosen = new Set<Link>();
  private readonly graph: Graph;
  private readonly into: Move[][];
  private readonly jumps = new Set<Move>();
  private readonly regions: Int32Array;
  private readonly measured = new Map<Link, Jump & { readonly move: Move }>();
  /** For moves that are alike but for the stage. */
  private readonly alike = new Map<number, Jump>();
  private readonly funnels = new Map<number, ReadonlySet<Place>>();
  /** The link by which each region and target is best reached. */
  private readonly best = new Map<number, Link | undefined>();

  constructor(
    private readonly attempt: Attempt,
    readonly widest: number,
  ) {
    const { places } = (this.graph = attempt.explorer.graph);
    this.into = movesInto(places);
    const moves = places.flatMap((place) => place.moves);
    for (const move of moves) if (move.presses && pressesOf(move).length > 0) this.jumps.add(move);
    this.regions = regionsOf(places, this.into, (move) => !this.jumps.has(move));
    const known = new Map<string, Link>();
    for (const move of moves) {
      const from = this.regions[move.from.index]!;
      const end = placeAfter(move);
      for (const to of [...move.touches.map((target) => ~target), ...(end ? [this.regions[end.index]!] : [])]) {
        if (to === from) continue;
        let link = known.get(`${from} ${to}`);
        if (!link) {
          known.set(`${from} ${to}`, (link = { from, to, moves: [], free: false }));
          if (!this.links.get(from)?.push(link)) this.links.set(from, [link]);
        }
        link.moves.push(move);
        link.free ||= !this.jumps.has(move);
      }
    }
    this.chooseWays();
  }

  /** A link counts as being as wide as can be until it is measured, and is measured only once it lies on a best way. */
  private chooseWays(): void {
    const { measured, chosen } = this;
    const targets = new Set([...this.links.values()].flat().flatMap(({ to }) => (to < 0 ? [to] : [])));
    for (let known = -1; known < measured.size; ) {
      known = measured.size;
      this.growTree(targets.size);
      chosen.clear();
      for (const target of targets) for (const link of this.linksTo(target)) chosen.add(link);
      for (const link of chosen) this.widestOf(link);
    }
  }

  /** Always takes the widest link to anywhere new, which makes the tightest jump on every way as wide as it can be. */
  private growTree(targets: number): void {
    const { best, widest, measured } = this;
    const queue = new Queue();
    const queued: [link: Link, depth: number][] = [];
    const arrive = (region: number, by: Link | undefined, depth: number): void => {
      best.set(region, by);
      for (const link of this.links.get(region) ?? []) {
        if (best.has(link.to)) continue;
        const lack = Math.min(widest - (measured.get(link)?.window ?? widest), DEPTHS >> 2);
        queue.push(queued.push([link, depth]) - 1, link.free ? 0 : lack * DEPTHS + depth);
      }
    };
    best.clear();
    arrive(this.regions[0]!, undefined, 1);
    for (let missing = targets; queue.size > 0 && missing > 0; ) {
      const [link, depth] = queued[queue.pop()]!;
      if (best.has(link.to)) continue;
      arrive(link.to, link, Math.min(depth + Number(!link.free), DEPTHS - 1));
      if (link.to < 0) missing--;
    }
  }

  /** The links that need a press, on the best way to a region or a target. */
  private linksTo(end: number): Link[] {
    const links: Link[] = [];
    for (let link = this.best.get(end); link; link = this.best.get(link.from)) if (!link.free) links.push(link);
    return links.reverse();
  }

  /** The jumps of the most forgiving way to a target. */
  wayTo(target: number): Pick<Reached, 'jumps' | 'window'> {
    if (!this.best.has(~target)) return {};
    const jumps = this.linksTo(~target)
      .map((link) => this.widestOf(link))
      .map(({ position, window }) => ({ position, window }));
    return { jumps, ...(jumps.length > 0 && { window: Math.min(...jumps.map(({ window }) => window)) }) };
  }

  /** The most forgiving move of a link. */
  widestOf(link: Link): Jump & { readonly move: Move } {
    let best = this.measured.get(link);
    if (best) return best;
    const tight = TIGHT * this.attempt.puzzle.tickRate;
    for (const [index, move] of candidates(link.moves).entries()) {
      if (best && (best.window >= this.widest || (index >= FEW && best.window >= tight))) break;
      const end = link.to < 0 ? link.to : placeAfter(move)!.likeness;
      const key = mix(mix(mix(mix(move.from.likeness, end), move.ticks), move.inputs[0]![0]), move.inputs.length);
      const jump = this.alike.get(key) ?? new PressWindow(this.graph, move, this.judge(link)).measure(this.widest);
      this.alike.set(key, jump);
      if (!best || jump.window > best.window) best = { ...jump, move };
      this.attempt.tick();
    }
    this.measured.set(link, best!);
    return best!;
  }

  /** A try succeeds if it touches the link's target, or ends where the link's region can be reached with no press. */
  private judge({ to }: Link): (over: boolean) => boolean {
    const { graph, funnels, into, jumps } = this;
    if (to < 0) return () => graph.trial.touches.includes(~to);
    const funnel =
      funnels.get(to) ??
      spread([graph.places[to]!], ({ index }) => into[index]!.map((move) => (jumps.has(move) ? undefined : move.from)));
    funnels.set(to, funnel);
    return (over) => {
      if (over) return graph.simulation.player.state !== 'dead';
      return funnel.has((graph.here() ?? graph.find(graph.key(-1)) ?? graph.find(graph.key(1)))!);
    };
  }
}

/** The simplest moves first, and among equals a spread of short and long run-ups. */
function candidates(moves: readonly Move[]): Move[] {
  const rated = moves.map((move) => {
    const presses = pressesOf(move);
    const steers = new Set(move.inputs.slice(0, -1).map(([, { moveX, moveY }]) => `${moveX} ${moveY}`)).size;
    return { move, presses: presses.length, steers, runUp: presses[0]! };
  });
  rated.sort((a, b) => a.presses - b.presses || a.steers - b.steers || b.runUp - a.runUp);
  const spaced = (count: number): Move[] =>
    Array.from({ length: count }, (_, i) => rated[Math.floor((i * rated.length) / count)]!.move);
  return [...new Set([...rated.slice(0, FEW / 2).map(({ move }) => move), ...spaced(FEW / 2), ...spaced(MANY)])];
}
