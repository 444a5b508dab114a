import type { Point, Rect } from '@surefoot/controller';
import { pushablesIn } from '@surefoot/controller/tools';
import { type Graph, inputsThrough, type Move, type Place } from '../../navigation/graph/graph.js';
import { mix } from '../../navigation/graph/hash.js';
import { NOTHING, toTicks } from '../../navigation/graph/inputs.js';
import type { GraphMove, GraphView } from '../puzzle/report.js';
import { gap } from '../puzzle/targets.js';
import { placeAfter } from './regions.js';
import type { Windows } from './windows.js';

/** Ticks between the points of a path. */
const STRIDE = 2;

function describe({ trial }: Graph, move: Move, window?: number): GraphMove {
  trial.begin(move.from.saved, () => {});
  const path: Point[] = [move.from.position];
  const script = toTicks(move.inputs);
  for (const [tick, input] of script.entries()) {
    trial.step(input);
    const { position } = trial.player;
    const stride = input === NOTHING && trial.stance === 'ground' ? 4 * STRIDE : STRIDE;
    const moved = position.x !== path.at(-1)!.x || position.y !== path.at(-1)!.y;
    if (moved && (tick % stride === 0 || tick === script.length - 1)) path.push(position);
  }
  const way = { path, inputs: inputsThrough(move), startTick: move.from.ticks };
  return window === undefined ? { kind: 'walk', ...way } : { kind: 'jump', window, ...way };
}

/** Jumps that all end on the last pixels of a ledge, a step from its other places. Nobody needs to aim for those. */
function isBrink(moves: readonly Move[]): boolean {
  const end = placeAfter(moves[0]!);
  if (end?.stance !== 'ground' || moves.some(({ to }) => to !== end)) return false;
  return end.moves.some((move) => !move.presses && placeAfter(move)?.position.y === end.position.y);
}

/** Whether a place is on top of a crate, after crates have been moved. */
function isOnMovedCrate({ simulation }: Graph, { props, saved }: Place): boolean {
  if (props === 0) return false;
  simulation.load(saved);
  const { world, body } = simulation.player;
  const across = (crate: Rect): boolean => crate.x < body.x + body.width && body.x < crate.x + crate.width;
  return pushablesIn(world).some((crate) => gap(crate.body, body) === 0 && across(crate.body));
}

/** The best jump from each region to each other, and the walks that join the places up. Stages are laid on each other. */
export function viewOf(graph: Graph, windows: Windows): GraphView {
  const drawn = new Set<number>();
  const isNew = (move: Move): boolean => {
    const key = mix(move.from.spot, placeAfter(move)?.spot ?? 0);
    return !drawn.has(key) && !!drawn.add(key);
  };
  // A crate can stand almost anywhere, so the moves on to it and off it would hide all else.
  const perches = new Set(graph.places.filter((place) => isOnMovedCrate(graph, place)));
  const usesPerch = (move: Move): boolean => perches.has(move.from) || perches.has(placeAfter(move)!);
  const spots = new Set<number>();
  const places = graph.places.filter((place) => !perches.has(place) && !spots.has(place.spot) && spots.add(place.spot));
  const moves: GraphMove[] = [];
  for (const { via } of places) if (via && !via.presses && isNew(via)) moves.push(describe(graph, via));
  for (const link of [...windows.links.values()].flat()) {
    if (!windows.chosen.has(link) && link.moves.every(usesPerch)) continue;
    const toGoal = link.moves[0]!.to === 'goal';
    // A link is left out if a like one of an earlier stage has been drawn.
    if ((link.to < 0 && !toGoal) || link.moves.filter(isNew).length * 2 <= link.moves.length) continue;
    const walk = link.free ? link.moves.find(({ presses }) => !presses) : undefined;
    if (walk && placeAfter(walk)?.via !== walk) moves.push(describe(graph, walk));
    if (link.free || isBrink(link.moves)) continue;
    const { move, window } = windows.widestOf(link);
    moves.push(describe(graph, move, window));
  }
  return {
    places: places.filter(({ ride }) => !ride).map(({ position }) => position),
    moves,
    widestWindow: windows.widest,
  };
}
