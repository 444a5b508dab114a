import type { MovingBox, Platform, PlatformOptions, Point, Rect, World, Zone } from '@surefoot/controller';

/** A platform or zone that travels or turns. */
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

/** The platforms and zones whose place depends on the time. */
export function moversOf({ platforms, zones }: World): Mover[] {
  return [...platforms, ...zones].flatMap((box) => {
    const { speed = 60, wait = 0, loop, orbit, spin }: PlatformOptions = box.options;
    const length = stops(box.options).reduce((sum, to, i, all) => {
      const from = all[i - 1] ?? to;
      return sum + lengthOf(to.x - from.x, to.y - from.y);
    }, 0);
    const period = (loop ? 1 : 2) * (length / speed + wait);
    const range = rangeOf(box.options);
    const rounds = radii(box.options).flatMap((radius, i) => {
      const seconds = Math.abs((i ? spin : orbit) ?? 0);
      return radius && seconds ? [{ box, speed: (2 * Math.PI * radius) / seconds, range, period: seconds }] : [];
    });
    return length > 0 && speed > 0 ? [{ box, speed, range, period }, ...rounds] : rounds;
  });
}
