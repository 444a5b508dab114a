import type { MovingBox, Platform, Point, Rect, World, Zone } from '@surefoot/controller';

/** A platform or zone on a path. */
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

export function rangeOf(box: MovingBox): Rect {
  const span = (axis: 'x' | 'y', pick: (a: number, b: number) => number): number =>
    stops(box).reduce((most, stop) => pick(most, stop[axis]), box[axis]);
  const [x, y] = [span('x', Math.min), span('y', Math.min)];
  return { x, y, width: span('x', Math.max) - x + box.width, height: span('y', Math.max) - y + box.height };
}

/** The platforms and zones whose place depends on the time. */
export function moversOf({ platforms, zones }: World): Mover[] {
  return [...platforms, ...zones].flatMap((box) => {
    const { speed = 60, wait = 0, loop } = box.options;
    const length = stops(box.options).reduce((sum, to, i, all) => {
      const from = all[i - 1] ?? to;
      return sum + Math.sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    }, 0);
    const period = (loop ? 1 : 2) * (length / speed + wait);
    return length > 0 && speed > 0 ? [{ box, speed, range: rangeOf(box.options), period }] : [];
  });
}
