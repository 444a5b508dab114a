import type { Rect } from '@surefoot/controller';
import { UNREACHABLE } from '../graph/distances.js';
import { poseBits, positionBits, type Scale, speedBits } from './bits.js';
import { grown, overlap } from './changes.js';
import { isWait, type Move, type Place } from './places.js';
import { Rail } from './rail.js';
import type { Surveyor } from './survey.js';
import { Bearing, type Motion, trackOf } from './track.js';

/** In ticks, how much dearer than the best a move may be. Only `RETREAT` takes in moves that lead back. */
export const [STRICT, LOOSE, RETREAT] = [0, 1, 2];
const DETOURS = [6, 120];

/** The most shortlists that are kept. */
const MOST_LISTS = 50_000;

/** A move's row in a square. The rows are numbers side by side, since a pilot goes through many on each tick. */
const [FROM, TO, COST, REST, ROW] = [0, 1, 2, 3, 4];
/** The same for the bits of its rail. */
const [POSITIONS, RIDE, POSES, HELD] = [0, 1, 2, 3];
/** The rest of a move whose rail has not been made yet, and of one that misses the square after all. */
const [UNKNOWN, MISSES] = [-1, -2];

/** The moves whose range comes near a square. */
interface Square {
  readonly box: Rect;
  readonly bearing: number;
  readonly moves: readonly Move[];
  readonly rows: Int32Array;
  /** These three are filled in for each move when it is first needed. */
  readonly rails: (Rail | undefined)[];
  readonly speeds: Int32Array;
  readonly bits: Int32Array;
  /** For each detour, by costs: the indexes of the moves that are good, cheapest first. */
  readonly shortlists: readonly Map<Int32Array, readonly number[]>[];
}

/** Tells which moves a character may be in the middle of. That is why a pilot needs no memory. */
export class Rails {
  private readonly squares = new Map<number, Square>();
  private readonly scale: Scale;
  private lists = 0;

  constructor(
    private readonly surveyor: Surveyor,
    private readonly places: readonly Place[],
  ) {
    this.scale = { size: surveyor.spots.size, runSpeed: Math.max(surveyor.character.tuning.runSpeed, 1) };
  }

  /** The first answer of `take` for the rails that are good for some costs and may fit a motion, cheapest first. */
  find<T>(now: Motion, held: number, costs: Int32Array, detour: number, take: (rail: Rail) => T): T | undefined {
    const { scale } = this;
    const square = this.squareOf(now);
    const { box, speeds, bits, rails } = square;
    const list = square.shortlists[detour]!.get(costs) ?? this.shortlist(square, costs, detour);
    const speed = speedBits(now.vx, now.vy, 0, scale);
    const position = positionBits(now.x - box.x, now.y - box.y, 0, scale);
    for (let at = 0, ride = 0, pose = 0; at < list.length; at++) {
      const i = list[at]!;
      if ((speeds[i]! & speed) !== speed) continue;
      const row = i * ROW;
      if ((bits[row + POSITIONS]! & position) !== position || (bits[row + HELD]! & held) === 0) continue;
      if (bits[row + RIDE] !== 0) {
        if (bits[row + RIDE] !== ride) {
          const corner = now.poseOf((ride = bits[row + RIDE]!));
          pose = poseBits(corner[0], corner[1], corner[2], 0, scale);
        }
        if ((bits[row + POSES]! & pose) === 0) continue;
      }
      const answer = take(rails[i]!);
      if (answer) return answer;
    }
    return undefined;
  }

  private shortlist(square: Square, costs: Int32Array, detour: number): number[] {
    const { rows, moves } = square;
    const { length } = moves;
    const keys: number[] = [];
    for (let i = 0, row = 0; i < length; i++, row += ROW) {
      if (rows[row + REST] === MISSES) continue;
      const after = costs[rows[row + TO]!]!;
      const gain = costs[rows[row + FROM]!]! - after;
      if (detour !== RETREAT && (gain <= 0 || rows[row + COST]! > gain + DETOURS[detour]!)) continue;
      if (rows[row + REST] === UNKNOWN) {
        this.lay(square, i--);
        row -= ROW;
      } else keys.push((rows[row + REST]! + after) * length + i);
    }
    const sorted = Float64Array.from(keys).sort();
    for (let at = 0; at < keys.length; at++) keys[at] = (sorted[at]! % length) | 0;
    if (++this.lists % MOST_LISTS === 0)
      for (const { shortlists } of this.squares.values()) for (const lists of shortlists) lists.clear();
    square.shortlists[detour]!.set(costs, keys);
    return keys;
  }

  /** Only on still ground can a character go to the very point where a move begins. */
  private slackAt(place: Place): number {
    return this.scale.size / (place.stance === 'ground' && !place.carried ? 5 : 1);
  }

  private squareOf({ x, y, bearing }: Motion): Square {
    const { size } = this.scale;
    const column = Math.floor(x / size);
    const row = Math.floor(y / size);
    const key = (row * 0x100000 + column) * 4 + bearing;
    const known = this.squares.get(key);
    if (known) return known;
    const box = { x: column * size, y: row * size, width: size, height: size };
    const moves = this.movesNear(box, bearing);
    const rows = new Int32Array(ROW * moves.length);
    for (const [i, { from, to, cost }] of moves.entries()) rows.set([from.index, to.index, cost, UNKNOWN], i * ROW);
    const square: Square = {
      box,
      bearing,
      moves,
      rows,
      rails: moves.map(() => undefined),
      speeds: new Int32Array(moves.length),
      bits: new Int32Array(ROW * moves.length),
      shortlists: [new Map(), new Map(), new Map()],
    };
    this.squares.set(key, square);
    return square;
  }

  private movesNear(box: Rect, bearing: number): Move[] {
    const moves: Move[] = [];
    const widest = grown(box, this.scale.size + 1);
    for (const place of this.places) {
      if (!place.survey || !overlap(place.survey.range, widest)) continue;
      const near = grown(box, this.slackAt(place) + 1);
      for (const move of place.moves) {
        const { way, to } = move;
        if ((way.walk && bearing >= Bearing.HOLDING) || (bearing === Bearing.RIDING && !place.ride && !to.ride))
          continue;
        if (overlap(way.range, near) && !isWait(move)) moves.push(move);
      }
    }
    return moves;
  }

  private lay({ box, bearing, moves, rows, rails, speeds, bits }: Square, i: number): void {
    const move = moves[i]!;
    const rail = new Rail(move, trackOf(move, this.surveyor), box, bearing, this.slackAt(move.from), this.scale);
    rows[i * ROW + REST] = rail.last < 0 ? MISSES : rail.rest;
    if (rail.last < 0) return;
    rails[i] = rail;
    speeds[i] = rail.speeds;
    bits.set([rail.positions, rail.ride, rail.poses, rail.held], i * ROW);
    // To stop after a landing leads nowhere new.
    if (rail.first >= rail.track.stopping) rows[i * ROW + COST] = 2 * UNREACHABLE;
  }
}
