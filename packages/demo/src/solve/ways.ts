import type { Point, Rect } from '@surefoot/controller';
import type { RoomMap } from '@surefoot/levels';
import type { GraphMove, GraphView } from '@surefoot/levels/solver';
import type { Color } from '../art/bitmap.js';
import { cellName } from './advice.js';
import type { Checked } from './messages.js';

/** A jump with a window of fewer ticks than these is tight, or fair. */
const TIGHT = 4;
const FAIR = 8;

/** In the order of drawing, so that what matters most lies on top. */
export const grades = {
  walk: { color: 0x9fb4d8, label: 'Walk or fall' },
  easy: { color: 0x5ee06a, label: `${FAIR} ticks or more` },
  fair: { color: 0xffd93d, label: `${TIGHT} to ${FAIR - 1} ticks` },
  tight: { color: 0xff4d4d, label: `Under ${TIGHT} ticks` },
  trap: { color: 0xff8c1a, label: 'Trap' },
} as const;

export type Grade = keyof typeof grades;

export const cssOf = (color: Color): string => `#${color.toString(16).padStart(6, '0')}`;

/** A move of the jump graph, or a trap: something that is drawn, and can be played. */
export interface Way extends Pick<GraphMove, 'path' | 'window' | 'inputs' | 'startTick'> {
  readonly grade: Grade;
  /** The box around its path, or a trap's area. */
  readonly box: Rect;
  /** Such as `Jump at 12, 4 (3 ticks)`. */
  readonly name: string;
}

const some = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;
const ticksOf = (window: number, { widestWindow }: GraphView): string =>
  `${some(window, 'tick')}${window >= widestWindow ? ' or more' : ''}`;

function boxAround(path: readonly Point[]): Rect {
  const [xs, ys] = [path.map(({ x }) => x), path.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
}

/** All the moves and traps of a check, the worst last. */
export function waysOf(map: RoomMap, { graph, traps = [] }: Checked): Way[] {
  const moves = (graph?.moves ?? []).map((move): Way => {
    const { path, window } = move;
    const [box, at] = [boxAround(path), cellName(map, path[0]!)];
    if (window === undefined) return { ...move, box, grade: 'walk', name: `Walk at ${at}` };
    const ticks = ticksOf(window, graph!);
    const grade = window < TIGHT ? 'tight' : window < FAIR ? 'fair' : 'easy';
    return { ...move, box, grade, name: `Jump at ${at} (${ticks})` };
  });
  const ends = traps.map(({ area, position, inputs }): Way => {
    const startTick = inputs.reduce((sum, [ticks]) => sum + ticks, 0);
    const name = `Trap at ${cellName(map, position)}`;
    return { grade: 'trap', box: area, path: [position], inputs, startTick, name };
  });
  const widest = Number.MAX_SAFE_INTEGER;
  return [...moves.sort((a, b) => (b.window ?? widest) - (a.window ?? widest)), ...ends];
}

/** The traps and then the tight jumps, the tightest first. */
export const troublesOf = (ways: readonly Way[]): Way[] =>
  ways.filter(({ grade }) => grade === 'trap' || grade === 'tight').reverse();

function distanceToLine({ x, y }: Point, from: Point, to: Point): number {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const along = ((x - from.x) * across + (y - from.y) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(from.x + share * across - x, from.y + share * down - y);
}

/** The trap that a point is in, or else the nearest line within `reach` of it. */
export function wayAt(ways: readonly Way[], point: Point, reach: number): Way | undefined {
  let [nearest, least]: [Way | undefined, number] = [undefined, reach];
  for (const way of ways) {
    const { path, box } = way;
    const [x, y] = [point.x - box.x, point.y - box.y];
    if (x < -reach || y < -reach || x > box.width + reach || y > box.height + reach) continue;
    if (way.grade === 'trap' && x >= 0 && y >= 0 && x <= box.width && y <= box.height) return way;
    const distance = Math.min(...path.map((to, index) => distanceToLine(point, path[index - 1] ?? to, to)));
    if (distance <= least) [nearest, least] = [way, distance];
  }
  return nearest;
}

/** What the graph shows, and how far that can be trusted. */
export function graphSummary(ways: readonly Way[], { findings, graph, traps, complete }: Checked): string {
  const jumps = ways.filter(({ window }) => window !== undefined);
  const tight = jumps.filter(({ grade }) => grade === 'tight').length;
  const needs = findings.flatMap((it) => (it.type === 'goal' && it.reached && it.window ? [it.window] : []));
  const easiest = needs.length ? `The easiest way to the goal allows ${ticksOf(Math.max(...needs), graph!)}. ` : '';
  const trapped = !traps
    ? 'Traps are looked for once the graph reaches a goal.'
    : traps.length === 0
      ? 'No trap was found.'
      : `${some(traps.length, 'trap')}, with no way out that the search could find.`;
  const cut = complete === false ? ' The search ended early, so parts are missing.' : '';
  return `${some(jumps.length, 'jump')}, ${tight || 'none'} of them tight. ${easiest}${trapped}${cut}`;
}
