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
  /** What each stroke on each shape gave, so that a repeated one costs no pixels. */
  private readonly strokes = new Map<string, number>();

  constructor(private readonly grid: Grid) {
    this.cells = [...grid.cells];
    this.shapes = [...grid.shapes];
    this.ids = new Map(grid.shapes.map((shape, index) => [shapeKey(shape), index + 1]));
  }

  fill(outline: Outline, paint: Paint): void {
    const { tileSize: size, origin, columns, rows } = this.grid;
    const { x, width } = outline.bounds;
    const paintKey = JSON.stringify(paint);
    const whole = Array.from({ length: size }, () => [{ top: -1, bottom: size, gradient: 0 }]);
    const filled: number[] = [];
    // One-way pixels hold from their top in every cell, so they must not go on into the cell below their surface.
    const oneWay = paint.pixel === '=';
    const endColumn = Math.min(columns, Math.ceil((x + width - origin.x) / size));

    for (let column = Math.max(0, Math.floor((x - origin.x) / size)); column < endColumn; column++) {
      const left = origin.x + column * size;
      const strip = outline.columns(left, left + size);
      const inside = oneWay ? [] : commonSpans(strip);
      const all = strip.flat();
      const highest = all.reduce((y, span) => Math.min(y, span.top), Infinity);
      const lowest = all.reduce((y, span) => Math.max(y, span.bottom), -Infinity);
      const endRow = Math.min(rows, Math.ceil((lowest - origin.y) / size));

      for (let row = Math.max(0, Math.floor((highest - origin.y) / size)); row < endRow; row++) {
        const y = origin.y + row * size;
        const index = row * columns + column;
        const under = this.cells[index] as number;
        if (inside.some(({ top, bottom }) => top <= y && bottom >= y + size)) {
          this.cells[index] = filled[under] ??= this.stroke(under, whole, paint, paintKey);
          continue;
        }
        const local = strip.map((spans) =>
          spans
            .filter(({ top, bottom }) => top < y + size && (oneWay ? top >= y : bottom > y))
            .map(({ top, bottom, gradient }) => ({
              top: Math.max(top - y, -1),
              bottom: Math.min(bottom - y, size),
              gradient,
            })),
        );
        if (local.some((spans) => spans.length)) this.cells[index] = this.stroke(under, local, paint, paintKey);
      }
    }
  }

  /** The cells, with only the shapes that are still in use. */
  finish(): Pick<Level, 'shapes' | 'cells'> {
    const shapes: Shape[] = [];
    const renumbered = [0];
    const cells = this.cells.map((id) => (renumbered[id] ??= shapes.push(this.shapes[id - 1] as Shape)));
    return { shapes, cells };
  }

  private stroke(under: number, columns: readonly Span[][], paint: Paint, paintKey: string): number {
    const spansKey = columns.map((spans) => spans.map((span) => `${span.top} ${span.bottom} ${span.gradient}`));
    const strokeKey = `${under}${paintKey}${spansKey.join(';')}`;
    let id = this.strokes.get(strokeKey);
    if (id !== undefined) return id;
    const shape = paintShape(this.shapes[under - 1], columns, paint);
    const key = shapeKey(shape);
    id = this.ids.get(key) ?? this.shapes.push(shape);
    const most = Math.min(limits.shapes, Math.floor(maxPixels / (columns.length * columns.length)));
    if (id > most) {
      throw new SurefootError(`The outlines make over ${most} different cells; align more to the grid.`);
    }
    this.ids.set(key, id);
    this.strokes.set(strokeKey, id);
    return id;
  }
}
