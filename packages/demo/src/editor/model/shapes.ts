import { limits, type Shape, SurefootError } from '@surefoot/controller';
import type { EditedLevel } from './edited-level.js';

const keys = new WeakMap<Shape, string>();
const numbers = new WeakMap<readonly Shape[], Map<string, number>>();

/** The same for two shapes that play the same, whatever they are called. */
export function shapeKey(shape: Shape): string {
  let key = keys.get(shape);
  if (key === undefined) {
    const { pixels, gradient, surface = {}, hazard = {}, tag } = shape;
    const traits = [surface.friction, surface.conveyor, surface.bounce, surface.launch, hazard.cause, hazard.hurt];
    key = JSON.stringify([pixels, gradient, tag, traits]);
    keys.set(shape, key);
  }
  return key;
}

/** The cell value of a shape, which is added to the level if it has none like it. */
export function shapeNumber(level: EditedLevel, shape: Shape): number {
  const { shapes } = level.outline;
  const known = numbers.get(shapes) ?? new Map(shapes.map((it, index) => [shapeKey(it), index + 1]));
  numbers.set(shapes, known);
  const found = known.get(shapeKey(shape));
  if (found) return found;
  if (shapes.length >= limits.shapes)
    throw new SurefootError(`A level holds ${limits.shapes} different shapes at most.`);
  level.setOutline({ ...level.outline, shapes: [...shapes, shape] });
  return shapes.length + 1;
}

/** Adds the shapes that the level does not have yet, and returns how many those were. */
export function addShapes(level: EditedLevel, wanted: readonly Shape[]): number {
  const { shapes } = level.outline;
  const fresh = new Map(wanted.map((shape) => [shapeKey(shape), shape]));
  for (const shape of shapes) fresh.delete(shapeKey(shape));
  if (shapes.length + fresh.size > limits.shapes) {
    throw new SurefootError(`That makes ${shapes.length + fresh.size} shapes. A level holds ${limits.shapes} at most.`);
  }
  if (fresh.size > 0) level.setOutline({ ...level.outline, shapes: [...shapes, ...fresh.values()] });
  return fresh.size;
}
