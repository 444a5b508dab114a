import { type Character, type Input, type Point, type Rect } from '@surefoot/controller';
import { hasBodies, pushablesIn, solidBodiesFor } from '@surefoot/controller/tools';
import { UNREACHABLE } from '../graph/distances.js';
import { below, downOf } from '../graph/inputs.js';
import { stanceOf } from '../graph/spots.js';
import { grown, overlap } from '../network/changes.js';
import type { Network } from '../network/network.js';
import type { Place } from '../network/places.js';
import type { Rail } from '../network/rail.js';
import { RETREAT } from '../network/rails.js';
import { Bearing, Motion } from '../network/track.js';
import { Foresight } from './foresight.js';
import { type Plan, Rerun } from './plans.js';
import { brake } from './steering.js';

/** `waiting` is for a platform or a gap between hazards. With `noWay` the character stays where it is. */
export type PilotStatus = 'moving' | 'waiting' | 'arrived' | 'noWay';

/** What a pilot finds, and the input for it. */
export type Order = readonly [status: PilotStatus, input: Input];

/** The place where a try came to rest, and the world's tick on which it landed. */
interface Landing {
  readonly place: Place | undefined;
  readonly tick: number;
}

/** In ticks. */
export const SOON = 20;
/** In seconds. */
export const LONGEST_FALL = 4;
/** In spots: how far off a crate is still taken into account. */
const CRATE_RANGE = 6;
const DEATH: Landing = { place: undefined, tick: Infinity };
const NONE: readonly Rect[] = [];

/** A character's way through a network to a point: what each place costs, and where a way to steer would lead. */
export class Course {
  readonly foresight: Foresight<Landing>;
  point: Point = { x: NaN, y: NaN };
  destination: Place | undefined;
  /** The cost from where the move that `follow` last gave really leads. */
  reached = UNREACHABLE;
  private costs!: Int32Array;
  /** The solid characters that tries take into account on this tick. */
  private bodies = NONE;
  private exit: { readonly from: Place; readonly costs: Int32Array; readonly to: Place } | undefined;

  constructor(
    readonly character: Character,
    readonly network: Network,
    twin: Character,
  ) {
    this.foresight = new Foresight(character, twin);
  }

  /** Begins a tick. */
  aim({ x, y }: Point): void {
    const { jammed, size } = this.network;
    const range = jammed.length > 0 && grown(this.character.body, 2 * CRATE_RANGE * size);
    this.bodies = range ? jammed.filter((crate) => overlap(crate, range)) : NONE;
    if (x === this.point.x && y === this.point.y) return;
    this.point = { x, y };
    this.destination = this.network.destination(this.point);
    this.costs = this.network.routes.costsTo(this.destination);
  }

  /** For the rest of this tick, tries meet the crates nearby and the characters that it touches. */
  heedBodies(): void {
    const { character } = this;
    if (!hasBodies(character.world)) return;
    const { body } = character;
    const [touch, range] = [grown(body, 2), grown(body, CRATE_RANGE * this.network.size)];
    const crates = pushablesIn(character.world).map((crate) => crate.body);
    this.bodies = solidBodiesFor(character, range)
      .filter((box) => overlap(box, touch) || crates.some(({ x, y }) => x === box.x && y === box.y))
      .sort((a, b) => a.x - b.x || a.y - b.y);
  }

  costOf(place: Place | undefined): number {
    return place ? this.costs[place.index]! : UNREACHABLE;
  }

  /** The place that the best move from a place leads to. */
  next(place: Place): Place | undefined {
    const cost = this.costOf(place);
    return place.moves.find((move) => move.cost + this.costOf(move.to) === cost)?.to;
  }

  /** Where the best way from a place leaves its floor, or ends. */
  exitFrom(place: Place): Place {
    const { costs } = this;
    if (this.exit?.from === place && this.exit.costs === costs) return this.exit.to;
    let to = place;
    for (let next = this.next(to); next?.floor && next.floor === place.floor; next = this.next(to)) to = next;
    this.exit = { from: place, costs, to };
    return to;
  }

  /** Whether a character stands on something that the network does not know, such as a crate. */
  isPerched(character: Character, place: Place | undefined): boolean {
    if (character.context.platform === 0 || this.network.spots.rides(character)) return false;
    const down = downOf(character);
    return !place || Math.abs(below(down, place.position) - below(down, character.position)) >= 2;
  }

