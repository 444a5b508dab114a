import { checkChoice, checkKeys, checkNumber, checkRect } from '../checks/check.js';
import { clamp, type Point, type Rect } from '../geometry.js';
import { limits } from '../limits.js';
import { checkSize, type Size } from './view.js';

/** How a camera follows. */
export interface CameraRules {
  /**
   * `band` follows sideways at once, and vertically only when the target leaves the band.
   * `lookAhead` leads in the facing direction and holds its height during a jump. Default `band`.
   */
  readonly mode?: 'band' | 'lookAhead';
  /** The size of the view in world pixels. */
  readonly view: Size;
  /** What the view stays inside, usually `world.bounds`. Bounds smaller than the view are centred. */
  readonly bounds: Rect;
  /** Seconds that the view takes to move into new `bounds`, such as the next room's. Default 0, for a cut. */
  readonly glideTime?: number;
  /** The size of the middle band along gravity, in px. Default a third of the view. */
  readonly band?: number;
  /** How far `lookAhead` leads, in px. Default a tenth of the view. */
  readonly lead?: number;
  /** About how many seconds `lookAhead` takes to swing round, or to settle on new ground. Default 0.6. */
  readonly settleTime?: number;
  /** With a list of targets: the room kept around their feet, in px. Default a fifth of the view's shorter side. */
  readonly margin?: number;
  /** With a list of targets: how far it may zoom out to hold them all. 1 is never. Default 0.5, for twice the view. */
  readonly minZoom?: number;
  /** How often `followCamera` is called, per second. Default 60. */
  readonly tickRate?: number;
}

/** What a camera follows. A character is one. */
export interface CameraTarget {
  readonly position: Point;
  /** 1 right, -1 left. Under sideways gravity, 1 is down the screen. */
  readonly facing: number;
  readonly grounded: boolean;
  /** Default `down`. */
  readonly gravityDirection?: 'down' | 'up' | 'left' | 'right';
}

/** A camera as plain JSON; `x` and `y` are the centre of the view. */
export interface Camera extends Point {
  /** The centre a tick ago, for drawing between ticks. */
  readonly previous: Point;
  /** How far ahead of the target it looks now, in px to the right, or down under sideways gravity. */
  readonly lead: number;
  /** With a list of targets: 1 shows the view, and 0.5 twice its width and height. */
  readonly zoom?: number;
  readonly previousZoom?: number;
  /** The bounds that it last kept to, if the rules have a `glideTime`. */
  readonly bounds?: Rect;
  /** The gravity that it last followed, unless that is `down`. */
  readonly gravityDirection?: 'up' | 'left' | 'right';
  /** Present while it glides from where it was to `goal`, the camera that the rules ask for. */
  readonly glide?: {
    readonly from: Point & { readonly zoom: number };
    readonly goal: Camera;
    readonly tick: number;
    readonly ticks: number;
  };
}

const ruleNames = [
  'mode',
  'view',
  'bounds',
  'glideTime',
  'band',
  'lead',
  'settleTime',
  'margin',
  'minZoom',
  'tickRate',
];

export function complete(rules: CameraRules): Required<CameraRules> {
  checkKeys('camera', rules, ruleNames);
  const { view } = rules;
  checkSize('camera.view', view);
  const shorter = Math.min(view.width, view.height);
  return {
    view,
    mode: checkChoice('camera.mode', rules.mode ?? 'band', ['band', 'lookAhead']),
    bounds: checkRect('camera.bounds', rules.bounds, 0),
    glideTime: checkNumber('camera.glideTime', rules.glideTime ?? 0, 0, 60),
    band: checkNumber('camera.band', rules.band ?? view.height / 3, 0, view.height),
    lead: checkNumber('camera.lead', rules.lead ?? view.width / 10, 0, view.width / 2),
    settleTime: checkNumber('camera.settleTime', rules.settleTime ?? 0.6, 0, 60),
    margin: checkNumber('camera.margin', rules.margin ?? shorter / 5, 0, shorter / 2),
    minZoom: checkNumber('camera.minZoom', rules.minZoom ?? 0.5, 0.01, 1),
    tickRate: checkNumber('camera.tickRate', rules.tickRate ?? 60, limits.minTickRate, limits.maxTickRate),
  };
}

export function gravityOf(target: CameraTarget): NonNullable<CameraTarget['gravityDirection']> {
  return checkChoice('target.gravityDirection', target.gravityDirection ?? 'down', ['down', 'up', 'left', 'right']);
}

export const fallsSideways = (target: CameraTarget): boolean => ['left', 'right'].includes(gravityOf(target));

export function confine(centre: Point, { view, bounds }: CameraRules): Point {
  const along = (value: number, start: number, length: number, seen: number): number =>
    length <= seen ? start + length / 2 : clamp(value, start + seen / 2, start + length - seen / 2);
  return {
    x: along(centre.x, bounds.x, bounds.width, view.width),
    y: along(centre.y, bounds.y, bounds.height, view.height),
  };
}

/** Eases out, with a least speed so that it arrives exactly and does not creep for ever. */
export function ease(from: number, to: number, rules: Required<CameraRules>): number {
  const gap = Math.abs(to - from);
  const stride = Math.max(gap * 3, rules.view.height / 30) / (rules.settleTime * rules.tickRate);
  return stride < gap ? from + Math.sign(to - from) * stride : to;
}
