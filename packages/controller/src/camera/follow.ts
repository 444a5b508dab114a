import { checkPoint } from '../checks/check.js';
import type { Rect } from '../geometry.js';
import { frameGroup } from './group.js';
import { type Camera, type CameraRules, type CameraTarget, complete, gravityOf } from './rules.js';
import { frameOne } from './single.js';

const isList = (target: CameraTarget | readonly CameraTarget[]): target is readonly CameraTarget[] =>
  Array.isArray(target);

/** The camera that the rules ask for, with a note of what it was asked for, so that a change can start a glide. */
function frame(camera: Camera | undefined, target: CameraTarget | readonly CameraTarget[], rules: CameraRules): Camera {
  const all = complete(rules);
  const framed = isList(target) ? frameGroup(camera, target, all) : frameOne(camera, target, rules);
  const gravityDirection = isList(target) ? 'down' : gravityOf(target);
  return {
    ...framed,
    ...(all.glideTime > 0 && { bounds: all.bounds }),
    ...(gravityDirection !== 'down' && { gravityDirection }),
  };
}

const sameRect = (a: Rect, b: Rect): boolean =>
  a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;

/** The ticks of the glide that starts now, or 0. Without one, new bounds or a new gravity would make the view leap. */
function glideTicks(camera: Camera, goal: Camera, rules: CameraRules): number {
  const moved = camera.bounds && goal.bounds && !sameRect(camera.bounds, goal.bounds);
  if (!moved && camera.gravityDirection === goal.gravityDirection) return 0;
  const { glideTime, settleTime, tickRate } = complete(rules);
  return Math.round((moved ? glideTime : settleTime) * tickRate);
}

/** A camera already settled on its target, or on a list of them: for the start of a level, a respawn or any other cut. */
export function startCamera(target: CameraTarget | readonly CameraTarget[], rules: CameraRules): Camera {
  return frame(undefined, target, rules);
}

/** The camera one tick later. It changes none of its arguments. */
export function followCamera(
  camera: Camera,
  target: CameraTarget | readonly CameraTarget[],
  rules: CameraRules,
): Camera {
  const previous = checkPoint('camera', camera);
  const previousZoom = camera.zoom ?? 1;
  const goal = frame(camera.glide?.goal ?? camera, target, rules);
  const ticks = glideTicks(camera, goal, rules);
  const glide = ticks > 0 ? { from: { ...previous, zoom: previousZoom }, tick: 0, ticks } : camera.glide;
  if (!glide) return goal;

  const tick = glide.tick + 1;
  const rest = 1 - tick / glide.ticks;
  // Fast at first, since the target is already at the edge of the view.
  const blend = (from: number, to: number): number => to + (from - to) * rest * rest;
  return {
    ...goal,
    x: blend(glide.from.x, goal.x),
    y: blend(glide.from.y, goal.y),
    previous,
    ...(goal.zoom !== undefined && { zoom: blend(glide.from.zoom, goal.zoom), previousZoom }),
    ...(rest > 0 && { glide: { ...glide, goal, tick } }),
  };
}
