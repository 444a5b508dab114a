import { type Point, type Rect, round } from '../geometry.js';

/** A run of pixels in one column, from `top` up to but not including `bottom`, and the gradient of its top. */
export interface Span {
  readonly top: number;
  readonly bottom: number;
  readonly gradient: number;
}

/** A filled figure that can be read one pixel column at a time. */
export interface Outline {
  /** In whole pixels. */
  readonly bounds: Rect;
  /** The spans of each column from `left` up to but not including `right`. */
  columns(left: number, right: number): Span[][];
  /** Text that is the same for any two outlines whose columns are the same, seen from `left`, `top`. */
  describe(left: number, right: number, top: number): string;
}

interface Edge {
  readonly from: Point;
  readonly to: Point;
  readonly gradient: number;
}

function range(left: number, right: number): number[] {
  return Array.from({ length: right - left }, (_, index) => left + index);
}

function edge(a: Point, b: Point): Edge {
  const [from, to] = a.x < b.x ? [a, b] : [b, a];
  const run = to.x - from.x;
  const rise = from.y - to.y;
  // Slopes drawn by hand miss 45° by a pixel at either end, and would then be too steep to walk.
  const slack = run >= 32 ? 2 : run >= 6 ? 1 : 0;
  return { from, to, gradient: Math.abs(Math.abs(rise) - run) <= slack ? Math.sign(rise) : rise / run };
}

function heightAt({ from, to }: Edge, x: number): number {
  return from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
}

export function boundsOf(points: readonly Point[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function corners({ x, y, width, height }: Rect): Point[] {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/**
 * Fills by the even-odd rule, with corners moved to whole pixels. Every pixel that the polygon enters is filled,
 * which gives a drawn slope the very pixels of the standard one.
 */
export function polygonOutline(points: readonly Point[]): Outline {
  const whole = points.map(({ x, y }) => ({ x: round(x), y: round(y) }));
  const edges = whole
    .map((point, index) => [point, whole[(index + 1) % whole.length] as Point] as const)
    .filter(([a, b]) => a.x !== b.x)
    .map(([a, b]) => edge(a, b));
  const edgesIn = (left: number, right: number) => edges.filter(({ from, to }) => from.x < right && to.x > left);
  return {
    bounds: boundsOf(whole),
    describe: (left, right, top) =>
      edgesIn(left, right)
        .map(({ from, to }) => {
          // How far a level edge goes on to either side makes no difference.
          const [start, end] = from.y === to.y ? [Math.max(from.x, left), Math.min(to.x, right)] : [from.x, to.x];
          return `${start - left} ${from.y - top} ${end - left} ${to.y - top}`;
        })
        .join(),
    columns(left, right) {
      const near = edgesIn(left, right);
      return range(left, right).map((x) => {
        const crossed = near.filter(({ from, to }) => from.x <= x && to.x > x);
        crossed.sort((a, b) => heightAt(a, x + 0.5) - heightAt(b, x + 0.5));
        const spans: Span[] = [];
        for (let index = 0; index + 1 < crossed.length; index += 2) {
          const [upper, lower] = [crossed[index] as Edge, crossed[index + 1] as Edge];
          const top = Math.floor(Math.min(heightAt(upper, x), heightAt(upper, x + 1)));
          const bottom = Math.ceil(Math.max(heightAt(lower, x), heightAt(lower, x + 1)));
          if (bottom > top) spans.push({ top, bottom, gradient: upper.gradient });
        }
        return spans;
      });
    },
  };
}

/** One band a segment. The line is the band's top, so that feet rest on the line as it was drawn. */
export function polylineOutlines(points: readonly Point[], thickness: number): Outline[] {
  return points.slice(1).map((to, index) => {
    const from = points[index] as Point;
    if (round(from.x) === round(to.x)) {
      const x = round(from.x) - Math.floor(thickness / 2);
      return polygonOutline(corners({ x, y: from.y, width: thickness, height: to.y - from.y }));
    }
    return polygonOutline([from, to, { x: to.x, y: to.y + thickness }, { x: from.x, y: from.y + thickness }]);
  });
}

export function ellipseOutline(box: Rect): Outline {
  const { bounds } = polygonOutline(corners(box));
  const [radiusX, radiusY] = [bounds.width / 2, bounds.height / 2];
  return {
    bounds,
    describe: (left, _right, top) => `ellipse ${bounds.x - left} ${bounds.y - top} ${radiusX} ${radiusY}`,
    columns: (left, right) =>
      range(left, right).map((x) => {
        const across = (bounds.x + radiusX - x - 0.5) / radiusX;
        if (!(Math.abs(across) < 1)) return [];
        const up = Math.sqrt(1 - across * across);
        const inset = round(radiusY * (1 - up));
        const gradient = (radiusY * across) / (radiusX * up);
        return [{ top: bounds.y + inset, bottom: bounds.y + bounds.height - inset, gradient }];
      }),
  };
}
