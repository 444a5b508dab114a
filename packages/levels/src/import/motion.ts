import { type Json, limits, type MovingBox, type Point, type Rect } from '@surefoot/controller';
import { compact } from '../compact.js';
import { objectContours } from './geometry.js';
import type { Reading } from './reading.js';
import { wordsOf } from './roles/vocabulary.js';
import { membersOf, type SourceMap, type SourceObject } from './source-map.js';

/** The first of these entries under any of the names, whatever their case and separators. */
export function entryOf(entries: readonly [string, Json][], names: readonly string[]): [string, Json] | undefined {
  const wanted = names.map((name) => wordsOf(name).join(''));
  return entries.find(([name, value]) => value !== null && wanted.includes(wordsOf(name).join('')));
}

export function numberOf({ properties }: Pick<SourceObject, 'properties'>, ...names: string[]): number | undefined {
  const value = entryOf(Object.entries(properties), names)?.[1];
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  return typeof number === 'number' && Math.abs(number) <= limits.speed ? number : undefined;
}

const pathNames = ['path', 'line', 'route', 'track', 'target', 'destination', 'waypoints', 'points', 'patrol'];

export function isPoint(value: unknown): value is Point {
  const { x, y } = (value ?? {}) as Partial<Point>;
  return typeof x === 'number' && typeof y === 'number';
}

/** Finds how objects move, by the conventions of the engines that maps were made for. */
export class Routes {
  /** Objects that serve as another's path, and so are neither terrain nor entities. */
  readonly guides = new Set<SourceObject>();
  private readonly byLabel = new Map<string, SourceObject>();

  constructor(
    private readonly map: SourceMap,
    private readonly reading: Reading,
  ) {
    const objects = map.layers.flatMap((layer) => layer.objects);
    for (const object of objects) if (object.name) this.byLabel.set(object.name, object);
    for (const object of objects) if (object.id) this.byLabel.set(object.id, object);
  }

  /** The object's box with its path, or undefined when it stands still. */
  of(written: SourceObject, box: Rect): MovingBox | undefined {
    // The path and its speed may be the members of one class.
    const members = membersOf(written.properties);
    const grouped = entryOf(members, pathNames) && this.reading.improves();
    const object = grouped
      ? { ...written, properties: { ...written.properties, ...Object.fromEntries(members) } }
      : written;
    const route = this.alongPath(object, box) ?? this.betweenBoundaries(object, box);
    const wait = numberOf(object, 'wait', 'pause', 'delay');
    const speed = Math.abs(numberOf(object, 'speed', 'moveSpeed') ?? 0) || (route?.speed ?? this.map.gridSize * 3);
    return route && compact({ ...route, speed, wait: wait && wait > 0 && wait <= 60 ? wait : undefined });
  }

  private alongPath(object: SourceObject, box: Rect): MovingBox | undefined {
    const [name = '', value] = entryOf(Object.entries(object.properties), pathNames) ?? [];
    const written = [value].flat();
    const from = (start: Point, points: readonly Point[]) =>
      points.map(({ x, y }) => ({ x: box.x + x - start.x, y: box.y + y - start.y }));
    const stops: Point[] = [];
    for (const item of written) {
      const guide = typeof item === 'string' || typeof item === 'number' ? this.byLabel.get(String(item)) : undefined;
      if (isPoint(item)) stops.push(item);
      if (!guide && object.links?.some(({ id }) => id === item)) {
        const at = { file: this.map.file, place: `object ${object.id}` };
        this.reading.warn(
          at,
          `Its ${name} refers to ${JSON.stringify(item)}, which is not in this map, so it does not move there.`,
        );
      }
      if (!guide || guide.anchor === object.anchor || !this.isGuide(guide, name, object)) continue;
      this.guides.add(guide);
      const [first, ...rest] = (guide.points && objectContours([], guide)[0]?.points) || [];
      if (!first) {
        stops.push(guide.anchor);
        continue;
      }
      // A line that starts at the platform gives its moves. One drawn elsewhere is the track of its middle.
      const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
      const reach = this.map.gridSize;
      const isNear = ({ x, y }: Point) =>
        Math.abs(x - middle.x) <= box.width / 2 + reach && Math.abs(y - middle.y) <= box.height / 2 + reach;
      let points = [first, ...rest];
      // The platform starts where it is drawn, which may be at the far end of a line or at any corner of a loop.
      const at = points.findLastIndex(isNear);
      const turnable = !isNear(first) && at > 0 && (guide.form === 'polygon' || at === rest.length);
      if (turnable && this.reading.improves())
        points = guide.form === 'polygon' ? [...points.slice(at), ...points.slice(0, at)] : points.toReversed();
      const [origin = first] = points;
      const [start, ...path] = from(isNear(origin) ? origin : middle, points);
      return { ...box, ...start, path, ...(guide.form === 'polygon' && { loop: true }) };
    }
    return stops.length ? { ...box, path: from(object.anchor, stops) } : undefined;
  }

  /**
   * A number is an amount, even if an object happens to have it as its id. Only a bare line or point is taken for a
   * path that way, as maps from before Tiled had references name theirs.
   */
  private isGuide(guide: SourceObject, property: string, { amounts }: SourceObject): boolean {
    if (!amounts?.includes(property)) return true;
    const bare = guide.points || (guide.form === 'point' && !guide.classes.length && !guide.name);
    return (Boolean(bare) && /path|line|route|track/i.test(property)) || !this.reading.improves();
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
