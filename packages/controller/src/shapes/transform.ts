import { checkBoolean, checkInteger, checkKeys, checkList, checkObject } from '../checks/check.js';
import type { Shape } from '../level/level.js';
import { exactGradient, mirrorGradient, withGradient } from './gradient.js';
import {
  compose,
  joinName,
  orientationOf,
  orientations,
  orientPixels,
  type ShapeTransform,
  samePixels,
  splitName,
} from './orientation.js';
import { type ShapeName, shapeNames, tileShape } from './standard.js';

/**
 * Flips or turns a shape, with its gradient. Its name records how it now lies (`slope45:x`); its surface, hazard
 * and tag stay as they were.
 */
export function transformShape(shape: Shape, transform: ShapeTransform): Shape {
  const size = checkList('shape.pixels', checkObject('shape', shape).pixels).length;
  const { turns = 0, ...flips } = checkKeys('transform', transform, ['diagonal', 'flipX', 'flipY', 'turns']);
  checkInteger('transform.turns', turns, -1000, 1000);
  for (const [key, value] of Object.entries(flips)) checkBoolean(`transform.${key}`, value ?? false);

  const change = orientationOf(transform);
  const pixels = orientPixels(shape.pixels, change);
  if (samePixels(pixels, shape.pixels)) return shape;
  const mirrored = samePixels(pixels, orientPixels(shape.pixels, 'x'));
  const turned = withGradient({ ...shape, pixels }, mirrored ? mirrorGradient(shape.gradient) : exactGradient(pixels));
  if (shape.name === undefined) return turned;

  const [base, before] = splitName(shape.name);
  const name = joinName(base, compose(before, change));
  if ((shapeNames as readonly string[]).includes(base)) {
    // A ceiling has forgotten the gradient that it had as a floor; the standard shape still knows it.
    const standard = tileShape(name as ShapeName, size);
    if (samePixels(standard.pixels, pixels)) {
      return withGradient({ ...turned, name: standard.name }, mirrored ? turned.gradient : standard.gradient);
    }
  }
  const alike = orientations.filter((other) => samePixels(orientPixels(shape.pixels, other), pixels));
  const plainest = orientations.find((suffix) => alike.some((other) => compose(before, other) === suffix));
  return { ...turned, name: joinName(base, plainest ?? '') };
}
