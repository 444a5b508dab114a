import type { Point } from '../geometry.js';
import { checkShape } from '../level/check-parts.js';
import type { Shape } from '../level/level.js';
import { fitGradients } from './gradient.js';

export const SOLID = 0;
export const ONE_WAY = 1;
/** Hazard pixels, tagged cells and zones: things to touch, not to stand on. */
export const AREA = 2;
/** Added to a platform's kind while it is pushing a body, when it must not be in that body's way. */
export const GHOST = 3;

/** Which pixels of a box are set, counted from its top left corner. */
export interface Mask {
  /** For each column, the row of its highest pixel, or -1, and the gradient there. */
  readonly tops: ArrayLike<number>;
  readonly gradients: ArrayLike<number>;
  readonly steepest: number;
  /** Its shape states no gradient. */
  readonly fitted?: boolean;
  /** Whether any lies in this part of the box. */
  any(left: number, top: number, right: number, bottom: number): boolean;
  /** A mask that knows its exact outline gives itself in another frame, which `turn` takes points to. */
  turned?(turn: (point: Point) => Point): Mask;
}

/** The pixels of one kind in a shape, cropped to their box. Any rectangle is tested in constant time. */
export class ShapeMask implements Mask {
  /** Summed-area table, one row and one column larger than the mask. */
  private readonly sums: Int32Array;
  private readonly stride: number;
  readonly tops: Int16Array;
  readonly gradients: Float64Array;
  readonly steepest: number;
  readonly fitted: boolean;

  constructor(shape: Shape, letter: string, left: number, top: number, width: number, height: number) {
    const stride = width + 1;
    const sums = new Int32Array(stride * (height + 1));
    const tops = new Int16Array(width).fill(-1);
    for (let y = 0; y < height; y++) {
      let inRow = 0;
      for (let x = 0; x < width; x++) {
        if (shape.pixels[top + y]![left + x] === letter) {
          inRow++;
          if (tops[x]! < 0) tops[x] = y;
        }
        sums[(y + 1) * stride + x + 1] = sums[y * stride + x + 1]! + inRow;
      }
    }
    const { gradient } = shape;
    this.sums = sums;
    this.tops = tops;
    this.stride = stride;
    this.fitted = gradient === undefined;
    this.gradients =
      gradient === undefined
        ? fitGradients(tops)
        : Float64Array.from(tops, (_, x) => (typeof gradient === 'number' ? gradient : gradient[left + x]!));
    this.steepest = this.gradients.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  }

  any(left: number, top: number, right: number, bottom: number): boolean {
    const { sums, stride } = this;
    const y0 = top * stride;
    const y1 = bottom * stride;
    return sums[y1 + right]! - sums[y1 + left]! - sums[y0 + right]! + sums[y0 + left]! > 0;
  }
}

/** One kind of pixel in a shape. Its box is relative to the shape, and it has no mask when it fills that box. */
export interface Part {
  readonly kind: number;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly mask: Mask | null;
  readonly surface: Shape['surface'];
  readonly hazard: Shape['hazard'];
  readonly tag: string | undefined;
}

function cut(shape: Shape, letter: string, kind: number): Part | undefined {
  let left = Infinity;
  let top = -1;
  let right = 0;
  let bottom = 0;
  let count = 0;
  shape.pixels.forEach((row, y) => {
    if (!row.includes(letter)) return;
    if (top < 0) top = y;
    bottom = y + 1;
    left = Math.min(left, row.indexOf(letter));
    right = Math.max(right, row.lastIndexOf(letter) + 1);
    count += row.split(letter).length - 1;
  });
  if (!count) return undefined;
  const full = count === (right - left) * (bottom - top);
  const mask = full ? null : new ShapeMask(shape, letter, left, top, right - left, bottom - top);
  const hazard = kind === AREA ? (shape.hazard ?? {}) : undefined;
  return { kind, left: left | 0, top, right, bottom, mask, surface: shape.surface, hazard, tag: undefined };
}

const known = new WeakMap<Shape, readonly Part[]>();

/** Splits a shape by kind of pixel, once. */
export function partsOf(shape: Shape): readonly Part[] {
  const cached = known.get(shape);
  if (cached) return cached;
  checkShape('shape', shape);
  const parts = ['#', '=', '^'].flatMap((letter, kind) => cut(shape, letter, kind) ?? []);
  const { pixels, tag } = shape;
  if (tag !== undefined) {
    const [right, bottom] = [pixels[0]!.length, pixels.length];
    parts.push({ kind: AREA, left: 0, top: 0, right, bottom, mask: null, surface: undefined, hazard: undefined, tag });
  }
  known.set(shape, parts);
  return parts;
}
