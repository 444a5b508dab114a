import type { Tuning } from '@surefoot/controller';
import { isPress } from '../graph/graph.js';
import { along, below, lengthOf } from '../graph/inputs.js';
import type { Spots } from '../graph/spots.js';
import { grown, overlap } from './changes.js';
import { type Stand, type Survey, type Surveyor, type Way, waitBefore } from './survey.js';

/** A stand in a network. */
export interface Place extends Stand {
  readonly index: number;
  /** Undefined outside the network's area. */
  readonly survey: Survey | undefined;
  readonly moves: Move[];
  floor: Floor | undefined;
}

/** A way, between the places of a network. */
export interface Move {
  readonly from: Place;
  readonly to: Place;
  readonly way: Way;
  /** In ticks. */
  readonly cost: number;
  /** The part of the cost that is for its presses. */
  readonly toll: number;
}

/** Still ground on which a plain walk leads straight from any place to any other, and how far along it those lie. */
export interface Floor {
  readonly from: number;
  readonly to: number;
}

/** In ticks: what a press, and having to choose the moment, add to the cost of a move. */
const PRESS = 8;
const TIMING = 20;
/** Any press but a first jump. Such a move is easily spoilt, and looks frantic where a walk or a climb would do. */
const FEAT = 40;
/** One cannot stop on a wall, so a move from further down it is easily missed. */
const SLIDE = 60;

/** It only stands still, and is carried. */
export const isWait = ({ from, way }: Pick<Move, 'from' | 'way'>): boolean =>
  way.inputs.length === 1 && waitBefore(from, way) > 0;

function tollOf(from: Place, { inputs, presses }: Way): number {
  if (!presses) return 0;
  let toll = 0;
  for (let run = 0, before = from.held; run < inputs.length; before = inputs[run++]![1]) {
    const input = inputs[run]![1];
    if (isPress(before, input)) toll += toll === 0 && input.jump && !before.jump ? PRESS : FEAT;
  }
  return toll;
}

/** A wait before a move counts the same however long, since a pilot comes at another time. */
function costOf(from: Place, to: Place, way: Way): number {
  const wait = way.inputs.length === 1 ? 0 : waitBefore(from, way);
  const slides = !way.presses && from.state === 'wallSlide' && to.state === 'wallSlide';
  return lengthOf(way.inputs) - wait + (slides ? SLIDE : 0) + (wait > 0 ? TIMING : 0);
}

/** Joins stands, which are given by their spots, by the ways of their surveys. */
export function joinPlaces(
  stands: ReadonlyMap<number, Stand>,
  surveys: ReadonlyMap<Stand, Survey>,
  { spots, character }: Surveyor,
): Map<number, Place> {
  const places = new Map<number, Place>();
  for (const [spot, stand] of stands) {
    const { position, down, stance, state, ride, carried, timed, held, likeness, saved } = stand;
    const [index, survey] = [places.size, surveys.get(stand)];
    places.set(spot, {
      index,
      spot,
      position,
      down,
      stance,
      state,
      ride,
      carried,
      timed,
      held,
      likeness,
      saved,
      survey,
      moves: [],
      floor: undefined,
    });
  }
  for (const from of places.values()) {
    for (const way of from.survey?.ways ?? []) {
      const to = places.get(way.spot)!;
      const toll = tollOf(from, way);
      from.moves.push({ from, to, way, toll, cost: costOf(from, to, way) + toll });
    }
  }
  const seen = new Set<Place>();
  for (const place of places.values()) if (!seen.has(place)) layFloor(place, seen, spots, character.tuning);
  return places;
}

/** It holds only a way along the floor, and meets nothing that moves. */
function isPlainWalk(move: Move, { movers }: Spots, tuning: Tuning): boolean {
  const { from, to, way } = move;
  if (!way.walk || from.down !== to.down || to.ride || from.ride || isWait(move)) return false;
  const swept = from.timed && grown(way.range, Math.max(tuning.width, tuning.height));
  if (swept && movers.some(({ range }) => overlap(range, swept))) return false;
  return way.inputs.every(([, { moveX = 0, moveY = 0 }]) => (from.down.x === 0 ? moveY : moveX) === 0);
}

function layFloor(first: Place, seen: Set<Place>, spots: Spots, tuning: Tuning): void {
  const members = [first];
  seen.add(first);
  for (const from of members) {
    for (const move of from.moves) {
      const { to } = move;
      if (
        seen.has(to) ||
        !isPlainWalk(move, spots, tuning) ||
        !to.moves.some((back) => back.to === from && isPlainWalk(back, spots, tuning))
      )
        continue;
      seen.add(to);
      members.push(to);
    }
  }
  const { down } = first;
  const points = members
    .map(({ position }) => [along(down, position), below(down, position)] as const)
    .sort((a, b) => a[0] - b[0]);
  // Ramps that wind back over each other are not walked straight.
  if (
    members.length < 2 ||
    points.some(([, level], i) => i > 0 && Math.abs(level - points[i - 1]![1]) > 2 * spots.size)
  )
    return;
  const floor = { from: points[0]![0], to: points.at(-1)![0] };
  for (const place of members) place.floor = floor;
}
