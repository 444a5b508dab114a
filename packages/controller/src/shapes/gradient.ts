import { straightGradient } from '../collision/gradient.js';
import type { Shape } from '../level/level.js';

/** The row of the highest pixel that can be stood on in a column, or the tile size where there is none. */
export function surfaceRow(pixels: readonly string[], x: number): number {
  const row = pixels.findIndex((line) => line[x] === '#' || line[x] === '=');
  return row < 0 ? pixels.length : row;
}

/** The gradient of a top that is flat or exactly one of the standard slopes; otherwise undefined. */
export function exactGradient(pixels: readonly string[]): number | undefined {
  return straightGradient(pixels.map((_, x) => surfaceRow(pixels, x)).filter((row) => row < pixels.length));
}

export function mirrorGradient(gradient: Shape['gradient']): Shape['gradient'] {
  if (gradient === undefined) return undefined;
  // Subtracting from 0 keeps -0 out.
  return typeof gradient === 'number' ? 0 - gradient : gradient.map((rise) => 0 - rise).reverse();
}

/** A shape with that gradient, or with no such field at all, as it would come back from JSON. */
export function withGradient(shape: Shape, gradient: Shape['gradient']): Shape {
  const { gradient: _old, ...rest } = shape;
  return gradient === undefined ? rest : { ...rest, gradient };
}
