import { type Json, limits, type MovingBox, type Point, type Rect } from '@surefoot/controller';
import { compact } from '../compact.js';
import { objectContours } from './geometry.js';
import { wordsOf } from './roles/vocabulary.js';
import type { SourceMap, SourceObject } from './source-map.js';

/** An object's property under any of these names, whatever their case and separators. */
function propertyOf({ properties }: Pick<SourceObject, 'properties'>, ...names: string[]): Json | undefined {
  const wanted = names.map((name) => wordsOf(name).join(''));
  return Object.entries(properties).find(
    ([name, value]) => value !== null && wanted.includes(wordsOf(name).join('')),
  )?.[1];
}

export function numberOf(object: Pick<SourceObject, 'properties'>, ...names: string[]): number | undefined {
  const value = propertyOf(object, ...names);
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return typeof number === 'number' && Math.abs(number) <= limits.speed ? number : undefined;
}

function isPoint(value: unknown): value is Point {
  const { x, y } = (value ?? {}) as Partial<Point>;
  return typeof x === 'number' && typeof y === 'number';
}

/** Finds how objects move, by the conventions of the engines that maps were made for. */
export class Routes {
  /** Objects that serve as another's path, and so are neither terrain nor entities. */
  readonly guides = new Set<SourceObject>();
  private readonly byLabel = new Map<string, SourceObject>();

  constructor(private readonly map: SourceMap) {
    const objects = map.layers.flatMap((layer) => layer.objects);
    for (const object of objects) if (object.name) this.byLabel.set(object.name, object);
    for (const object of objects) if (object.id) this.byLabel.set(object.id, object);
  }

  /** The object's box with its path, or undefined when it stands still. */
  of(object: SourceObject, box: Rect): MovingBox | undefined {
    const route = this.alongPath(object, box) ?? this.betweenBoundaries(object, box);
    const wait = numberOf(object, 'wait', 'pause', 'delay');
    const speed = Math.abs(numberOf(object, 'speed', 'moveSpeed') ?? 0) || (route?.speed ?? this.map.gridSize * 3);
    return route && compact({ ...route, speed, wait: wait && wait > 0 && wait <= 60 ? wait : undefined });
  }

  private alongPath(object: SourceObject, box: Rect): MovingBox | undefined {
    const written = [
      propertyOf(object, 'path', 'line', 'route', 'track', 'target', 'destination', 'waypoints', 'points', 'patrol'),
    ].flat();
    const from = (start: Point, points: readonly Point[]) =>
      points.map(({ x, y }) => ({ x: box.x + x - start.x, y: box.y + y - start.y }));
    const stops: Point[] = [];
    for (const item of written) {
      const guide = typeof item === 'string' || typeof item === 'number' ? this.byLabel.get(String(item)) : undefined;
      if (isPoint(item)) stops.push(item);
      if (!guide || guide === object) continue;
      this.guides.add(guide);
      const [first, ...rest] = (guide.points && objectContours([], guide)[0]?.points) || [];
      if (!first) {
        stops.push(guide.anchor);
        continue;
      }
      // A line that starts at the platform gives its moves. One drawn elsewhere is the track of its middle.
      const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      const reach = this.map.gridSize;
      const near =
        Math.abs(first.x - middle.x) <= box.width / 2 + reach && Math.abs(first.y - middle.y) <= box.height / 2 + reach;
      const [start, ...path] = from(near ? first : middle, [first, ...rest]);
      return { ...box, ...start, path, ...(guide.form === 'polygon' && { loop: true }) };
    }
    return stops.length ? { ...box, path: from(object.anchor, stops) } : undefined;
  }

  /** Python Arcade's: edges that the box turns at, with y up from the map's bottom, and a speed in px a frame. */
  private betweenBoundaries(object: SourceObject, box: Rect): MovingBox | undefined {
    const floor = this.map.size?.height ?? 0;
    const edge = (side: string) => numberOf(object, `boundary_${side}`) ?? Number.NaN;
    const axes = [
      { axis: 'x', low: edge('left'), high: edge('right') - box.width, change: numberOf(object, 'change_x') ?? 0 },
      {
        axis: 'y',
        low: floor - edge('top'),
        high: floor - edge('bottom') - box.height,
        change: -(numberOf(object, 'change_y') ?? 0),
      },
    ] as const;
    const moving = axes.find(({ low, high, change }) => high > low && change);
    if (!moving) return undefined;
    const { axis, low, high, change } = moving;
    const along = Math.min(1, Math.max(0, (box[axis] - low) / (high - low))) / 2;
    return {
      ...box,
      [axis]: low,
      path: [{ x: box.x, y: box.y, [axis]: high }],
      speed: Math.min(limits.speed, Math.abs(change) * 60),
      phase: change > 0 ? along : (1 - along) % 1,
    };
  }
}
