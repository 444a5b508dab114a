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
  /** How far off it a character may be, in pixels. */
  readonly slack: number;
}

/** A rail, and the tick of it that is most like a character's present motion. */
export interface Match {
  readonly rail: Rail;
  readonly tick: number;
}

const FIELDS = 7;
/** In ticks: what a press, and having to choose the moment, add to the cost of a move. */
const PRESS = 8;
const TIMING = 20;
/** One cannot stop on a wall, so a move from further down it is easily missed. */
const SLIDE = 60;

/** A stretch of one rail that lies in one square of an index. */
interface Stretch {
  readonly rail: Rail;
  readonly first: number;
  last: number;
}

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
  private readonly squares = new Map<number, Stretch[]>();
  private readonly size: number;

  constructor(private readonly graph: Graph) {
    this.size = graph.spots.size / 2;
    for (const { moves } of graph.places) {
      for (const move of moves) if (typeof move.to === 'object' && !isWait(move)) this.file(this.record(move, move.to));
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
      toll: move.presses ? PRESS : 0,
      slack: spots.size * (steady ? 0.2 : from.ride ? 2 : 1),
    };
  }

  /** A number for what bears a character. Only ticks that agree in it are alike. */
  private bearing(character: Character): number {
    const stance = stanceOf(character);
    return stance === 'ground' ? Number(this.graph.spots.rides(character)) : stance === 'hold' ? 2 : 3;
  }

  private square(column: number, row: number, bearing: number): number {
    return mix(mix(bearing, column), row);
  }

  private file(rail: Rail): void {
    const { size, squares } = this;
    const { motion, slack, inputs } = rail;
    for (let tick = 0; tick < inputs.length; tick++) {
      const [x, y, bearing] = [motion[tick * FIELDS]!, motion[tick * FIELDS + 1]!, motion[tick * FIELDS + 4]!];
      for (let row = Math.floor((y - slack) / size); row * size <= y + slack; row++) {
        for (let column = Math.floor((x - slack) / size); column * size <= x + slack; column++) {
          const key = this.square(column, row, bearing);
          const stretches = squares.get(key);
          const open = stretches?.at(-1);
          if (open?.rail === rail) open.last = tick;
          else if (stretches) stretches.push({ rail, first: tick, last: tick });
          else squares.set(key, [{ rail, first: tick, last: tick }]);
        }
      }
    }
  }

  /** The rails that a character is on or close to. */
  match(character: Character, useful: (rail: Rail) => boolean): Match[] {
    const {
      position: { x, y },
      velocity,
      tuning,
    } = character;
    const bearing = this.bearing(character);
    // A difference of a whole run speed counts as one spot.
    const weight = this.graph.spots.size / Math.max(tuning.runSpeed, 1);
    const matches: Match[] = [];
    let platforms: readonly Platform[] | undefined;
    for (const { rail, first, last } of this.squares.get(
      this.square(Math.floor(x / this.size), Math.floor(y / this.size), bearing),
    ) ?? []) {
      if (!useful(rail)) continue;
      const { motion } = rail;
      let [least, best] = [rail.slack, -1];
      for (let tick = first, at = first * FIELDS; tick <= last; tick++, at += FIELDS) {
        if (motion[at + 4] !== bearing) continue;
        const apart = Math.abs(motion[at]! - x) + Math.abs(motion[at + 1]! - y);
        const off =
          apart / 2 + 2 * weight * (Math.abs(motion[at + 2]! - velocity.x) + Math.abs(motion[at + 3]! - velocity.y));
        // Of equal ticks the last, so that a rail that stands still for a while is not followed for ever.
        if (off <= least && apart <= 1.5 * rail.slack) [least, best] = [off, tick];
      }
      if (best < 0) continue;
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
