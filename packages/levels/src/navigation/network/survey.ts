import type { Character, Input, Point, Rect } from '@surefoot/controller';
import { isPress } from '../graph/graph.js';
import { mix, mixText } from '../graph/hash.js';
import { along, downOf, type Inputs, NOTHING, toRuns } from '../graph/inputs.js';
import { Lone } from '../graph/lone.js';
import { Repertoire, TIERS } from '../graph/repertoire.js';
import { type Spots, type Stance, stanceOf } from '../graph/spots.js';
import { isTimed, waitAndTry } from '../graph/timing.js';
import { Trial } from '../graph/trial.js';
import { type Change, grown, namesOf, overlap } from './changes.js';
import { PlaceSpots } from './place-spots.js';

type Saved = ReturnType<Lone['save']>;

/** A state in which the character stands or holds on. */
export interface Stand {
  readonly spot: number;
  readonly position: Point;
  readonly down: Point;
  readonly stance: Stance;
  readonly state: string;
  /** Where the feet are on the moving platform that it rides, if any. */
  readonly ride: (Point & { readonly id: number }) | undefined;
  /** It cannot stand still here, as on a belt or a platform. */
  readonly carried: boolean;
  /** It matters when a move from here begins. */
  readonly timed: boolean;
  /** The input with which it came here. */
  readonly held: Input;
  /** A hash of the state and of how it came about. Equal stands in equal terrain have the same survey. */
  readonly likeness: number;
  readonly saved: Saved;
}

/** Inputs that lead from a stand to another spot. */
export interface Way {
  readonly spot: number;
  readonly inputs: Inputs;
  readonly presses: boolean;
  /** It never leaves the ground, and presses nothing. */
  readonly walk: boolean;
  /** Where the feet go after any wait, in whole pixels. */
  readonly range: Rect;
}

/** All the ways on from one stand. */
export interface Survey {
  readonly ways: readonly Way[];
  /** Where the feet went in all the tries, in whole pixels. */
  readonly range: Rect;
  /** The ticks that were played to make it. */
  readonly work: number;
  /** The names of the changes that lay in its range. */
  readonly terrain: string;
}

/** The ticks for which a way begins by standing still. A flight from a spring begins at once, whatever it holds. */
export const waitBefore = (from: Stand, { inputs }: Pick<Way, 'inputs'>): number =>
  from.stance !== 'spring' && inputs[0]![1] === NOTHING ? inputs[0]![0] : 0;

/** In ticks: how often the state is kept along a wait. */
const WAYMARK = 60;

/** How many surveys of one stand are kept, for tiles and doors that come and go. */
const MOST_SURVEYS = 4;

function rangeOf({ range: { left, top, right, bottom } }: Trial): Rect {
  const [x, y] = [Math.floor(left), Math.floor(top)];
  return { x, y, width: Math.ceil(right) - x, height: Math.ceil(bottom) - y };
}

