import { SurefootError } from '../checks/check.js';
import type { Level, Shape } from '../level/level.js';
import { limits } from '../limits.js';
import { surfaceRow, withGradient } from './gradient.js';
import type { Outline, Span } from './outline.js';

/** What an outline is filled with. */
export interface Paint extends Pick<Shape, 'surface' | 'hazard' | 'tag'> {
  readonly pixel: '#' | '=' | '^';
}

/** Over all of a level's shapes. Large tiles would fill the memory long before the limit on their number. */
const maxPixels = 268_435_456;

/** Paint within one cell, and the shape that it has made of each shape under it. */
interface Stroke {
  readonly columns: readonly Span[][];
  readonly results: number[];
}

type Grid = Pick<Level, 'tileSize' | 'columns' | 'rows' | 'origin' | 'shapes' | 'cells'>;

/** The stretches of y that every one of the columns covers. */
function commonSpans(columns: readonly Span[][]): Span[] {
  return columns.reduce((common, spans) =>
    common.flatMap((a) =>
      spans
        .map((b) => ({ top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom), gradient: 0 }))
        .filter(({ top, bottom }) => bottom > top),
    ),
  );
}

/** Paints spans, given from the cell's top, over a shape. A span that starts above the cell has a top of -1. */
function paintShape(under: Shape | undefined, columns: readonly Span[][], { pixel, ...traits }: Paint): Shape {
  const size = columns.length;
  const pixels = columns.map((_, y) =>
    columns
      .map((spans, x) => {
        const old = under?.pixels[y]?.[x] ?? '.';
        const covered = spans.some(({ top, bottom }) => y >= top && y < bottom);
        return covered && !(pixel === '=' && old === '#') ? pixel : old;
      })
      .join(''),
  );
  // null: the column has no surface in this cell. undefined: it has one, of unknown gradient.
  const gradients = columns.map((spans, x) => {
    const row = surfaceRow(pixels, x);
    if (row === size) return null;
    const span = pixel === '^' ? undefined : spans.find(({ top }) => top <= row);
    if (span) return span.top < 0 ? null : span.gradient;
    return typeof under?.gradient === 'object' ? under.gradient[x] : under?.gradient;
  });
  const { name: _name, ...kept } = under ?? {};
  const shape = { ...kept, ...traits, pixels };
  if (pixels.every((row) => !/[^#]/.test(row))) return { name: 'solid', ...shape, gradient: 0 };
  const known = gradients.filter((gradient) => gradient !== null);
  if (known.includes(undefined)) return withGradient(shape, undefined);
  const straight = known.every((gradient) => gradient === known[0]);
  return withGradient(shape, straight ? (known[0] ?? 0) : gradients.map((gradient) => gradient ?? 0));
}

function shapeKey({ pixels, gradient, surface, hazard, tag }: Shape): string {
  return JSON.stringify([pixels, gradient, surface, hazard, tag]);
}

/** A copy of a level's cells that outlines are painted into. Cells that come out alike share one shape. */
export class Canvas {
  private readonly cells: number[];
  private readonly shapes: Shape[];
  private readonly ids: Map<string, number>;
  /** Strokes by their spans, and columns of them by their outline, so that what repeats costs no pixels. */
  private readonly strokes = new Map<string, Stroke>();
  private readonly strips = new Map<string, (Stroke | undefined)[]>();

  constructor(private readonly grid: Grid) {
    this.cells = [...grid.cells];
    this.shapes = [...grid.shapes];
    this.ids = new Map(grid.shapes.map((shape, index) => [shapeKey(shape), index + 1]));
  }

  fill(outline: Outline, paint: Paint): void {
    const { tileSize: size, origin, columns, rows } = this.grid;
    const { x, y, width, height } = outline.bounds;
    const paintKey = JSON.stringify(paint);
    const firstRow = Math.max(0, Math.floor((y - origin.y) / size));
    const rowCount = Math.min(rows, Math.ceil((y + height - origin.y) / size)) - firstRow;
    const endColumn = Math.min(columns, Math.ceil((x + width - origin.x) / size));
    const top = origin.y + firstRow * size;

    for (let column = Math.max(0, Math.floor((x - origin.x) / size)); column < endColumn; column++) {
      const left = origin.x + column * size;
      const key = `${paintKey}${rowCount} ${outline.describe(left, left + size, top)}`;
      const strip = this.strips.get(key) ?? this.cut(outline.columns(left, left + size), top, rowCount, paint);
      this.strips.set(key, strip);
      strip.forEach((stroke, row) => {
        const index = (firstRow + row) * columns + column;
        const under = this.cells[index] as number;
        if (stroke)
          this.cells[index] = stroke.results[under] ??= this.idOf(
            paintShape(this.shapes[under - 1], stroke.columns, paint),
          );
      });
    }
  }

  /** The cells, with only the shapes that are still in use. */
  finish(): Pick<Level, 'shapes' | 'cells'> {
    const shapes: Shape[] = [];
    const renumbered = [0];
    const cells = this.cells.map((id) => (renumbered[id] ??= shapes.push(this.shapes[id - 1] as Shape)));
    return { shapes, cells };
  }

  /** Cuts pixel columns into one stroke for each cell, down from `start`. */
  private cut(columns: readonly Span[][], start: number, count: number, paint: Paint): (Stroke | undefined)[] {
    const size = columns.length;
    // One-way pixels hold from their top in every cell, so they must not go on into the cell below their surface.
    const oneWay = paint.pixel === '=';
    const inside = oneWay ? [] : commonSpans(columns);
    const highest = columns.flat().reduce((y, span) => Math.min(y, span.top), Infinity);
    const lowest = columns.flat().reduce((y, span) => Math.max(y, span.bottom), -Infinity);
    const whole = this.strokeOf(
      columns.map(() => [{ top: -1, bottom: size, gradient: 0 }]),
      paint,
    );
    return Array.from({ length: count }, (_, row) => {
      const y = start + row * size;
      if (y + size <= highest || y >= lowest) return undefined;
      if (inside.some(({ top, bottom }) => top <= y && bottom >= y + size)) return whole;
      const local = columns.map((spans) =>
        spans
          .filter(({ top, bottom }) => top < y + size && (oneWay ? top >= y : bottom > y))
          .map(({ top, bottom, gradient }) => ({
            top: Math.max(top - y, -1),
            bottom: Math.min(bottom - y, size),
            gradient,
          })),
      );
      return local.some((spans) => spans.length) ? this.strokeOf(local, paint) : undefined;
    });
  }

  private strokeOf(columns: readonly Span[][], paint: Paint): Stroke {
    const spansKey = columns.map((spans) => spans.map((span) => `${span.top} ${span.bottom} ${span.gradient}`));
    const key = JSON.stringify(paint) + spansKey.join(';');
    const stroke = this.strokes.get(key) ?? { columns, results: [] };
    this.strokes.set(key, stroke);
    return stroke;
  }

  private idOf(shape: Shape): number {
    const key = shapeKey(shape);
    const id = this.ids.get(key) ?? this.shapes.push(shape);
    const { tileSize } = this.grid;
    const most = Math.min(limits.shapes, Math.floor(maxPixels / (tileSize * tileSize)));
    if (id > most) throw new SurefootError(`The outlines make over ${most} different cells; align more to the grid.`);
    this.ids.set(key, id);
    return id;
  }
}
