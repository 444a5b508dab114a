import type { Direction, Level, Point, Rect, Shape } from '@surefoot/controller';
import type { Staging, Step } from '@surefoot/scenarios';

// Turns a run so that its "down" points another way. It shares no code with the controller's own turning.

export const DIRECTIONS = ['up', 'left', 'right'] as const;

/** An upright point or vector, as it lies once down is `way`. Subtracting from 0 keeps -0 out. */
export const turnPoint = (way: Direction, { x, y }: Point): Point =>
  way === 'left' || way === 'right' ? { x: way === 'left' ? 0 - y : y, y: x } : { x, y: way === 'up' ? 0 - y : y };

export function turnRect(way: Direction, { x, y, width, height }: Rect): Rect {
  const [a, b] = [turnPoint(way, { x, y }), turnPoint(way, { x: x + width, y: y + height })];
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

const turnCell = (way: Direction, column: number, row: number, rows: number): [column: number, row: number] =>
  way === 'up' ? [column, rows - 1 - row] : [way === 'left' ? rows - 1 - row : row, column];

function turnGrid<T>(way: Direction, grid: readonly (readonly T[])[]): T[][] {
  const turned: T[][] = [];
  grid.forEach((cells, y) =>
    cells.forEach((cell, x) => {
      const [column, row] = turnCell(way, x, y, grid.length);
      (turned[row] ??= [])[column] = cell;
    }),
  );
  return turned;
}

const turnedShapes = new WeakMap<Shape, Partial<Record<Direction, Shape>>>();

/** A shape states the gradient of its top alone, which no turned body stands on. All that counts is that it states one. */
function turnShape(way: Direction, shape: Shape): Shape {
  if (!turnedShapes.has(shape)) turnedShapes.set(shape, {});
  const letters = () => shape.pixels.map((row) => row.split(''));
  return (turnedShapes.get(shape)[way] ??= {
    ...shape,
    pixels: turnGrid(way, letters()).map((row) => row.join('')),
    gradient: shape.gradient === undefined ? undefined : 0,
  });
}

function turnBox(way: Direction, box: any) {
  const corner = (point: Point): Point => {
    const { x, y } = turnRect(way, { ...box, ...point });
    return { x, y };
  };
  return {
    ...box,
    ...turnRect(way, box),
    ...(box.path && { path: box.path.map(corner) }),
    ...(box.flow && { flow: turnPoint(way, box.flow) }),
  };
}

function turnLevel(way: Direction, level: Level): Level {
  const { columns, rows, tileSize, origin } = level;
  const grid = Array.from({ length: rows }, (_, row) => [...level.cells].slice(row * columns, (row + 1) * columns));
  const { x, y, width, height } = turnRect(way, { ...origin, width: columns * tileSize, height: rows * tileSize });
  return {
    ...level,
    origin: { x, y },
    columns: width / tileSize,
    rows: height / tileSize,
    cells: turnGrid(way, grid).flat(),
    shapes: level.shapes.map((shape) => turnShape(way, shape)),
    spawn: turnPoint(way, level.spawn),
    platforms: level.platforms?.map((box) => turnBox(way, box)),
    zones: level.zones?.map((box) => turnBox(way, box)),
  };
}

function turnStep(way: Direction, step: Step, { rows }: Level): Step {
  if ('ticks' in step) {
    const { x: moveX, y: moveY } = turnPoint(way, { x: step.moveX ?? 0, y: step.moveY ?? 0 });
    return { ...step, moveX, moveY, drive: step.drive && { ...step.drive, ...turnPoint(way, step.drive) } };
  }
  if ('column' in step) {
    const [column, row] = turnCell(way, step.column, step.row, rows);
    return { ...step, column, row };
  }
  if ('options' in step) return { ...step, options: turnBox(way, step.options) };
  if ('by' in step) return { ...step, by: turnPoint(way, step.by) };
  if ('position' in step) return { ...step, position: turnPoint(way, step.position) };
  return 'velocity' in step ? { ...step, velocity: turnPoint(way, step.velocity) } : step;
}

export function turn(way: Direction, staging: Staging): Staging {
  return {
    ...staging,
    level: turnLevel(way, staging.level),
    script: staging.script.map((step) => turnStep(way, step, staging.level)),
    shape: (name) => turnShape(way, staging.shape(name)),
  };
}

const CURVE = /^(convex|concave|dip|crest)/;

/** In smaller tiles, a steep slope has too few columns for its gradient to be read from them. */
export const canTurn = ({ level }: Staging): boolean => level.tileSize >= 8;

const fittedShapes = new WeakMap<Shape, Shape>();

function fitted(shape: Shape): Shape {
  if (!CURVE.test(shape.name ?? '')) return shape;
  if (!fittedShapes.has(shape)) fittedShapes.set(shape, { ...shape, gradient: undefined });
  return fittedShapes.get(shape);
}

/**
 * The upright run that a turned one must equal. The gradient of a straight slope can be read from its pixels, from any
 * side. That of a curve can only be fitted, so the upright one must be fitted too.
 */
export function upright(staging: Staging): Staging {
  const { level } = staging;
  const shape: Staging['shape'] = (name) => fitted(staging.shape(name));
  return { ...staging, level: { ...level, shapes: level.shapes.map(fitted) }, shape };
}
