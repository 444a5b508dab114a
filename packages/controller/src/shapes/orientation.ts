/** A flip or turn of a tile. The diagonal flip comes first, as in Tiled, then `flipX`, `flipY` and `turns`. */
export interface ShapeTransform {
  /** Swaps x and y. */
  readonly diagonal?: boolean;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** Quarter turns clockwise; negative for anticlockwise. */
  readonly turns?: number;
}

/** The eight ways a square can lie, plainest first. A shape's name carries one after a colon: `slope45:x`. */
export type Orientation = '' | 'x' | 'y' | 'xy' | 'd' | 'dx' | 'dy' | 'dxy';
export const orientations: readonly Orientation[] = ['', 'x', 'y', 'xy', 'd', 'dx', 'dy', 'dxy'];

function orientation(diagonal: boolean, flipX: boolean, flipY: boolean): Orientation {
  return `${diagonal ? 'd' : ''}${flipX ? 'x' : ''}${flipY ? 'y' : ''}`;
}

/** The one orientation that does `first` and then `second`. */
export function compose(first: Orientation, second: Orientation): Orientation {
  const swaps = second.includes('d');
  return orientation(
    first.includes('d') !== swaps,
    first.includes(swaps ? 'y' : 'x') !== second.includes('x'),
    first.includes(swaps ? 'x' : 'y') !== second.includes('y'),
  );
}

export function orientationOf({ diagonal = false, flipX = false, flipY = false, turns = 0 }: ShapeTransform) {
  let result = orientation(diagonal, flipX, flipY);
  for (let turn = 0; turn < ((turns % 4) + 4) % 4; turn++) result = compose(result, 'dx');
  return result;
}

export function splitName(name: string): [base: string, orientation: Orientation] {
  const colon = name.lastIndexOf(':');
  const suffix = name.slice(colon + 1) as Orientation;
  return colon > 0 && suffix && orientations.includes(suffix) ? [name.slice(0, colon), suffix] : [name, ''];
}

export function joinName(base: string, suffix: Orientation): string {
  return suffix ? `${base}:${suffix}` : base;
}

export function orientPixels(pixels: readonly string[], to: Orientation): readonly string[] {
  let rows = pixels;
  if (to.includes('d')) rows = pixels.map((_, x) => pixels.map((row) => row[x]).join(''));
  if (to.includes('x')) rows = rows.map((row) => row.split('').reverse().join(''));
  return to.includes('y') ? [...rows].reverse() : rows;
}

export function samePixels(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((row, y) => row === b[y]);
}
