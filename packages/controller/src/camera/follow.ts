import { checkChoice, checkKeys, checkNumber, checkPoint, checkRect } from '../checks/check.js';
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
  /** The height of the middle band in px. Default a third of the view's. */
  readonly band?: number;
  /** How far `lookAhead` leads, in px. Default a tenth of the view's width. */
  readonly lead?: number;
  /** About how many seconds `lookAhead` takes to swing round, or to settle on new ground. Default 0.6. */
  readonly settleTime?: number;
  /** How often `followCamera` is called, per second. Default 60. */
  readonly tickRate?: number;
}

/** What a camera follows. A character is one. */
export interface CameraTarget {
  readonly position: Point;
  /** 1 right, -1 left. */
  readonly facing: number;
  readonly grounded: boolean;
}

/** A camera as plain JSON; `x` and `y` are the centre of the view. */
export interface Camera extends Point {
  /** The centre a tick ago, for drawing between ticks. */
  readonly previous: Point;
  /** How far ahead of the target it looks now, in px to the right. */
  readonly lead: number;
}

const ruleNames = ['mode', 'view', 'bounds', 'band', 'lead', 'settleTime', 'tickRate'];

function complete(rules: CameraRules): Required<CameraRules> {
  checkKeys('camera', rules, ruleNames);
  const { view } = rules;
  checkSize('camera.view', view);
  return {
    view,
    mode: checkChoice('camera.mode', rules.mode ?? 'band', ['band', 'lookAhead']),
    bounds: checkRect('camera.bounds', rules.bounds, 0),
    band: checkNumber('camera.band', rules.band ?? view.height / 3, 0, view.height),
    lead: checkNumber('camera.lead', rules.lead ?? view.width / 10, 0, view.width / 2),
    settleTime: checkNumber('camera.settleTime', rules.settleTime ?? 0.6, 0, 60),
    tickRate: checkNumber('camera.tickRate', rules.tickRate ?? 60, limits.minTickRate, limits.maxTickRate),
  };
}

function confine(centre: Point, { view, bounds }: CameraRules): Point {
  const along = (value: number, start: number, length: number, seen: number): number =>
    length <= seen ? start + length / 2 : clamp(value, start + seen / 2, start + length - seen / 2);
  return {
    x: along(centre.x, bounds.x, bounds.width, view.width),
    y: along(centre.y, bounds.y, bounds.height, view.height),
  };
}

/** Eases out, with a least speed so that it arrives exactly and does not creep for ever. */
function ease(from: number, to: number, rules: Required<CameraRules>): number {
  const gap = Math.abs(to - from);
  const stride = Math.max(gap * 3, rules.view.height / 30) / (rules.settleTime * rules.tickRate);
  return stride < gap ? from + Math.sign(to - from) * stride : to;
}

/** A camera already settled on its target: for the start of a level, a respawn or any other cut. */
export function startCamera(target: CameraTarget, rules: CameraRules): Camera {
  const all = complete(rules);
  const { x, y } = checkPoint('target.position', target.position);
  const leads = all.mode === 'lookAhead';
  const lead = leads ? all.lead * target.facing + 0 : 0;
  const centre = confine({ x: x + lead, y: leads ? y - all.band / 2 : y }, all);
  return { ...centre, previous: centre, lead };
}

/** The camera one tick later. It changes none of its arguments. */
export function followCamera(camera: Camera, target: CameraTarget, rules: CameraRules): Camera {
  const all = complete(rules);
  const feet = checkPoint('target.position', target.position);
  const previous = checkPoint('camera', camera);
  const lowest = feet.y - all.band / 2;
  if (all.mode === 'band') {
    return { ...confine({ x: feet.x, y: clamp(camera.y, lowest, lowest + all.band) }, all), previous, lead: 0 };
  }
  const lead = ease(camera.lead, all.lead * target.facing + 0, all);
  // Ground rests on the band's lower edge, which leaves most of the view for the jump.
  const held = target.grounded ? ease(camera.y, lowest, all) : camera.y;
  // A spring or a climb may outgrow the view: the top quarter is as far as the feet go.
  const highest = Math.max(lowest, feet.y + all.view.height / 4);
  return { ...confine({ x: feet.x + lead, y: clamp(held, lowest, highest) }, all), previous, lead };
}
