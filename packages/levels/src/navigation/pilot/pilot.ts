import { type Character, type Input, type Point, SurefootError } from '@surefoot/controller';
import { UNREACHABLE } from '../graph/distances.js';
import { heldAt, type Place } from '../graph/graph.js';
import { along, below, downOf, NOTHING } from '../graph/inputs.js';
import { stanceOf } from '../graph/spots.js';
import type { Foresight } from './foresight.js';
import type { Network } from './network.js';
import type { Match } from './rails.js';
import { stick, tiltToward } from './steering.js';

/** `waiting` is for a platform or a gap between hazards. With `noWay` the character stays where it is. */
export type PilotStatus = 'moving' | 'waiting' | 'arrived' | 'noWay';

/** Steers one character. It has no state of its own: the same character, world and point give the same input. */
export interface Pilot {
  /** The input for this tick. Call it after the world's step and before the character's. */
  toward(point: Point): Input;
  /** What the last `toward` found. */
  readonly status: PilotStatus;
}

/** What a pilot steers by. It is made for one kind of character and one state of the tiles. */
export interface Instruments {
  readonly network: Network;
  readonly foresight: Foresight;
}

/** In ticks. */
const SOON = 20;
/** In ticks, how much dearer than the best a move may be: from still ground, where the best always works, and elsewhere. */
const STRICT = 6;
const LOOSE = 120;
const RETREAT = Infinity;
/** While it waits, or has no choice to make, it looks ahead only on every so many ticks. */
const GLANCE = 3;
/** In spots: a point this near is walked to with no graph. */
const NEAR = 3;
/** In seconds. */
const LONGEST_FALL = 4;
const DEATH = 2 * UNREACHABLE;

export class GraphPilot implements Pilot {
  status: PilotStatus = 'waiting';
  // These hold only for the length of one call.
  private network!: Network;
  private foresight!: Foresight;
  private costs!: Int32Array;

  constructor(
    private readonly character: Character,
    private readonly instrumentsFor: (character: Character) => Instruments,
  ) {}

  toward(point: Point): Input {
    if (!Number.isFinite(point?.x) || !Number.isFinite(point.y)) {
      throw new SurefootError(`point is ${JSON.stringify(point)}, but must have finite numbers x and y.`);
    }
    const { character } = this;
    if (character.state === 'dead' || character.state === 'respawning') return this.say('waiting', NOTHING);
    const { network, foresight } = this.instrumentsFor(character);
    const destination = network.destination(point);
    this.network = network;
    this.foresight = foresight;
    this.costs = network.costsTo(destination);
    foresight.watch(character);
    const stance = stanceOf(character);
    if (stance === 'air' || stance === 'spring') {
      const input = this.followRail(UNREACHABLE, STRICT) ?? this.followRail(UNREACHABLE, LOOSE) ?? this.recover(point);
      return this.say(destination && this.touchesAloft(point, destination) ? 'arrived' : 'moving', input);
    }
    const here = network.placeOf(character);
    return (
      (stance === 'ground' ? (this.approach(point) ?? this.stepDown(here, point)) : undefined) ??
      this.setOff(here, point)
    );
  }

  private say(status: PilotStatus, input: Input): Input {
    this.status = status;
    return input;
  }

  /** Whether the body covers a point that is too high to reach by standing under it. */
  private touchesAloft(point: Point, under: Place): boolean {
    const { character } = this;
    const down = downOf(character);
    if (below(down, under.position) - below(down, point) <= character.tuning.height) return false;
    const { x, y, width, height } = character.body;
    return point.x >= x && point.x <= x + width && point.y >= y && point.y <= y + height;
  }

  private get timed(): boolean {
    const { x, y } = this.character.position;
    const margin = 4 * this.network.size;
    return this.network.graph.spots.movers.some(
      ({ range }) =>
        x > range.x - margin &&
        x < range.x + range.width + margin &&
        y > range.y - 2 * margin &&
        y < range.y + range.height + margin,
    );
  }

  /** Walks straight to a point that is near and on the same ground, and jumps for one just overhead. */
  private approach(point: Point): Input | undefined {
    const { character, foresight, network } = this;
    const down = downOf(character);
    const across = Math.abs(along(down, point) - along(down, character.position));
    const above = (body: Character): number => below(down, body.position) - below(down, point);
    const level = (body: Character): boolean =>
      above(body) <= body.tuning.height + 1 && above(body) >= -network.size / 2;
    const tilt = tiltToward(character, point, 1);
    if (tilt === 0 && level(character)) return this.say('arrived', NOTHING);
    if (across > NEAR * network.size || Math.abs(above(character)) > across + network.size) return undefined;
    const copy = foresight.begin(this.timed);
    for (let tick = 0, still = 0; tick < 2 * character.world.tickRate && still < 3; tick++) {
      const next = tiltToward(copy, point, 1);
      if (next === 0) return level(copy) ? this.say('moving', stick(character, tilt)) : undefined;
      if (!foresight.step(stick(copy, next)) || !copy.grounded) return undefined;
      if (copy.context.wall !== 0) still++;
    }
    return undefined;
  }

