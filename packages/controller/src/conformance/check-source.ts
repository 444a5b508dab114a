import { intersects, type Rect } from '../geometry.js';
import { type CollisionSource, checkSource } from '../world/source.js';
import { type Answer, BadReport, describe, interviewer, type Reported } from './answer.js';

/** One way in which a `CollisionSource` breaks its contract. */
export interface SourceFinding {
  readonly problem: 'invalid' | 'throws' | 'unstable' | 'dependsOnBox' | 'missed' | 'freshShapes' | 'empty';
  /** What happened, and what to do about it. */
  readonly message: string;
  /** A query that shows it. */
  readonly box: Rect;
}

/** The map is swept in squares of this many tiles, and in at most this many of them along each axis. */
const SQUARE = 8;
const MOST_SQUARES = 32;
/** Things in each square whose edges are tried. */
const EDGE_TRIALS = 3;

const grown = ({ x, y, width, height }: Rect, by: number): Rect => ({
  x: x - by,
  y: y - by,
  width: width + 2 * by,
  height: height + 2 * by,
});

/** Something in `box` that one answer has and the other lacks. */
function onlyIn(one: Answer, other: Answer, box: Rect): Reported | undefined {
  for (const [key, thing] of one) if (!other.has(key) && intersects(thing, box)) return thing;
  return undefined;
}

/** Squares spread over the bounds, then boxes across and far beyond each edge and corner. */
function* sweep({ bounds, tileSize }: CollisionSource): Generator<Rect> {
  const side = SQUARE * tileSize;
  const starts = (from: number, length: number): number[] => {
    const count = Math.min(MOST_SQUARES, Math.ceil(length / side));
    const room = Math.max(0, length - side);
    return Array.from({ length: count }, (_, i) => from + Math.floor((room * i) / Math.max(1, count - 1)));
  };
  const [width, height] = [Math.min(side, bounds.width), Math.min(side, bounds.height)];
  for (const y of starts(bounds.y, bounds.height))
    for (const x of starts(bounds.x, bounds.width)) yield { x, y, width, height };
  const around = (from: number, length: number): number[] =>
    [-100 * side, -side / 2, (length - side) / 2, length - side / 2, length + 100 * side].map(
      (at) => from + Math.floor(at),
    );
  for (const y of around(bounds.y, bounds.height)) {
    for (const x of around(bounds.x, bounds.width)) yield { x, y, width: side, height: side };
  }
}

/** Boxes that share only one corner pixel with a thing, and one in its middle. */
function grazing({ x, y, width, height }: Rect, side: number): Rect[] {
  const corners = [x - side + 1, x + width - 1].flatMap((left) =>
    [y - side + 1, y + height - 1].map((top) => ({ x: left, y: top, width: side, height: side })),
  );
  return [...corners, { x: x + (width >> 1), y: y + (height >> 1), width: 1, height: 1 }];
}

/**
 * Puts many queries to a host's terrain, and returns the first example of each problem: an empty list if it conforms.
 * Run it in a test, while the terrain stands still.
 */
export function checkCollisionSource(source: CollisionSource): SourceFinding[] {
  const { bounds, tileSize } = checkSource(source);
  const interview = interviewer(source);
  const findings = new Map<string, SourceFinding>();

  function find(problem: SourceFinding['problem'], box: Rect, what: string): undefined {
    if (!findings.has(problem))
      findings.set(problem, { problem, box, message: `For the box ${describe(box)}: ${what}` });
  }

  function ask(box: Rect): Answer | undefined {
    try {
      return interview(box);
    } catch (error) {
      if (error instanceof BadReport) return find('invalid', box, error.message);
      return find(
        'throws',
        box,
        `query threw "${String(error)}". Boxes reach outside the bounds: skip what is not there.`,
      );
    }
  }

  /** `known` is an earlier answer, since a long thing may be missing from the larger box too. */
  function examine(box: Rect, known: Answer = new Map()): Answer | undefined {
    const [first, wide, second] = [ask(box), ask(grown(box, 2 * tileSize + 1)), ask(box)];
    if (!first || !second) return undefined;
    const fickle = onlyIn(first, second, box) ?? onlyIn(second, first, box);
    if (fickle) {
      return find(
        'unstable',
        box,
        `${describe(fickle)} was in only one of two answers. Replays need the same answer every time.`,
      );
    }
    const fresh = [...first].find(([key, { shape }]) => second.has(key) && second.get(key)!.shape !== shape)?.[1];
    if (fresh) {
      find(
        'freshShapes',
        box,
        `the shape of ${describe(fresh)} is a new object each time, and so is prepared each time. Make each shape once.`,
      );
    }
    const extra = wide && onlyIn(first, wide, box);
    const missed = (wide && onlyIn(wide, first, box)) ?? onlyIn(known, first, box);
    if (extra) {
      find(
        'dependsOnBox',
        box,
        `${describe(extra)} is reported, but not for a larger box. Report whole things where they are: do not clip, join or shift them.`,
      );
    } else if (missed) {
      find(
        'missed',
        box,
        `${describe(missed)} overlaps it, but is reported only for a larger box. Report all that overlaps it. ` +
          'In a grid, go from floor(x / size) to floor((x + width - 1) / size), both included, and likewise for y.',
      );
    }
    return wide ?? first;
  }

  let sawAny = false;
  for (const square of sweep(source)) {
    const answer = examine(square);
    const things = [...(answer?.values() ?? [])].filter((thing) => intersects(thing, square));
    sawAny ||= things.length > 0;
    const stride = Math.ceil(things.length / EDGE_TRIALS);
    for (let i = 0; i < things.length; i += stride) {
      // One side is on the grid and the other is not, since either can hide a slip of rounding.
      for (const side of [tileSize, tileSize + 3]) for (const box of grazing(things[i]!, side)) examine(box, answer);
    }
  }
  if (!sawAny && findings.size === 0 && ask(bounds)?.size === 0) {
    find('empty', bounds, 'nothing was reported. Call found.box or found.shape, in pixels with y down.');
  }
  return [...findings.values()];
}
