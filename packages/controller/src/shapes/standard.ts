import { checkChoice, checkInteger, checkString } from '../checks/check.js';
import { clamp, round } from '../geometry.js';
import type { Shape } from '../level/level.js';
import { limits } from '../limits.js';
import { exactGradient, mirrorGradient, withGradient } from './gradient.js';
import { joinName, type Orientation, orientations, orientPixels, samePixels, splitName } from './orientation.js';

/**
 * The standard shapes. Slopes and curves rise to the right; `Low` and `High` are the two cells of one that
 * spans two. `convex` and `concave` are quarter circles. `dip` and `crest` bend between flat and 45°.
 */
export const shapeNames = [
  'solid',
  'plank',
  'spikes',
  'ladder',
  'ladderTop',
  'half',
  'slope45',
  'slope26Low',
  'slope26High',
  'slope63Low',
  'slope63High',
  'convex',
  'concave',
  'dipLow',
  'dipHigh',
  'crestLow',
  'crestHigh',
  'oneWay45',
  'oneWay26Low',
  'oneWay26High',
  'water',
] as const;

type BaseName = (typeof shapeNames)[number];

/** A standard shape, plain or with its flips after a colon: `d` diagonal, `x` sideways, `y` upside down. */
export type ShapeName = BaseName | `${BaseName}:${Exclude<Orientation, ''>}`;

export function checkTileSize(field: string, value: unknown): number {
  return checkInteger(field, value, limits.minTileSize, limits.maxTileSize);
}

function build(name: BaseName, size: number): Shape {
  const places = Array.from({ length: size }, (_, index) => index);
  const sixteenths = (count: number) => round((count * size) / 16);
  const strip = sixteenths(6);
  const columns = (height: (x: number) => number, pixel = '#', depth = size) => {
    const tops = places.map((x) => size - clamp(height(x), 0, size));
    return places.map((y) => tops.map((top) => (y >= top && y < top + depth ? pixel : '.')).join(''));
  };
  const gentle = (start: number) => (x: number) => Math.floor((start + x) / 2) + 1;
  const arc = (distance: number) => Math.sqrt(size * size - distance * distance);
  // A parabola two cells wide and one high has gradient 0 at one end and 1 at the other.
  const dip = (start: number) => ({
    pixels: columns((x) => Math.ceil(((start + x + 1) * (start + x + 1)) / (4 * size))),
    gradient: places.map((x) => (start + x + 0.5) / (2 * size)),
  });
  const crest = (left: number) => ({
    pixels: columns((x) => size - Math.floor(((left - x - 1) * (left - x - 1)) / (4 * size))),
    gradient: places.map((x) => (left - x - 0.5) / (2 * size)),
  });

  switch (name) {
    case 'solid':
      return { pixels: columns(() => size), gradient: 0 };
    case 'plank':
      return { pixels: columns(() => size, '=', strip), gradient: 0 };
    case 'spikes': {
      const height = (x: number) => (x < sixteenths(2) || x >= size - sixteenths(2) ? 0 : sixteenths(7));
      return { pixels: columns(height, '^'), gradient: 0, hazard: { cause: 'spikes' } };
    }
    case 'ladder':
      return { pixels: columns(() => 0), gradient: 0, tag: 'ladder' };
    case 'ladderTop':
      return { pixels: columns(() => size, '=', strip), gradient: 0, tag: 'ladder' };
    case 'water':
      return { pixels: columns(() => 0), gradient: 0, tag: 'water' };
    case 'half':
      return { pixels: columns(() => sixteenths(8)), gradient: 0 };
    case 'slope45':
      return { pixels: columns((x) => x + 1), gradient: 1 };
    case 'slope26Low':
      return { pixels: columns(gentle(0)), gradient: 0.5 };
    case 'slope26High':
      return { pixels: columns(gentle(size)), gradient: 0.5 };
    case 'slope63Low':
      return { pixels: columns((x) => 2 * (x + 1)), gradient: 2 };
    case 'slope63High':
      return { pixels: columns((x) => 2 * (x + 1) - size), gradient: 2 };
    case 'convex':
      return {
        pixels: columns((x) => round(arc(size - x - 0.5))),
        gradient: places.map((x) => (size - x - 0.5) / arc(size - x - 0.5)),
      };
    case 'concave':
      return {
        pixels: columns((x) => size - round(arc(x + 0.5))),
        gradient: places.map((x) => (x + 0.5) / arc(x + 0.5)),
      };
    case 'dipLow':
      return dip(0);
    case 'dipHigh':
      return dip(size);
    case 'crestLow':
      return crest(2 * size);
    case 'crestHigh':
      return crest(size);
    case 'oneWay45':
      return { pixels: columns((x) => x + 1, '=', strip), gradient: 1 };
    case 'oneWay26Low':
      return { pixels: columns(gentle(0), '=', strip), gradient: 0.5 };
    case 'oneWay26High':
      return { pixels: columns(gentle(size), '=', strip), gradient: 0.5 };
  }
}

/**
 * A standard shape at any tile size, such as `tileShape('slope45:x', 16)` for a slope that falls to the right.
 * Flips that change nothing are dropped from its name.
 */
export function tileShape(name: ShapeName, tileSize = 16): Shape {
  const [base, wanted] = splitName(checkString('name', name));
  const shape = build(checkChoice('name', base, shapeNames), checkTileSize('tileSize', tileSize));
  const pixels = orientPixels(shape.pixels, wanted);
  const plainest = orientations.find((other) => samePixels(orientPixels(shape.pixels, other), pixels)) ?? wanted;
  const named = { name: joinName(base, plainest), ...shape, pixels };
  if (plainest === '') return named;
  return withGradient(named, plainest === 'x' ? mirrorGradient(shape.gradient) : exactGradient(pixels));
}