  /** From the top of something that the graph does not know, such as a crate: walks off the better side. */
  private stepDown(here: Place | undefined, point: Point): Input | undefined {
    const { character, foresight } = this;
    const { platform } = character.context;
    const down = downOf(character);
    if (platform === 0 || this.network.graph.spots.rides(character)) return undefined;
    if (here && Math.abs(below(down, here.position) - below(down, character.position)) < 2) return undefined;
    const ahead = along(down, point) < along(down, character.position) ? -1 : 1;
    for (const input of [stick(character, ahead), stick(character, -ahead)]) {
      const copy = foresight.begin(this.timed);
      for (let tick = 0; tick < LONGEST_FALL * character.world.tickRate && foresight.step(input); tick++) {
        if (!copy.grounded || copy.context.platform === platform) continue;
        if (this.costAt(copy) < UNREACHABLE) return this.say('moving', input);
        break;
      }
    }
    return undefined;
  }

  /** From the ground, a ladder or a wall: takes a move that works now, or else gets ready for the best one. */
  private setOff(here: Place | undefined, point: Point): Input {
    const { character, costs } = this;
    const cost = here ? costs[here.index]! : UNREACHABLE;
    const detour = character.grounded && !this.network.graph.spots.rides(character) ? STRICT : LOOSE;
    const running = character.grounded && character.context.vx !== 0 && cost < UNREACHABLE;
    // A move that has come into its last spot at speed is finished, if only it knows how to stop there.
    const onward =
      running &&
      (this.followRail(cost, detour) ?? (here && this.overshoots(here) && this.followRail(cost + 1, RETREAT)));
    if (onward) return this.say('moving', onward);
    if (here && cost === 0) return this.finish(here, point);
    // On a platform the way on may open further along the ride.
    const hopeless = cost === UNREACHABLE && !(this.network.graph.spots.rides(character) && this.mayRideOn());
    if (here && hopeless) return this.say('noWay', this.hold(here));
    const ready = here ? this.goTo(here) : NOTHING;
    const still = ready === NOTHING && character.grounded;
    const resting = still && here?.timed && character.world.tick % GLANCE !== 0 && character.context.vx === 0;
    const input = this.slipsToDeath(ready)
      ? (this.followRail(cost, RETREAT, true) ?? this.followRail(UNREACHABLE, RETREAT, true))
      : !resting && !running && this.followRail(cost, detour);
    if (input) return this.say('moving', input);
    return this.say(hopeless ? 'noWay' : still ? 'waiting' : 'moving', ready);
  }

  private mayRideOn(): boolean {
    return [...this.network.around(this.character.position, 4)].some(
      ({ ride, index }) => ride && this.costs[index]! < UNREACHABLE,
    );
  }

  /** In the destination's own spot, with the point out of a walk's reach. */
  private finish(here: Place, point: Point): Input {
    const { character, foresight, network } = this;
    const down = downOf(character);
    const gap = (body: Character): number => below(down, body.position) - body.tuning.height - below(down, point);
    const beside = Math.abs(along(down, point) - along(down, character.position)) <= network.size;
    if (gap(character) <= 0 || !character.grounded) {
      const close = beside && Math.abs(gap(character)) <= network.size + character.tuning.height;
      return this.say(close ? 'arrived' : 'noWay', this.hold(here));
    }
    // Straight under the point, unless that may be over an edge.
    const under =
      Math.abs(along(down, point) - along(down, here.position)) <= character.tuning.width / 2 ? point : here.position;
    const ready = stick(character, tiltToward(character, under));
    if (ready !== NOTHING) return this.say('moving', ready);
    const copy = foresight.begin(this.timed);
    let touched = false;
    for (let tick = 0; tick < LONGEST_FALL * character.world.tickRate && (tick === 0 || !copy.grounded); tick++) {
      if (!foresight.step({ jump: true })) return this.say('noWay', NOTHING);
      touched ||= beside && gap(copy) <= 0;
      // The button is still down from the last jump.
      if (tick === 0 && copy.grounded) return this.say('waiting', NOTHING);
    }
    return touched ? this.say('moving', { jump: true }) : this.say('noWay', NOTHING);
  }

  /** Keeps hold of a wall or a ladder. */
  private hold(place: Place): Input {
    if (this.character.grounded) return NOTHING;
    const { jump: _, moveX = 0, moveY = 0, ...buttons } = heldAt(place);
    const way = place.state === 'wallSlide' ? along(downOf(this.character), { x: moveX, y: moveY }) : 0;
    return { ...buttons, ...stick(this.character, way) };
  }

  /** The input that leads to where a place's moves begin. */
  private goTo(place: Place): Input {
    const { character, network } = this;
    const ride = place.ride && network.graph.spots.rideOf(character);
    const point = ride ? { x: ride.x + place.ride!.x, y: ride.y + place.ride!.y } : place.position;
    if (character.grounded) return stick(character, tiltToward(character, point));
    if (place.state === 'wallSlide') return this.hold(place);
    const down = downOf(character);
    const sign = (left: number): number => (Math.abs(left) > 1.5 ? Math.sign(left) : 0);
    const dip = sign(below(down, point) - below(down, character.position));
    const way = dip !== 0 ? 0 : sign(along(down, point) - along(down, character.position));
    return { ...this.hold(place), ...stick(character, way, dip) };
  }