function around(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** Whatever the order of its fields. */
export const hashOf = (input: Input): number =>
  Object.entries(input).reduce((sum, [name, value]) => (sum + mixText(0, `${name} ${JSON.stringify(value)}`)) | 0, 0);

class Counted extends Lone {
  ticks = 0;

  override step(input: Input): boolean {
    this.ticks++;
    return super.step(input);
  }
}

/** Finds the ways on from stands by playing one kind of character, and remembers them. */
export class Surveyor {
  readonly simulation: Counted;
  readonly spots: Spots;
  readonly trial: Trial;
  /** The character in the level as it is at first. */
  readonly start: Saved;
  /** By the likeness of their stand. */
  readonly surveys = new Map<number, Survey[]>();

  private readonly waymarks = new WeakMap<Saved, Saved>();

  /** The character must have a world of its own. */
  constructor(readonly character: Character) {
    this.simulation = new Counted(character);
    this.spots = new PlaceSpots(character.world, this.simulation.unit);
    this.trial = new Trial(this.simulation, this.spots);
    this.start = this.simulation.save();
  }

  /** The character's present state, which came about by a way from a stand, or else by being put there. It moves on. */
  stand(from?: Stand, way?: Way): Stand {
    const { character, spots } = this;
    const held = this.settle(way?.inputs.at(-1)![1] ?? NOTHING);
    const { position, velocity, state, facing, world } = character;
    const ride = spots.rideOf(character);
    const numbers = [position.x, position.y, velocity.x, velocity.y].map((value) => value * 256);
    const history = (way?.inputs ?? []).reduce(
      (hash, [ticks, input]) => mix(mix(hash, ticks), hashOf(input)),
      from?.likeness ?? 0,
    );
    const stand = {
      spot: spots.of(character),
      position,
      down: downOf(character),
      stance: stanceOf(character),
      state,
      ride: ride && { id: ride.id, x: position.x - ride.x, y: position.y - ride.y },
      timed: isTimed(this.trial),
      held,
      likeness: mixText([...numbers, facing, world.tick].reduce(mix, history), state),
      saved: this.simulation.save(),
    };
    this.simulation.step(NOTHING);
    const carried = ride !== undefined || character.position.x !== position.x || character.position.y !== position.y;
    return { ...stand, carried };
  }

  /**
   * On a ladder or a wall: lets go of the buttons, and comes to rest or slides to the end of the spot. A pilot that
   * enters the spot in any way can then get into the same state. Gives what is still held.
   */
  private settle(arrival: Input): Input {
    const { character, simulation, spots } = this;
    if (stanceOf(character) !== 'hold') return arrival;
    const { moveX = 0, moveY = 0 } = arrival;
    const calm =
      character.state === 'wallSlide'
        ? this.trial.keyboard.input(along(downOf(character), { x: moveX, y: moveY }), 0, 0)
        : NOTHING;
    const spot = spots.of(character);
    let held = arrival;
    for (let tick = 0; tick < character.world.tickRate; tick++) {
      const [{ x, y }, saved] = [character.position, simulation.save()];
      if (!simulation.step(calm) || spots.of(character) !== spot) {
        simulation.load(saved);
        break;
      }
      held = calm;
      if (character.position.x === x && character.position.y === y) break;
    }
    return held;
  }

  /** Begins a try from a stand, after a wait there. Waits for platforms are long, and many ways share them. */
  waitAt(from: Stand, ticks: number): void {
    const { trial, simulation, waymarks } = this;
    const waited = (saved: Saved, more: number): Saved => {
      simulation.load(saved);
      for (let tick = 0; tick < more; tick++) simulation.step(NOTHING);
      return simulation.save();
    };
    let { saved } = from;
    for (let left = ticks; left >= WAYMARK; left -= WAYMARK)
      saved = waymarks.get(saved) ?? waymarks.set(saved, waited(saved, WAYMARK)).get(saved)!;
    trial.begin(waited(saved, ticks % WAYMARK), () => {});
  }

  /** Leaves the character at the end of a way. */
  play(from: Stand, way: Way): void {
    const wait = waitBefore(from, way);
    this.waitAt(from, wait);
    this.trial.play(way.inputs.slice(wait > 0 ? 1 : 0));
  }

  /** Yields its work in ticks, a part at a time. The sum is the same whether or not the survey was remembered. */
  *survey(from: Stand, changes: readonly Change[]): Generator<number, Survey> {
    const { width, height } = this.character.tuning;
    const terrainIn = (range: Rect): string =>
      namesOf(changes.filter(({ box }) => overlap(box, grown(range, Math.max(width, height) + this.spots.size))));
    const kept = this.surveys.get(from.likeness) ?? [];
    const known = kept.find(({ range, terrain }) => terrain === terrainIn(range));
    if (known) {
      yield known.work;
      return known;
    }
    const ways: Way[] = [];
    const walked = new Set<number>();
    let [range, work] = [{ ...from.position, width: 0, height: 0 }, 0];
    for (let tier = 0; tier < TIERS; tier++) {
      const before = this.simulation.ticks;
      const found = this.tryTier(from, tier, ways, walked);
      range = tier === 0 ? rangeOf(this.trial) : around(range, rangeOf(this.trial));
      const ticks = this.simulation.ticks - before;
      for (const way of found) ways.push(this.measured(from, way));
      work += ticks;
      yield ticks;
    }
    const survey = { ways, range, work, terrain: terrainIn(range) };
    // The first is kept for good, since it is most often that of the level as it is.
    this.surveys.set(from.likeness, [...kept.slice(0, 1), ...kept.slice(1).slice(2 - MOST_SURVEYS), survey]);
    return survey;
  }

  /** Keeps the first try that leads to each spot, and also the first that does so without a press. */
  private tryTier(from: Stand, tier: number, ways: readonly Way[], walked: Set<number>): Try[] {
    const { trial, spots, character } = this;
    const found: Try[] = [];
    trial.begin(from.saved, (died) => {
      const spot = spots.of(character);
      if (died || spot === from.spot) return;
      const presses = trial.inputs.some((input, tick) => isPress(trial.inputs[tick - 1] ?? from.held, input));
      const serves = (other: Try): boolean => other.spot === spot && (presses || !other.presses);
      if ((presses && walked.has(spot)) || ways.some(serves) || found.some(serves)) return;
      found.push({ spot, presses, inputs: toRuns(trial.inputs) });
    });
    const tryNow = (sides?: readonly number[]): void => new Repertoire(trial, from.held, walked, sides).run(tier);
    tryNow();
    waitAndTry(trial, tier, tryNow);
    return found;
  }

  private measured(from: Stand, { spot, presses, inputs }: Try): Way {
    const { trial } = this;
    const wait = waitBefore(from, { inputs });
    this.waitAt(from, wait);
    let walk = !presses && from.stance === 'ground';
    for (const [ticks, input] of inputs.slice(wait > 0 ? 1 : 0)) {
      for (let tick = 0; tick < ticks; tick++) {
        trial.step(input);
        walk &&= trial.stance === 'ground';
      }
    }
    return { spot, inputs, presses, walk, range: rangeOf(trial) };
  }
}

type Try = Pick<Way, 'spot' | 'presses' | 'inputs'>;