  /** The next input of the cheapest move that really leads to a cost under `under`. `leaps`: only those that press. */
  follow(under: number, detour: number, leaps = false): Input | undefined {
    const { character, network, costs } = this;
    const now = new Motion(character, network.spots);
    const flies = now.bearing === Bearing.AIR;
    let least = under;
    let best: Input | undefined;
    let agreeing = flies;
    const take = (rail: Rail): boolean => {
      const promised = costs[rail.to]!;
      if (promised >= least || (leaps && !rail.move.way.presses)) return false;
      const tick = rail.tickFor(now, network.size);
      if (tick < 0 || (flies && (rail.heldAt(tick) === now.held) !== agreeing)) return false;
      const cost = this.costAfter(rail, tick, detour);
      if (cost >= least || (detour !== RETREAT && cost >= costs[rail.from]!)) return false;
      least = cost;
      best = rail.track.inputs[tick];
      return !flies || cost <= promised + SOON;
    };
    // In the air, the moves that agree with its last input come first. It is most likely in one of those.
    if (agreeing) network.rails.find(now, now.held, costs, detour, take);
    agreeing = false;
    if (!best) network.rails.find(now, ~0, costs, detour, take);
    this.reached = least;
    return best;
  }

  /** The cost from where the rest of a rail really leads. */
  private costAfter({ move: { from, to, way }, track }: Rail, tick: number, detour: number): number {
    const { length } = track.inputs;
    // In the middle of a floor nothing can go wrong.
    if (way.walk && from.floor && from.floor === to.floor && detour !== RETREAT && tick + SOON / 2 < length)
      return this.costOf(to);
    const began = this.character.world.tick - tick;
    const landing = this.landingOf(new Rerun(track, began));
    return landing.tick < began + length + SOON ? this.costOf(landing.place) : UNREACHABLE;
  }

  landingOf(plan: Plan): Landing {
    const { foresight } = this;
    const { tick, tickRate } = this.character.world;
    // The end is rounded, so that it seldom differs from one tick to the next.
    const span = LONGEST_FALL * tickRate;
    const end = (Math.floor(tick / span) + 2) * span;
    const known = this.bodies.length === 0 && foresight.recall(plan, end);
    if (known) return known;
    const twin = foresight.begin(this.bodies);
    const landed = play(twin, plan, end);
    const until = twin.world.tick;
    const landing = landed && stop(twin, end) ? { place: this.placeUnder(twin), tick: until } : DEATH;
    return this.bodies.length === 0 ? foresight.keep(plan, end, until, landing) : landing;
  }

  /** The ticks until a plan lands, and the cost from there. `Infinity` for a death. */
  costBy(plan: Plan): number {
    const { place, tick } = this.landingOf(plan);
    return this.costOf(place) + tick - this.character.world.tick;
  }

  private placeUnder(twin: Character): Place | undefined {
    const place = this.network.placeOf(twin);
    return this.isPerched(twin, place) ? this.network.destination(twin.position) : place;
  }
}

/** Plays a plan until it is over. False if the twin dies, or the world's tick `end` comes first. */
function play(twin: Character, plan: Plan, end: number): boolean {
  const { world } = twin;
  for (let flying = stanceOf(twin) === 'air'; world.tick < end; world.step()) {
    twin.step(plan.inputFor(twin));
    if (twin.state === 'dead') return false;
    const stance = stanceOf(twin);
    const over = plan.ripe === undefined ? flying : world.tick >= plan.ripe || (flying && stance !== 'ground');
    flying = stance === 'air';
    if (over && !flying) return true;
  }
  return false;
}

/** Brakes after a landing, as each move does. False if that carries the twin to its death. */
function stop(twin: Character, end: number): boolean {
  const { world } = twin;
  for (let stance = stanceOf(twin); stance === 'air' || (stance === 'ground' && twin.context.vx !== 0); ) {
    if (world.tick >= end) return stance === 'ground';
    world.step();
    twin.step(brake(twin));
    if (twin.state === 'dead') return false;
    stance = stanceOf(twin);
  }
  return true;
}