  /** Whether steering to a place's own point would carry it off the ground, or to its death. */
  private overshoots({ position, ride }: Place): boolean {
    const { foresight } = this;
    if (ride) return false;
    const copy = foresight.begin(this.timed);
    for (let tick = 0, tilt = 1; tick < SOON && tilt !== 0; tick++) {
      tilt = tiltToward(copy, position);
      if (!foresight.step(stick(copy, tilt)) || !copy.grounded) return true;
    }
    return false;
  }

  /** Whether holding on, as to a wall, ends in death very soon. */
  private slipsToDeath(input: Input): boolean {
    if (this.character.grounded) return false;
    this.foresight.begin(this.timed);
    for (let tick = 0; tick < SOON; tick++) if (!this.foresight.step(input)) return true;
    return false;
  }

  /** The next input of the cheapest rail that really leads to a cost under `under`. `leaps`: only those that press. */
  private followRail(under: number, detour: number, leaps = false): Input | undefined {
    const { costs } = this;
    const score = ({ rail, tick }: Match): number => rail.inputs.length - tick + rail.toll + costs[rail.to.index]!;
    const matches = this.network.rails.match(this.character, costs, under, detour).sort((a, b) => score(a) - score(b));
    if (detour === STRICT && this.isSafe(matches)) return matches[0]!.rail.inputs[matches[0]!.tick];
    for (const match of matches) {
      const { rail, tick } = match;
      if (leaps && rail.toll === 0) continue;
      const bound = detour === RETREAT ? under : Math.min(under, costs[rail.from.index]!);
      if (this.tryRail(match) < bound) return rail.inputs[tick];
    }
    return undefined;
  }

  /** Whether the first of some rails needs no try: it is a walk that goes on, or a flight on which they all agree. */
  private isSafe(matches: readonly Match[]): boolean {
    const { character } = this;
    if (matches.length === 0 || character.world.tick % GLANCE === 0) return false;
    const { rail, tick } = matches[0]!;
    if (!rail.steady) return false;
    if (character.grounded) return rail.walk && tick > 0 && tick + SOON / 2 < rail.inputs.length;
    return matches.every((match) => match.rail.inputs[match.tick] === rail.inputs[tick]);
  }

  /** The cost from where the rest of a rail leads. */
  private tryRail({ rail: { inputs, timed }, tick: first }: Match): number {
    const { foresight } = this;
    const copy = foresight.begin(timed);
    let flew = false;
    for (let tick = first; tick < inputs.length + SOON; tick++) {
      if (!foresight.step(inputs[tick] ?? NOTHING)) return DEATH;
      const stance = stanceOf(copy);
      if (stance === 'air') flew = true;
      else if (tick >= inputs.length - 1 || (flew && stance !== 'ground')) return this.costAt(copy);
    }
    return DEATH;
  }

  private costAt(character: Character): number {
    return this.costs[this.network.placeOf(character)?.index ?? -1] ?? UNREACHABLE;
  }

  /** In the air and on no rail, as after a shove: tries simple ways to steer, and takes the one that lands best. */
  private recover(point: Point): Input {
    const { character, foresight, network, timed } = this;
    const { position } = character;
    const down = downOf(character);
    const distance = (place: Place): number =>
      Math.abs(place.position.x - position.x) + Math.abs(place.position.y - position.y);
    const nearby = [...network.around(position, 4)].filter(
      (place) => below(down, place.position) > below(down, position) - 3 * network.size,
    );
    const nearest = nearby.sort((a, b) => distance(a) - distance(b)).slice(0, 6);
    const aims = [point, ...nearest.map((place) => place.position)];
    const tilts = [...aims.map((aim) => (copy: Character) => tiltToward(copy, aim)), () => 1, () => -1];
    const able = character.abilities.length > 0;
    let [least, best] = [Infinity, NOTHING];
    const attempt = (tilt: (copy: Character) => number, dip: number, press?: string): void => {
      const copy = foresight.begin(timed);
      const inputAt = (tick: number): Input => ({
        ...stick(copy, tilt(copy), dip),
        jump: copy.context.jumpTicks >= 0,
        ...(tick === 0 && press !== undefined && { [press]: true }),
      });
      const first = inputAt(0);
      for (let tick = 0; tick < LONGEST_FALL * character.world.tickRate; tick++) {
        if (!foresight.step(inputAt(tick))) return;
        if (stanceOf(copy) === 'air') continue;
        const cost = this.costAt(copy) + tick;
        if (cost < least) [least, best] = [cost, first];
        return;
      }
    };
    for (const tilt of tilts) attempt(tilt, 0);
    if (least < UNREACHABLE) return best;
    const retreat = this.followRail(UNREACHABLE, RETREAT);
    if (retreat) return retreat;
    for (const tilt of tilts) {
      if (able) attempt(tilt, -1);
      for (const press of network.graph.trial.keyboard.buttons) attempt(tilt, 0, press);
    }
    return best;
  }
}
