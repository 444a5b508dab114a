import type { Mask } from '../collision/mask.js';
import type { Point } from '../geometry.js';

/** Columns are read a hair towards the middle, so that an edge exactly on one counts alike on the left and the right. */
const INWARD = 1 - 1 / 0x40000000;
/** Gradients are rounded to this part of 1, so that a bar turned by 45° has a gradient of exactly 1. */
const GRAIN = 0x100000;

type Pixels = Omit<Mask, 'stride' | 'turned'>;

function fill(corners: readonly Point[], width: number, height: number): Pixels {
  const stride = width + 1;
  const sums = new Int32Array(stride * (height + 1));
  const tops = new Int16Array(width).fill(-1);
  const gradients = new Float64Array(width);
  let steepest = 0;
  for (let column = 0; column < width; column++) {
    const x = (column + 0.5 - width / 2) * INWARD;
    const crossings: [row: number, gradient: number][] = [];
    let a = corners.at(-1)!;
    for (const b of corners) {
      if (a.x < x !== b.x < x) {
        const y = (a.y * (b.x - x) + b.y * (x - a.x)) / (b.x - a.x);
        crossings.push([y + height / 2 - 0.5, (a.y - b.y) / (b.x - a.x)]);
      }
      a = b;
    }
    crossings.sort((p, q) => p[0] - q[0]);
    let next = 0;
    let count = 0;
    for (let row = 0; row < height; row++) {
      while (next < crossings.length && crossings[next]![0] <= row) next++;
      if (next % 2 === 1 && count++ === 0) {
        const gradient = Math.trunc(crossings[next - 1]![1] * GRAIN) / GRAIN + 0;
        tops[column] = row;
        gradients[column] = gradient;
        steepest = Math.max(steepest, Math.abs(gradient));
      }
      sums[(row + 1) * stride + column + 1] = sums[(row + 1) * stride + column]! + count;
    }
  }
  return { sums, tops, gradients, steepest };
}

/** The pixels whose middles lie in a polygon. They are worked out only when something comes into its box. */
export class PolygonMask implements Mask {
  readonly stride: number;
  #pixels: Pixels | undefined;

  /** `corners` are measured from the middle of the box. */
  constructor(
    readonly corners: readonly Point[],
    readonly width: number,
    readonly height: number,
  ) {
    this.stride = width + 1;
  }

  readonly turned = (turn: (point: Point) => Point): Mask => {
    const size = turn({ x: this.width, y: this.height });
    return new PolygonMask(this.corners.map(turn), Math.abs(size.x), Math.abs(size.y));
  };

  get #filled(): Pixels {
    return (this.#pixels ??= fill(this.corners, this.width, this.height));
  }
  get sums(): Int32Array {
    return this.#filled.sums;
  }
  get tops(): Int16Array {
    return this.#filled.tops;
  }
  get gradients(): Float64Array {
    return this.#filled.gradients;
  }
  get steepest(): number {
    return this.#filled.steepest;
  }
}
