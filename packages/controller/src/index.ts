export { SurefootError } from './checks/check.js';
export type { Point, Rect } from './geometry.js';
export type {
  Entity,
  Hazard,
  Json,
  Level,
  MovingBox,
  PlatformOptions,
  Shape,
  Surface,
  ZoneOptions,
} from './level/level.js';
export { limits } from './limits.js';
export { createLoop, type Loop, type LoopOptions } from './loop/loop.js';
