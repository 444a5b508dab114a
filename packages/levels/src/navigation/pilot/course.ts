import type { Character, Input, Point, Rect } from '@surefoot/controller';
import { pushablesIn, solidBodiesFor } from '@surefoot/controller/tools';
import { UNREACHABLE } from '../graph/distances.js';
import { below, downOf, NOTHING } from '../graph/inputs.js';
import { stanceOf } from '../graph/spots.js';
import { grown, overlap } from '../network/changes.js';
import type { Network } from '../network/network.js';
import type { Place } from '../network/places.js';
import type { Rail } from '../network/rail.js';
import { RETREAT } from '../network/rails.js';
import { Bearing, Motion, type Track } from '../network/track.js';
import { Foresight, type Plan } from './foresight.js';

/** `waiting` is for a platform or a gap between hazards. With `noWay` the character stays where it is. */
export type PilotStatus = 'moving' | 'waiting' | 'arrived' | 'noWay';

/** What a pilot finds, and the input for it. */
export type Order = readonly [status: PilotStatus, input: Input];

/** Where a try ended, and on which tick of the world. */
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

/** The rest of a track, which began on the world's tick `detail`. */
class Rerun implements Plan {
  constructor(
    readonly kind: Track,
    readonly detail: number,
  ) {}

  inputFor({ world }: Character): Input {
    return this.kind.inputs[world.tick - this.detail] ?? NOTHING;
  }
}

/** A character's way through a network to a point: what each place costs, and where a way to steer would lead. */
export class Course {
  readonly foresight: Foresight<Landing>;
  point: Point = { x: NaN, y: NaN };
  destination: Place | undefined;
  private costs!: Int32Array;
  /** The solid characters that tries take into account on this tick. */
  private bodies = NONE;

  constructor(
    readonly character: Character,
    readonly network: Network,
    twin: Character,
  ) {
    this.foresight = new Foresight(character, twin);
  }

  /** Begins a tick. */
  aim({ x, y }: Point): void {
    this.bodies = NONE;
    if (x === this.point.x && y === this.point.y) return;
    this.point = { x, y };
    this.destination = this.network.destination(this.point);
    this.costs = this.network.routes.costsTo(this.destination);
  }

  /** For the rest of this tick, tries meet the crates nearby and the characters that it touches. */
  heedBodies(): void {
    const { character } = this;
    if (!character.world.hasSolidCharacters) return;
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
    const rails = network.rails.about(now, costs, detour);
    const flies = now.bearing === Bearing.AIR;
    let [least, best]: [number, Input | undefined] = [under, undefined];
    // In the air, the moves that agree with its last input come first. It is most likely in one of those.
    for (let pass = 0; pass < (flies ? 2 : 1) && !best; pass++) {
      for (const rail of rails) {
        const promised = costs[rail.to]!;
        if (promised >= least || (leaps && !rail.move.way.presses)) continue;
        if (flies && pass === 0 && (rail.held & now.held) === 0) continue;
        const tick = rail.tickFor(now, network.size);
        if (tick < 0 || (flies && (rail.heldAt(tick) === now.held) !== (pass === 0))) continue;
        const cost = this.costAfter(rail, tick, detour);
        if (cost >= least || (detour !== RETREAT && cost >= costs[rail.from]!)) continue;
        least = cost;
        best = rail.track.inputs[tick];
        if (!flies || cost <= promised + SOON) return best;
      }
    }
    return best;
  }

  /** The cost from where the rest of a rail really leads. */
  private costAfter({ move: { from, to, way }, track }: Rail, tick: number, detour: number): number {
    const { length } = track.inputs;
    // In the middle of a floor nothing can go wrong.
    if (way.walk && from.floor && from.floor === to.floor && detour !== RETREAT && tick + SOON / 2 < length)
      return this.costOf(to);
    const began = this.character.world.tick - tick;
    return this.costOf(this.tryPlan(new Rerun(track, began), began + length - 1, began + length + SOON).place);
  }

  /** The ticks until a plan lands, and the cost from there. `Infinity` for a death. */
  costBy(plan: Plan): number {
    const { tick: now, tickRate } = this.character.world;
    // The end is rounded, so that it seldom differs from one tick to the next.
    const span = LONGEST_FALL * tickRate;
    const { place, tick } = this.tryPlan(plan, undefined, (Math.floor(now / span) + 2) * span);
    return this.costOf(place) + tick - now;
  }

  private tryPlan(plan: Plan, done: number | undefined, end: number): Landing {
    const { foresight } = this;
    if (this.bodies.length > 0) return this.play(plan, done, end);
    return foresight.recall(plan, end) ?? foresight.keep(plan, end, this.play(plan, done, end));
  }

  /** Plays until something bears the twin: from the tick `done` on, or with none as soon as it has flown. */
  private play(plan: Plan, done: number | undefined, end: number): Landing {
    const { foresight, network } = this;
    const twin = foresight.begin(this.bodies);
    const { world } = twin;
    for (let flying = stanceOf(twin) === 'air'; world.tick < end; world.step()) {
      twin.step(plan.inputFor(twin));
      if (twin.state === 'dead') break;
      const stance = stanceOf(twin);
      const ends = done === undefined ? flying : world.tick >= done || (flying && stance !== 'ground');
      flying = stance === 'air';
      if (flying || !ends) continue;
      const place = network.placeOf(twin);
      return { place: this.isPerched(twin, place) ? network.destination(twin.position) : place, tick: world.tick };
    }
    return DEATH;
  }
}
