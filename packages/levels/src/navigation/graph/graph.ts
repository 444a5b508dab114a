import type { Input, Point, Rect } from '@surefoot/controller';
import { mix } from './hash.js';
import { buttonsOf, type Inputs, joinRuns, NOTHING, toRuns } from './inputs.js';
import { Repertoire } from './repertoire.js';
import type { Simulation } from './simulation.js';
import { Spots, type Stance, stanceOf } from './spots.js';
import { isTimed, waitAndTry } from './timing.js';
import { Trial } from './trial.js';

/** A spot where the character can stop or hold on, in one stage of the game. It keeps the first state that came there. */
export interface Place {
  readonly index: number;
  readonly key: number;
  readonly spot: number;
  readonly stage: number;
  /** A hash of how the props stand. */
  readonly props: number;
  readonly position: Point;
  readonly stance: Stance;
  readonly state: string;
  /** Where the feet are on the moving platform that it rides, if any. */
  readonly ride: Point | undefined;
  /** It matters when a move from here begins. */
  readonly timed: boolean;
  /** Places with the same `likeness` have the same moves. */
  readonly likeness: number;
  readonly saved: unknown;
  /** The move that first led here. Those of a place and its ancestors lead exactly to its state. */
  readonly via: Move | undefined;
  /** Ticks from the start by that way. */
  readonly ticks: number;
  readonly moves: Move[];
  /** The spots that a plain walk from here passes. */
  readonly walked: Set<number>;
}

/** Inputs that were played from a place's state, and where they led. */
export interface Move {
  readonly from: Place;
  readonly to: Place | 'death' | 'goal';
  readonly inputs: Inputs;
  readonly ticks: number;
  /** It presses a button. */
  readonly presses: boolean;
  readonly touches: readonly number[];
}

/** The tries of one tier that led anywhere new, so that a place like it need not make all the others. */
export interface Recipe {
  readonly tries: readonly Inputs[];
  readonly walked: readonly number[];
  /** Where the feet went in all the tries. */
  readonly range: Rect;
}

export interface GraphOptions {
  readonly recipes?: Map<number, Recipe>;
  /** A hash of the present state, in place of `Place.likeness`. It must be exact, for it is trusted beside movers too. */
  readonly likeness?: () => number;
  /** A hash of more that tells places apart. */
  readonly detail?: () => number;
  readonly onPlace?: (place: Place) => void;
  readonly onMove?: (move: Move) => void;
}

/** Places and the moves between them, found by playing. It grows only as it is told to. */
export class Graph {
  readonly places: Place[] = [];
  readonly spots: Spots;
  readonly trial: Trial;
  readonly recipes: Map<number, Recipe>;
  private readonly byKey = new Map<number, Place>();
  private readonly byPlainKey = new Map<number, Place>();

  constructor(
    readonly simulation: Simulation,
    private readonly options: GraphOptions = {},
  ) {
    this.spots = new Spots(simulation.player.world, simulation.unit);
    this.trial = new Trial(simulation, this.spots);
    this.recipes = options.recipes ?? new Map();
  }

  /** The key of the simulation's present state, without `detail`. Two graphs of one level agree on it. */
  key(offset = 0): number {
    const { simulation, spots } = this;
    return mix(
      mix(spots.of(simulation.player, offset), simulation.stage()),
      simulation.props(Infinity) ^ spots.ruins(),
    );
  }

  /** A place with that key. */
  find(key: number): Place | undefined {
    return this.byPlainKey.get(key);
  }

  private fullKey(key: number): number {
    const detail = this.options.detail?.() ?? 0;
    return detail === 0 ? key : mix(key, detail);
  }

  /** The place of the simulation's present state. */
  here(): Place | undefined {
    return this.byKey.get(this.fullKey(this.key()));
  }

  /** Makes the simulation's present state a place that no move leads to, unless it has one. */
  seed(): Place {
    const known = this.here();
    if (known) return known;
    const place = this.add(undefined, 0);
    this.options.onPlace?.(place);
    return place;
  }

  private add(via: Move | undefined, ticks: number): Place {
    const { simulation, options } = this;
    const { player } = simulation;
    if (!player.world.level) this.spots.notice([...player.world.platforms, ...player.world.zones]);
    const key = this.key();
    const spot = this.spots.of(player);
    const ride = this.spots.rideOf(player);
    const { position } = player;
    const place: Place = {
      index: this.places.length,
      key,
      spot,
      stage: simulation.stage(),
      props: simulation.props(Infinity),
      position,
      stance: stanceOf(player),
      state: player.state,
      ride: ride && { x: position.x - ride.x, y: position.y - ride.y },
      timed: isTimed(this.trial),
      likeness: options.likeness?.() ?? mix(spot, simulation.surroundings()),
      saved: simulation.save(),
      via,
      ticks,
      moves: [],
      walked: new Set(),
    };
    this.places.push(place);
    this.byKey.set(this.fullKey(key), place);
    if (!this.byPlainKey.has(key)) this.byPlainKey.set(key, place);
    return place;
  }

