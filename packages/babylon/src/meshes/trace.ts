import type { Point } from '@surefoot/controller';
import type { Segment } from './cut.js';

/** A cut joined up, in pixels. */
export interface Tracing {
  readonly loops: Point[][];
  /** What did not close. */
  readonly lines: Point[][];
}

/** In pixels. Ends that are nearer than this meet, and a bend that is smaller is straight. */
const tolerance = 0.5;

const keyOf = ({ x, y }: Point): string => `${Math.round(x * 256)} ${Math.round(y * 256)}`;
const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const lengthOf = (line: Point[]): number =>
  line.reduce((sum, point, i) => sum + distance(point, line[i - 1] ?? point), 0);

/** Follows segments from end to start. Each return to a point closes a loop, so no loop touches itself. */
function follow(given: readonly Segment[]): Tracing {
  const segments = given.filter(([from, to]) => keyOf(from) !== keyOf(to));
  const leaving = new Map<string, number[]>();
  const arrivals = new Set(segments.map(([, to]) => keyOf(to)));
  segments.forEach(([from], i) => leaving.get(keyOf(from))?.push(i) ?? leaving.set(keyOf(from), [i]));
  const tracing: Tracing = { loops: [], lines: [] };
  const starts = segments.map(([from], i) => ({ from, i, loose: !arrivals.has(keyOf(from)) }));

  for (const start of starts.sort((a, b) => Number(b.loose) - Number(a.loose))) {
    const path = [start.from];
    const visited = new Map([[keyOf(start.from), 0]]);
    for (let last = start.i; ; ) {
      const ways = leaving.get(keyOf(path.at(-1)!));
      if (!ways?.length) break;
      // Where the parts of a merged mesh meet, stay on the same part: its triangles are listed together.
      ways.sort((a, b) => Math.abs(b - last) - Math.abs(a - last));
      last = ways.pop()!;
      const to = segments[last]![1];
      const earlier = visited.get(keyOf(to));
      if (earlier === undefined) visited.set(keyOf(to), path.push(to) - 1);
      else {
        tracing.loops.push(path.slice(earlier));
        for (const point of path.splice(earlier + 1)) visited.delete(keyOf(point));
      }
    }
    if (path.length > 1) tracing.lines.push(path);
  }
  return tracing;
}

/** Joins lines across cracks and flipped faces. The longer of two decides which way they run. */
function mend({ loops, lines }: Tracing): Tracing {
  const mended: Tracing = { loops, lines: [] };
  const meet = (a: Point | undefined, b: Point | undefined): boolean => distance(a!, b!) <= tolerance;
  const waiting = lines.sort((a, b) => lengthOf(a) - lengthOf(b));
  for (let line = waiting.pop(); line; line = waiting.pop()) {
    const [first, last] = [line[0], line.at(-1)];
    if (line.length > 2 && meet(first, last)) {
      loops.push(line);
      continue;
    }
    const index = waiting.findIndex((other) =>
      [other[0], other.at(-1)].some((end) => meet(end, first) || meet(end, last)),
    );
    const [other] = index < 0 ? [] : waiting.splice(index, 1);
    if (!other) mended.lines.push(line);
    else if (meet(last, other[0])) waiting.push([...line, ...other]);
    else if (meet(last, other.at(-1))) waiting.push([...line, ...other.toReversed()]);
    else waiting.push([...(meet(first, other[0]) ? other.toReversed() : other), ...line]);
  }
  return mended;
}

function offLine(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = Math.max(
    0,
    Math.min(1, ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1)),
  );
  return distance(point, { x: from.x + dx * along, y: from.y + dy * along });
}

/** Drops the points that hardly bend a line. On whole pixels, short edges would each get a steepness of their own. */
function straighten(line: readonly Point[]): Point[] {
  const kept = new Set([0, line.length - 1]);
  const stretches: [number, number][] = [[0, line.length - 1]];
  for (const [first, last] of stretches) {
    let [furthest, most] = [-1, tolerance];
    for (let i = first + 1; i < last; i++) {
      const off = offLine(line[i]!, line[first]!, line[last]!);
      if (off > most) [furthest, most] = [i, off];
    }
    if (furthest < 0) continue;
    kept.add(furthest);
    stretches.push([first, furthest], [furthest, last]);
  }
  // The furthest point may be any along a level edge, and is then no corner.
  return line
    .filter((_, i) => kept.has(i))
    .filter((point, i, all) => i === 0 || i === all.length - 1 || offLine(point, all[i - 1]!, all[i + 1]!) > 0.01);
}

/** Starts at the point furthest from another, which is sure to be a real corner. */
function straightenLoop(loop: readonly Point[]): Point[] {
  const reach = loop.map((point) => distance(point, loop[0]!));
  const start = reach.reduce((best, each, i) => (each > reach[best]! ? i : best), 0);
  return straighten([...loop.slice(start), ...loop.slice(0, start + 1)]).slice(1);
}

export function trace(segments: readonly Segment[]): Tracing {
  const { loops, lines } = mend(follow(segments));
  return { loops: loops.map(straightenLoop), lines: lines.map(straighten) };
}
