import type { Ability, ExtrasOf } from '../extension/ability.js';
import { blueprintFor } from '../rules/blueprint.js';
import type { Tuning } from '../tuning/tuning.js';
import { checkKeys, checkNumber, checkPoint, checkRect } from '../checks/check.js';
import { type Point, type Rect, round } from '../geometry.js';

/** A box as 3D engines give one: `x` and `y` are its centre. */
export interface CentredBox {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** Options of `createUnits`. */
export interface UnitOptions {
  /** Collision is exact to one pixel, so this is its resolution: 32 gives about 3 cm. */
  readonly pixelsPerMetre: number;
  /** The place in pixels that is (0, 0) in metres. Default (0, 0). */
  readonly origin?: Point;
}

/** Converts between the simulation's pixels with y down and an engine's metres with y up. */
export interface Units {
  toMetres(pixels: Point): Point;
  toPixels(metres: Point): Point;
  /** For velocities, impulses and offsets, to which the origin does not apply. */
  vectorToMetres(pixels: Point): Point;
  vectorToPixels(metres: Point): Point;
  boxToMetres(pixels: Rect): CentredBox;
  /** Each edge goes to the nearest whole pixel, so boxes that touch in metres still do. */
  boxToPixels(metres: CentredBox): Rect;
  /** Converts the fields given, from m, m/s and m/s². Name the abilities whose fields are among them. */
  tuningToPixels<A extends Ability = never>(
    metres: NoInfer<Partial<Tuning & ExtrasOf<A>['tuning']>>,
    abilities?: readonly A[],
  ): Partial<Tuning & ExtrasOf<A>['tuning']>;
  tuningToMetres<A extends Ability = never>(
    pixels: NoInfer<Partial<Tuning & ExtrasOf<A>['tuning']>>,
    abilities?: readonly A[],
  ): Partial<Tuning & ExtrasOf<A>['tuning']>;
}

function convertTuning<T>(tuning: T, abilities: unknown, convert: (value: number, whole: boolean) => number): T {
  const { fields } = blueprintFor(abilities);
  const converted = { ...checkKeys('tuning', tuning, Object.keys(fields)) };
  for (const [key, value] of Object.entries(converted)) {
    const { unit, whole = false } = fields[key]!;
    if (value === undefined || !unit?.startsWith('px')) continue;
    converted[key] = convert(checkNumber(`tuning.${key}`, value, -1e15, 1e15), whole);
  }
  return converted as T;
}

/** Makes the conversions for an engine that works in metres with y up. */
export function createUnits(options: UnitOptions): Units {
  checkKeys('options', options, ['pixelsPerMetre', 'origin']);
  const scale = checkNumber('pixelsPerMetre', options.pixelsPerMetre, 0.001, 1e6);
  const origin = checkPoint('origin', options.origin ?? { x: 0, y: 0 });
  const zero = { x: 0, y: 0 };

  function toMetres(pixels: Point, from: Point): Point {
    const { x, y } = checkPoint('pixels', pixels);
    return { x: (x - from.x) / scale, y: (from.y - y) / scale };
  }
  function toPixels(metres: Point, from: Point): Point {
    const { x, y } = checkPoint('metres', metres);
    return { x: from.x + x * scale, y: from.y - y * scale };
  }
  return {
    toMetres: (pixels) => toMetres(pixels, origin),
    toPixels: (metres) => toPixels(metres, origin),
    vectorToMetres: (pixels) => toMetres(pixels, zero),
    vectorToPixels: (metres) => toPixels(metres, zero),
    boxToMetres(pixels) {
      const { x, y, width, height } = checkRect('pixels', pixels, 0);
      return {
        ...toMetres({ x: x + width / 2, y: y + height / 2 }, origin),
        width: width / scale,
        height: height / scale,
      };
    },
    boxToPixels(metres) {
      const { x, y, width, height } = checkRect('metres', metres, 0);
      const start = toPixels({ x: x - width / 2, y: y + height / 2 }, origin);
      const end = toPixels({ x: x + width / 2, y: y - height / 2 }, origin);
      const [left, top] = [round(start.x), round(start.y)];
      return { x: left, y: top, width: round(end.x) - left, height: round(end.y) - top };
    },
    tuningToPixels: (metres, abilities) =>
      convertTuning(metres, abilities, (value, whole) => (whole ? round(value * scale) : value * scale)),
    tuningToMetres: (pixels, abilities) => convertTuning(pixels, abilities, (value) => value / scale),
  };
}