  /** Keeps the try that has just ended as a move, if it leads anywhere new or touches anything new. */
  private keep(from: Place, over: boolean): Move | undefined {
    const { trial, simulation } = this;
    const end: Move['to'] | undefined = over ? (simulation.player.state === 'dead' ? 'death' : 'goal') : this.here();
    const fresh = trial.touches.some((target) => !from.moves.some(({ touches }) => touches.includes(target)));
    if (end === from && !fresh) return undefined;
    const presses = pressesIn(heldAt(from), trial.inputs);
    if (!fresh && from.moves.some((move) => move.to === end && (presses || !move.presses))) return undefined;
    const walkable = presses && !over && from.walked.has(this.spots.of(simulation.player));
    if (!fresh && walkable && simulation.stage() === from.stage && simulation.props(Infinity) === from.props)
      return undefined;
    const ticks = trial.inputs.length;
    const move = { from, to: end!, inputs: toRuns(trial.inputs), ticks, presses, touches: [...trial.touches] };
    const place = end ? undefined : (move.to = this.add(move, from.ticks + ticks));
    from.moves.push(move);
    if (place) this.options.onPlace?.(place);
    this.options.onMove?.(move);
    return move;
  }

  /** Whether a place like this one has been searched. */
  knows(place: Place, tier: number): boolean {
    return this.recipes.has(mix(place.likeness, tier));
  }

  /** Tries one tier of the repertoire from a place, or follows a recipe for it. With `anew` it follows none. */
  expand(place: Place, tier: number, anew = false): 'tried' | 'followed' {
    const { trial, recipes } = this;
    const name = mix(place.likeness, tier);
    // A swimmer or a climber is caught in mid-stroke, so two in one spot are not alike.
    const alike = this.options.likeness || (!place.timed && place.stance === 'ground');
    const recipe = anew || !alike ? undefined : recipes.get(name);
    if (recipe) {
      for (const inputs of recipe.tries) this.play(place, inputs, !this.options.likeness);
      for (const spot of recipe.walked) place.walked.add(spot);
      return 'followed';
    }
    const tries: Inputs[] = [];
    trial.begin(place.saved, (over) => {
      const move = this.keep(place, over);
      if (move) tries.push(move.inputs);
    });
    const tryNow = (sides?: readonly number[]): void =>
      new Repertoire(trial, heldAt(place), place.walked, sides).run(tier);
    tryNow();
    waitAndTry(trial, tier, tryNow);
    const { left, top, right, bottom } = trial.range;
    const range = { x: left, y: top, width: right - left, height: bottom - top };
    if (!anew) recipes.set(name, { tries, walked: tier === 0 ? [...place.walked] : [], range });
    return 'tried';
  }

  /** Plays inputs from a place and keeps them as a move. With `rest` it then comes to a stop, if it has not. */
  play(place: Place, inputs: Inputs, rest = true): Move | undefined {
    const { trial } = this;
    let move: Move | undefined;
    trial.begin(place.saved, (over) => {
      move = this.keep(place, over);
    });
    if (!trial.play(inputs)) return move;
    if (rest) trial.rest();
    else trial.end();
    return move;
  }
}

/** The input with which a place was first reached, and which is still held in its state. */
export function heldAt({ via }: Place): Input {
  return via?.inputs.at(-1)?.[1] ?? NOTHING;
}

/** Whether an input holds a button that the one before it did not. */
export function isPress(before: Input, input: Input): boolean {
  return input !== before && buttonsOf(input).some((name) => !(name in before));
}

function pressesIn(held: Input, inputs: readonly Input[]): boolean {
  return inputs.some((input, tick) => isPress(inputs[tick - 1] ?? held, input));
}

/** The moves that first led to a place, from its seed on. */
export function movesTo(place: Place): Move[] {
  const moves: Move[] = [];
  for (let { via } = place; via; via = via.from.via) moves.push(via);
  return moves.reverse();
}

/** The inputs that lead from a seed to the end of a move, exactly. */
export function inputsThrough(move: Move): Inputs {
  return joinRuns([...movesTo(move.from), move].flatMap(({ inputs }) => inputs));
}
