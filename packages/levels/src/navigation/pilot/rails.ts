import type { Character, Input, Platform } from '@surefoot/controller';
import type { Graph, Move, Place } from '../graph/graph.js';
import { mix } from '../graph/hash.js';
import { NOTHING, toTicks } from '../graph/inputs.js';
import { stanceOf } from '../graph/spots.js';

/** A move without the wait before it, with the character's motion before each of its ticks. */
export interface Rail {
  readonly from: Place;
  readonly to: Place;
  readonly inputs: readonly Input[];
  /** For each tick: x, y, their speeds, what bears it, and x and y of the platform that it `boards`. */
  readonly motion: Float32Array;
  /** The id of the moving platform that it lands on from elsewhere, or 0. */
  readonly boards: number;
  /** It comes near something that moves. */
  readonly timed: boolean;
  /** What its presses add to its cost. */
  readonly toll: number;
  /** It begins on still ground, and comes near nothing that moves. */
  readonly steady: boolean;
  /** It never leaves the ground. */
  readonly walk: boolean;
  /** How far off it a character may be, in pixels. */
  readonly slack: number;
}

/** A rail, and the tick of it that is most like a character's present motion. */
export interface Match {
  readonly rail: Rail;
  readonly tick: number;
}

const FIELDS = 7;
const AIR = 3;
/** In ticks: what a press, and having to choose the moment, add to the cost of a move. */
const PRESS = 8;
const TIMING = 20;
/** One cannot stop on a wall, so a move from further down it is easily missed. */
const SLIDE = 60;

/** A square of the index lists the stretches of rails in it, each as these numbers, to be quick to pass over. */
const [FROM, TO, COST, RAIL, FIRST, LAST, STRETCH] = [0, 1, 2, 3, 4, 5, 6];

const isWait = ({ inputs, from }: Move): boolean =>
  from.stance !== 'spring' && inputs.length === 1 && inputs[0]![1] === NOTHING;
/** A flight from a spring begins at once, whatever it holds. */
const waitBefore = ({ inputs, from }: Move): number =>
  from.stance !== 'spring' && inputs[0]![1] === NOTHING ? inputs[0]![0] : 0;

/** In ticks. A wait before a move counts the same however long, since a pilot comes at another time. */
export function costOf(move: Move): number {
  const wait = isWait(move) ? 0 : waitBefore(move);
  const slides = !move.presses && move.from.state === 'wallSlide' && (move.to as Place).state === 'wallSlide';
  return move.ticks - wait + (slides ? SLIDE : 0) + (move.presses ? PRESS : 0) + (wait > 0 ? TIMING : 0);
}

/** Tells which moves a character may be in the middle of. That is why a pilot needs no memory. */
export class Rails {
  private readonly squares = new Map<number, number[]>();
  private readonly all: Rail[] = [];
  private readonly size: number;

  constructor(private readonly graph: Graph) {
    this.size = graph.spots.size / 2;
    for (const { moves } of graph.places) {
      for (const move of moves)
        if (typeof move.to === 'object' && !isWait(move)) this.file(this.record(move, move.to), costOf(move));
    }
  }

  private record(move: Move, to: Place): Rail {
    const { trial, spots, simulation } = this.graph;
    const { from } = move;
    const wait = waitBefore(move);
    const inputs = toTicks(move.inputs).slice(wait);
    const motion = new Float32Array(inputs.length * FIELDS);
    simulation.load(to.saved);
    const ride = spots.rideOf(trial.player);
    trial.begin(from.saved, () => {});
    const boards = ride && ride !== spots.rideOf(trial.player) ? ride.id : 0;
    trial.play([[wait, NOTHING]]);
    const margin = 2 * simulation.unit;
    let timed = false;
    let walk = true;
    for (const [tick, input] of inputs.entries()) {
      const {
        position: { x, y },
        velocity,
      } = trial.player;
      motion.set([x, y, velocity.x, velocity.y, this.bearing(trial.player), ride?.x ?? 0, ride?.y ?? 0], tick * FIELDS);
      timed ||= spots.movers.some(
        ({ range }) =>
          x > range.x - margin &&
          x < range.x + range.width + margin &&
          y > range.y - margin &&
          y < range.y + range.height + margin,
      );
      trial.step(input);
      walk &&= trial.stance === 'ground';
    }
    // Only on still ground can a character go to the very point where a move begins.
    const steady = from.stance === 'ground' && !from.moves.some(isWait);
    return {
      from,
      to,
      inputs,
      motion,
      boards,
      timed,
      steady: steady && !timed,
      walk: walk && !move.presses,
      toll: move.presses ? PRESS : 0,
      slack: spots.size * (steady ? 0.2 : from.ride ? 2 : 1),
    };
  }

