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
export { type GridLevelOptions, levelFromGrid } from './level/from-grid.js';
export { type Figure, levelFromShapes, type ShapeLevelOptions } from './level/from-shapes.js';
export { type ImageShapeOptions, type RgbaImage, shapesFromImage } from './shapes/from-image.js';
export type { ShapeTransform } from './shapes/orientation.js';
export { type ShapeName, shapeNames, tileShape } from './shapes/standard.js';
export { transformShape } from './shapes/transform.js';
