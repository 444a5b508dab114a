import type { Mask } from '../collision/mask.js';
import { clamp, type Point } from '../geometry.js';

/** Columns are read a hair towards the middle, so that an edge exactly on one counts alike on the left and the right. */
const HAIR = 1 / 0x40000000;
/** Gradients are cut to this part of 1, so that a bar turned by 45° is no steeper than 1. */
const GRAIN = 0x100000;

interface Columns {
  readonly tops: number[];
  readonly gradients: number[];
  /** The first row of each run of pixels, and the row after its last. Those of column n begin at `starts[n]`. */
  readonly runs: number[];
  readonly starts: number[];
}

function columnsOf(corners: readonly Point[], width: number, height: number): Columns {
  const all: Columns = { tops: [], gradients: [], runs: [], starts: [0] };
  // Where the edges cross one upright line, from the top down.
  const ys: number[] = [];
  const slopes: number[] = [];
  const cross = (x: number): number => {
    let count = 0;
    for (let i = 0, a = corners[corners.length - 1]!; i < corners.length; a = corners[i++]!) {
      const b = corners[i]!;
      if (a.x < x === b.x < x) continue;
      const y = (a.y * (b.x - x) + b.y * (x - a.x)) / (b.x - a.x) + height / 2 - 0.5;
      let at = count++;
      for (; at > 0 && ys[at - 1]! > y; at--) {
        ys[at] = ys[at - 1]!;
        slopes[at] = slopes[at - 1]!;
      }
      ys[at] = y;
      slopes[at] = (a.y - b.y) / (b.x - a.x);
    }
    return count;
  };
  for (let column = 0; column < width; column++) {
    const x = (column + 0.5 - width / 2) * (1 - HAIR);
    let top = -1;
    let gradient = 0;
    // The middle column is read a hair to each side. At a corner, it has the mean of the two gradients.
    for (let side = x === 0 ? -1 : 0; side <= 1; side += 2) {
      const count = cross(x + side * HAIR);
      for (let i = 0; i < count; i += 2) {
        const first = clamp(Math.ceil(ys[i]!), 0, height) | 0;
        const end = clamp(Math.ceil(ys[i + 1]!), 0, height) | 0;
        if (first === end) continue;
        all.runs.push(first, end);
        if (top >= 0 && first > top) continue;
        gradient = first === top ? (gradient + slopes[i]!) / 2 : slopes[i]!;
        top = first;
      }
    }
    all.starts.push(all.runs.length);
    all.tops.push(top);
    all.gradients.push(Math.trunc(gradient * GRAIN) / GRAIN + 0);
  }
  return all;
}

/** The pixels whose middles lie in a polygon. They are worked out only when something comes into its box. */
export class PolygonMask implements Mask {
  /** Only a bound. The true figure would need its pixels on every tick that a body is near. */
  readonly steepest = Infinity;
  #known: Columns | undefined;

  /** `corners` are measured from the middle of the box. */
  constructor(
    readonly corners: readonly Point[],
    readonly width: number,
    readonly height: number,
  ) {}

  get #columns(): Columns {
    return (this.#known ??= columnsOf(this.corners, this.width, this.height));
  }
  get tops(): readonly number[] {
    return this.#columns.tops;
  }
  get gradients(): readonly number[] {
    return this.#columns.gradients;
  }

  any(left: number, top: number, right: number, bottom: number): boolean {
    if (top >= bottom) return false;
    const { runs, starts } = this.#columns;
    for (let i = starts[left]!; i < starts[right]!; i += 2) if (runs[i]! < bottom && runs[i + 1]! > top) return true;
    return false;
  }

  turned(turn: (point: Point) => Point): Mask {
    const size = turn({ x: this.width, y: this.height });
    return new PolygonMask(this.corners.map(turn), Math.abs(size.x), Math.abs(size.y));
  }
}