  /** A number for what bears a character. Only ticks that agree in it are alike. */
  private bearing(character: Character): number {
    const stance = stanceOf(character);
    return stance === 'ground' ? Number(this.graph.spots.rides(character)) : stance === 'hold' ? AIR - 1 : AIR;
  }

  private square(column: number, row: number, bearing: number): number {
    return mix(mix(bearing, column), row);
  }

  private file(rail: Rail, cost: number): void {
    const { size, squares } = this;
    const { motion, slack, inputs, from, to } = rail;
    const index = this.all.push(rail) - 1;
    for (let tick = 0; tick < inputs.length; tick++) {
      const [x, y, bearing] = [motion[tick * FIELDS]!, motion[tick * FIELDS + 1]!, motion[tick * FIELDS + 4]!];
      for (let row = Math.floor((y - slack) / size); row * size <= y + slack; row++) {
        for (let column = Math.floor((x - slack) / size); column * size <= x + slack; column++) {
          const key = this.square(column, row, bearing);
          const list = squares.get(key) ?? squares.set(key, []).get(key)!;
          if (list.at(RAIL - STRETCH) === index) list[list.length - STRETCH + LAST] = tick;
          else list.push(from.index, to.index, cost, index, tick, tick);
        }
      }
    }
  }

  /**
   * The rails that a character is on or close to, which end at a cost under `under`, and which are at most `detour`
   * dearer than the best move from their place. Only a detour of `Infinity` takes in those that lead back.
   */
  match(character: Character, costs: Int32Array, under: number, detour: number): Match[] {
    const {
      position: { x, y },
      velocity,
      tuning,
    } = character;
    const bearing = this.bearing(character);
    const list = this.squares.get(this.square(Math.floor(x / this.size), Math.floor(y / this.size), bearing)) ?? [];
    // Half a run speed counts as much as two spots. On a ladder speed comes and goes at once, and counts for little.
    const weight = ((bearing === AIR - 1 ? 0.1 : 2) * this.graph.spots.size) / Math.max(tuning.runSpeed, 1);
    const still = bearing < AIR && velocity.x === 0 && velocity.y === 0;
    const matches: Match[] = [];
    let platforms: readonly Platform[] | undefined;
    for (let entry = 0; entry < list.length; entry += STRETCH) {
      const gain = costs[list[entry + FROM]!]! - costs[list[entry + TO]!]!;
      if (
        costs[list[entry + TO]!]! >= under ||
        (detour < Infinity && (gain <= 0 || list[entry + COST]! > gain + detour))
      )
        continue;
      const rail = this.all[list[entry + RAIL]!]!;
      const { motion } = rail;
      let least = rail.slack;
      let best = -1;
      for (let tick = list[entry + FIRST]!, at = tick * FIELDS; tick <= list[entry + LAST]!; tick++, at += FIELDS) {
        const apart = Math.abs(motion[at]! - x) + Math.abs(motion[at + 1]! - y);
        const off =
          apart / 2 + weight * (Math.abs(motion[at + 2]! - velocity.x) + Math.abs(motion[at + 3]! - velocity.y));
        // Of equal ticks the last, so that a rail that stands still for a while is not followed for ever.
        if (off > least || apart > 1.5 * rail.slack || motion[at + 4] !== bearing) continue;
        least = off;
        best = tick;
      }
      // Standing still would change nothing, and the same tick would match again.
      if (still) while (rail.inputs[best] === NOTHING) best++;
      if (best < 0 || best >= rail.inputs.length) continue;
      const ride =
        rail.boards === 0 ? undefined : (platforms ??= character.world.platforms).find(({ id }) => id === rail.boards);
      const astray = ride
        ? Math.abs(ride.x - motion[best * FIELDS + 5]!) + Math.abs(ride.y - motion[best * FIELDS + 6]!)
        : 0;
      if (astray <= 2 * this.size) matches.push({ rail, tick: best });
    }
    return matches;
  }
}
