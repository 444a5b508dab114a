import {
  type MovingBox,
  type Platform,
  type PlatformOptions,
  type Point,
  queryBox,
  type Rect,
  type World,
  type Zone,
} from '@surefoot/controller';

/** A platform or zone that travels, turns or crumbles. */
export interface Mover {
  /** Where it is now. */
  readonly box: Platform | Zone;
  readonly speed: number;
  /** The box that holds every place where it can be. */
  readonly range: Rect;
  /** Seconds of one round trip. */
  readonly period: number;
}

function stops(box: MovingBox): Point[] {
  return [box, ...(box.path ?? []), ...(box.loop ? [box] : [])];
}

const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

/** The radius of its orbit, and of the circle that it turns in. */
function radii({ pivot, spin, angle, width, height }: PlatformOptions): [arm: number, own: number] {
  return [pivot ? lengthOf(pivot.x, pivot.y) : 0, spin || angle ? lengthOf(width, height) / 2 : 0];
}

export function rangeOf(box: PlatformOptions): Rect {
  const [arm, own] = radii(box);
  const [moreX, moreY] = [arm + Math.max(0, own - box.width / 2), arm + Math.max(0, own - box.height / 2)];
  const span = (axis: 'x' | 'y', pick: (a: number, b: number) => number): number =>
    stops(box).reduce((most, stop) => pick(most, stop[axis]), box[axis]);
  const [x, y] = [span('x', Math.min), span('y', Math.min)];
  return {
    x: x + (box.pivot?.x ?? 0) - moreX,
    y: y + (box.pivot?.y ?? 0) - moreY,
    width: span('x', Math.max) - x + box.width + 2 * moreX,
    height: span('y', Math.max) - y + box.height + 2 * moreY,
  };
}

/** One for each cycle that a platform or zone goes through. */
export function moverOf(box: Platform | Zone): Mover[] {
  const { speed = 60, wait = 0, loop, orbit, spin, crumble, returnAfter = 2 }: PlatformOptions = box.options;
  const length = stops(box.options).reduce((sum, to, i, all) => {
    const from = all[i - 1] ?? to;
    return sum + lengthOf(to.x - from.x, to.y - from.y);
  }, 0);
  const range = rangeOf(box.options);
  const cycles = radii(box.options).flatMap((radius, i) => {
    const seconds = Math.abs((i ? spin : orbit) ?? 0);
    return radius && seconds ? [{ box, speed: (2 * Math.PI * radius) / seconds, range, period: seconds }] : [];
  });
  if (length > 0 && speed > 0) cycles.unshift({ box, speed, range, period: (loop ? 1 : 2) * (length / speed + wait) });
  if (crumble !== undefined) cycles.push({ box, speed: 60, range, period: crumble + returnAfter + 0.5 });
  return cycles;
}

/** A world of many rooms lists only the platforms and zones near its players. */
export function boxesOf(world: World): (Platform | Zone)[] {
  const { platforms, zones } = world.level ? world : queryBox(world, world.bounds);
  return [...platforms, ...zones];
}

export const moversOf = (world: World): Mover[] => boxesOf(world).flatMap(moverOf);

/** Whether a platform can vanish and never come back. */
export function crumblesForGood({ options }: Platform | Zone): boolean {
  const { crumble, returnAfter }: PlatformOptions = options;
  return crumble !== undefined && returnAfter === 0;
}
