import type { Level, PlatformOptions, Point, Shape, Surface } from '@surefoot/controller';
import type { Frame, Step } from './scenario.js';
import type { Staging } from './stage.js';

// Everything is mirrored in the line x = 0. Subtracting from 0, and not negating, keeps -0 out.

const point = ({ x, y }: Point): Point => ({ x: 0 - x, y });

const surfaceOf = ({ surface }: { readonly surface?: Surface }): { surface?: Surface } =>
  surface?.conveyor ? { surface: { ...surface, conveyor: -surface.conveyor } } : {};

function box<Box extends PlatformOptions>(original: Box): Box {
  const corner = ({ x, y }: Point): Point => ({ x: 0 - x - original.width, y });
  const path = original.path && { path: original.path.map(corner) };
  const { pivot, orbit, spin, angle, outline, width } = original;
  const turning = {
    ...(pivot && orbit && { pivot: point(pivot), orbit: -orbit }),
    ...(spin && { spin: -spin }),
    ...(angle && { angle: -angle }),
    ...(typeof outline === 'object' && { outline: outline.map(({ x, y }) => ({ x: width - x, y })) }),
  };
  return { ...original, ...corner(original), ...path, ...turning, ...surfaceOf(original) };
}

const mirroredShapes = new WeakMap<Shape, Shape>();

function shape(original: Shape): Shape {
  const { pixels, gradient } = original;
  const mirrored = mirroredShapes.get(original) ?? {
    ...original,
    ...surfaceOf(original),
    pixels: pixels.map((row) => row.split('').reverse().join('')),
    gradient: typeof gradient === 'number' ? 0 - gradient : gradient?.map((rise) => 0 - rise).reverse(),
  };
  mirroredShapes.set(original, mirrored);
  return mirrored;
}

function mirrorLevel(level: Level): Level {
  const { columns, cells, origin, tileSize } = level;
  return {
    ...level,
    origin: { x: 0 - origin.x - columns * tileSize, y: origin.y },
    shapes: level.shapes.map(shape),
    cells: cells.map((_, i) => cells[i + columns - 1 - 2 * (i % columns)]!),
    spawn: point(level.spawn),
    platforms: level.platforms?.map(box),
    zones: level.zones?.map((zone) => ({ ...box(zone), ...(zone.flow && { flow: point(zone.flow) }) })),
    entities: level.entities?.map(box),
  };
}

function mirrorStep(step: Step, { columns }: Level): Step {
  if ('ticks' in step) {
    return { ...step, moveX: 0 - (step.moveX ?? 0), drive: step.drive && { ...step.drive, ...point(step.drive) } };
  }
  if ('column' in step) return { ...step, column: columns - 1 - step.column };
  if ('options' in step) return { ...step, options: box(step.options) };
  if ('by' in step) return { ...step, by: point(step.by) };
  if ('position' in step) return { ...step, position: point(step.position) };
  return 'velocity' in step ? { ...step, velocity: point(step.velocity) } : step;
}

/** The same run, with left and right swapped. */
export function mirror(staging: Staging): Staging {
  return {
    ...staging,
    level: mirrorLevel(staging.level),
    facing: staging.facing > 0 ? -1 : 1,
    script: staging.script.map((step) => mirrorStep(step, staging.level)),
    shape: (name) => shape(staging.shape(name)),
  };
}

function mirrorSignal(signal: Frame['signals'][number]): Frame['signals'][number] {
  const { position, distance } = signal as { position?: Point; distance?: number };
  return { ...signal, ...(position && { position: point(position) }), ...(distance ? { distance: -distance } : {}) };
}

export function mirrorFrame(frame: Frame): Frame {
  const { x, dx, vx, wall, along, signals } = frame;
  const flipped = { x: 0 - x, dx: 0 - dx, vx: 0 - vx, wall: 0 - wall, along: 0 - along };
  return { ...frame, ...flipped, signals: signals.map(mirrorSignal) };
}
