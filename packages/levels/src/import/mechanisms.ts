import {
  type Json,
  limits,
  type MovingBox,
  type PlatformOptions,
  type Point,
  type Rect,
  type ZoneOptions,
} from '@surefoot/controller';
import { compact } from '../compact.js';
import { quote } from '../level-error.js';
import { figureOf, objectContours, uprightBox } from './geometry.js';
import { entryOf, isPoint } from './motion.js';
import { respelt } from './own-names.js';
import type { Reading } from './reading.js';
import type { SourceMap, SourceObject } from './source-map.js';

const directions = ['down', 'up', 'left', 'right'] as const;
/** The controller's limits for a shaped platform. */
const [largestShape, mostCorners, longestArm] = [limits.shapedPlatform, 256, 8192];

/** Reads the properties that make one object swing, turn, crumble or change gravity. One that is unfit gives a warning. */
export class Mechanisms {
  constructor(
    private readonly map: SourceMap,
    private readonly reading: Reading,
    private readonly object: SourceObject,
  ) {}

  /** Editors write null, false or 0 for a field that is not set. */
  private value(...names: string[]): Json | undefined {
    return entryOf(Object.entries(this.object.properties), names)?.[1] || undefined;
  }

  private warn(name: string, wanted: string): undefined {
    const at = { file: this.map.file, place: `object ${this.object.id}` };
    this.reading.warn(
      at,
      `Its ${name} is ${quote(JSON.stringify(this.value(name)))} and is ignored. It needs ${wanted}.`,
    );
    return undefined;
  }

  private number(name: string, least: number, most: number, signed = false): number | undefined {
    const value = this.value(name);
    const number = typeof value === 'string' ? Number(value) : value;
    if (number === undefined) return undefined;
    const size = typeof number === 'number' ? (signed ? Math.abs(number) : number) : Number.NaN;
    return size >= least && size <= most ? (number as number) : this.warn(name, `a number from ${least} to ${most}`);
  }

  private flag(name: string): true | undefined {
    const value = this.value(name);
    return value === true || value === 'true' || undefined;
  }

  /** The object that its `pivot` refers to. */
  get axle(): SourceObject | undefined {
    const value = this.value('pivot');
    if (typeof value !== 'string' && typeof value !== 'number') return undefined;
    const objects = this.map.layers.flatMap((layer) => layer.objects);
    return objects.find(({ id }) => id === String(value)) ?? objects.find(({ name }) => name === value);
  }

  private pivot({ x, y, width, height }: Rect): Point | undefined {
    const { axle } = this;
    const value = this.value('pivot');
    const point = axle ? { x: axle.x + axle.width / 2, y: axle.y + axle.height / 2 } : isPoint(value) && value;
    const pivot = point && { x: point.x - x - width / 2, y: point.y - y - height / 2 };
    if (pivot && Math.max(Math.abs(pivot.x), Math.abs(pivot.y)) <= longestArm) return pivot;
    return this.warn('orbit', `a pivot: a point or an object within ${longestArm} px`);
  }

  /** How a platform or a zone travels, besides its path. */
  motion(box: Rect): Partial<MovingBox> {
    const orbit = this.number('orbit', 0.1, 3600, true);
    const pivot = orbit === undefined ? undefined : this.pivot(box);
    return compact({
      ease: this.flag('ease'),
      paused: this.flag('paused'),
      ...(pivot && { orbit, pivot, swing: this.number('swing', 0, 180) }),
    });
  }

  /** How a platform turns, and what it does when it is stood on. */
  behaviour(box: Rect): Partial<PlatformOptions> {
    let spin = this.number('spin', 0.1, 3600, true);
    if (spin && Math.max(box.width, box.height) > largestShape)
      spin = this.warn('spin', `a platform of at most ${largestShape} px`);
    const crumble = this.number('crumble', 0, 3600);
    return compact({
      spin,
      tilt: spin && this.number('tilt', 0, 180),
      startWhenStoodOn: this.flag('startWhenStoodOn'),
      crumble,
      returnAfter: crumble && this.number('returnAfter', 0, 3600),
    });
  }

  /** The shape that the object is drawn in, if it is not just `box`. */
  outline(box: Rect): PlatformOptions['outline'] {
    const [contour, ...others] = objectContours(this.map.tiles, this.object);
    if (!contour || others.length || contour.form === 'polyline') return undefined;
    if (Math.max(box.width, box.height) > largestShape || contour.points.length > mostCorners) return undefined;
    if (uprightBox(contour)) return contour.form === 'ellipse' ? 'ellipse' : undefined;
    const figure = figureOf(contour, 0);
    return 'polygon' in figure ? figure.polygon.map(({ x, y }) => ({ x: x - box.x, y: y - box.y })) : undefined;
  }

  /** What it does as a zone, if it is called `gravity` and gives a `direction` or a `scale`. */
  gravity(): Pick<ZoneOptions, 'gravityDirection' | 'gravityScale'> | undefined {
    const { classes, name } = this.object;
    if (!/^gravity[ _-]?(zone|field|area)?$/i.test(classes[0] || name)) return undefined;
    const written = this.value('direction');
    const gravityDirection = directions.find((way) => way === respelt(written, directions));
    if (written !== undefined && !gravityDirection) this.warn('direction', 'down, up, left or right');
    const gravityScale = this.number('scale', 0, 100);
    return gravityDirection || gravityScale ? compact({ gravityScale, gravityDirection }) : undefined;
  }
}
