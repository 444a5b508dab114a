import type { Platform, Point } from '../index.js';
import { between } from './between.js';

/** Where to draw a platform between ticks. */
export interface PlatformPose {
  readonly middle: Point;
  /** Radians about its middle, anticlockwise on the screen. */
  readonly angle: number;
}

const radiansADegree = 0.017453292519943295;

/** Undefined once it has crumbled. Just before that it trembles by a pixel, to warn its rider. */
export function platformPose(platform: Platform, tick: number, alpha: number): PlatformPose | undefined {
  const { state, width, height, angle, previousAngle } = platform;
  if (state === 'gone') return undefined;
  const { x, y } = between(platform.previous, platform, alpha);
  const tremble = state === 'whole' ? 0 : tick & 2 ? 1 : -1;
  return {
    middle: { x: x + width / 2 + tremble, y: y + height / 2 },
    angle: 0 - (previousAngle + (angle - previousAngle) * alpha) * radiansADegree,
  };
}
