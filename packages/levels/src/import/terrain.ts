import {
  type Figure,
  type Level,
  levelFromShapes,
  type Point,
  type Rect,
  type Shape,
  type ShapeName,
  tileShape,
  type ZoneOptions,
} from '@surefoot/controller';
import { type Contour, cornersOf, figureOf, moveContours, uprightBox } from './geometry.js';
import type { Verdict } from './roles/judge.js';
import { isHarmful, type Role, roleOfName } from './roles/vocabulary.js';

export type Frame = Pick<Level, 'tileSize' | 'origin' | 'columns' | 'rows'>;

/** Something to paint, in pixels from wherever it is put. */
export interface Piece {
  readonly verdict: Verdict;
  readonly contours: readonly Contour[];
  /** Its box, when it is nothing but one: then its role gives it its form, such as a plank's or a slope's. */
  readonly box: Rect | undefined;
  /** Whether a slope with no other clue falls to the right. */
  readonly falls: boolean;
  /** The shape that it makes when it lies exactly on a cell; found once. */
  id?: number;
}

export function causeOf({ role, word = '' }: Pick<Verdict, 'role' | 'word'>): string {
  return role === 'spikes' ? role : ['lava', 'acid', 'fire', 'saw', 'poison'].includes(word) ? word : 'hazard';
}

/** Gathers a level's collision. What lies on the grid is stamped into cells; the rest is painted as figures. */
export class Terrain {
  private readonly cells: number[];
  private readonly shapes: Shape[] = [];
  private readonly standardIds = new Map<ShapeName, number>();
  private readonly figures: Figure[] = [];
  /** Cells whose shape depends on their neighbours, and so waits until those are known. */
  private readonly waiting = new Map<number, Piece>();
  /** Ladders off the grid, by the place just under their foot, where the next piece would join. */
  private readonly ladders = new Map<string, Rect>();

  constructor(private readonly frame: Frame) {
    this.cells = Array<number>(frame.columns * frame.rows).fill(0);
  }

  add(piece: Piece, x: number, y: number): void {
    const { box, verdict } = piece;
    const { tileSize } = this.frame;
    const index = box?.width === tileSize && box.height === tileSize ? this.indexAt(x + box.x, y + box.y) : -1;
    if (index >= 0 && (verdict.role === 'ladder' || verdict.role === 'spikes' || verdict.role === 'slope')) {
      this.waiting.set(index, piece);
    } else if (box && index >= 0) this.addInCell(piece, box, x, y);
    else this.addFigures(piece, { x, y });
  }

  /** As `add`, for a piece that lies within `cell`, a square of the tile size. */
  addInCell(piece: Piece, cell: Rect, x: number, y: number): void {
    // Hazards are never stamped, since they have to be painted last.
    const index = isHarmful(piece.verdict.role) ? -1 : this.indexAt(x + cell.x, y + cell.y);
    if (index >= 0 && !this.cells[index]) this.cells[index] = piece.id ??= this.shapeOf(piece, cell);
    else if (index < 0 || this.cells[index] !== (piece.id ??= this.shapeOf(piece, cell)))
      this.addFigures(piece, { x, y });
  }

  finish(base: Pick<Level, 'name' | 'spawn'>): Level & { zones: ZoneOptions[] } {
    const { tileSize, columns } = this.frame;
    const zones: ZoneOptions[] = [];
    for (const box of this.ladders.values()) {
      zones.push({ ...box, tag: 'ladder' });
      this.figures.push({ rect: { ...box, height: Math.min(box.height, (tileSize * 6) / 16) }, kind: 'oneWay' });
    }
    // Later figures cover earlier ones, and hazard beats solid.
    const figures = this.figures.toSorted((a, b) => Number(a.kind === 'hazard') - Number(b.kind === 'hazard'));
    const level = levelFromShapes(figures, {
      over: { ...base, ...this.frame, shapes: this.shapes, cells: this.cells },
    });
    if (!this.waiting.size) return { ...level, zones };

    const [cells, shapes] = [[...level.cells], [...level.shapes]];
    const hard = shapes.map(({ pixels }) => pixels.join('').replace(/[^#]/g, '').length * 2 > tileSize * tileSize);
    const ids = new Map<string, number>();
    for (const [index, { verdict, falls }] of this.waiting) {
      const solidAt = (across: number, down: number) => {
        const column = (index % columns) + across;
        return (
          column >= 0 && column < columns && Boolean(hard[(level.cells[index + across + down * columns] ?? 0) - 1])
        );
      };
      const under = level.cells[index] as number;
      let name: ShapeName;
      if (verdict.role === 'ladder') {
        if (solidAt(0, 0)) continue;
        name = under || this.waiting.get(index - columns)?.verdict.role !== 'ladder' ? 'ladderTop' : 'ladder';
      } else if (verdict.role === 'slope') {
        if (solidAt(0, 0)) continue;
        const mirrored = solidAt(-1, 0) === solidAt(1, 0) ? falls : solidAt(-1, 0);
        const ceiling = solidAt(0, -1) && !solidAt(0, 1);
        name = ceiling ? (mirrored ? 'slope45:xy' : 'slope45:y') : mirrored ? 'slope45:x' : 'slope45';
      } else if (solidAt(0, 1) || index + columns >= cells.length) name = 'spikes';
      else name = solidAt(0, -1) ? 'spikes:y' : solidAt(1, 0) ? 'spikes:d' : solidAt(-1, 0) ? 'spikes:dx' : 'spikes';
      if (!ids.has(name)) ids.set(name, shapes.push(tileShape(name, tileSize)));
      cells[index] = ids.get(name) as number;
    }
    return { ...level, shapes, cells, zones };
  }

  /** The cell whose top left corner is exactly there, or -1. */
  private indexAt(x: number, y: number): number {
    const { origin, tileSize, columns, rows } = this.frame;
    const [column, row] = [(x - origin.x) / tileSize, (y - origin.y) / tileSize];
    const inside = column >= 0 && column < columns && row >= 0 && row < rows;
    return inside && Number.isInteger(column) && Number.isInteger(row) ? row * columns + column : -1;
  }

  private shapeOf(piece: Piece, cell: Rect): number {
    const { tileSize } = this.frame;
    const standard: Partial<Record<Role, ShapeName>> = {
      solid: 'solid',
      oneWay: 'plank',
      slopeUp: 'slope45',
      slopeDown: 'slope45:x',
    };
    const name = piece.box && standard[piece.verdict.role];
    if (name) {
      if (!this.standardIds.has(name)) this.standardIds.set(name, this.shapes.push(tileShape(name, tileSize)));
      return this.standardIds.get(name) as number;
    }
    const figures = this.figuresOf(piece, { x: -cell.x, y: -cell.y });
    const bounds = { x: 0, y: 0, width: tileSize, height: tileSize };
    const [shape] = levelFromShapes(figures, { tileSize, bounds, spawn: bounds }).shapes;
    return shape ? this.shapes.push(shape) : 0;
  }

  private figuresOf({ verdict, contours, box, falls }: Piece, at: Point): Figure[] {
    const { tileSize } = this.frame;
    let outlines = contours;
    if (box && verdict.role.startsWith('slope')) {
      const missing = verdict.role === 'slopeDown' || (verdict.role === 'slope' && falls) ? 1 : 0;
      outlines = [{ form: 'polygon', points: cornersOf(box).filter((_, corner) => corner !== missing) }];
    } else if (box && verdict.role === 'oneWay') {
      outlines = [
        { form: 'polygon', points: cornersOf({ ...box, height: Math.min(box.height, (tileSize * 6) / 16) }) },
      ];
    }
    return moveContours(outlines, at).map((contour) => {
      const labels = contour.part ? [...contour.part.classes, contour.part.name] : [];
      const part = labels.map((label) => roleOfName(label, 'object')).find(Boolean);
      const meant = part && !verdict.mapped && ['oneWay', 'hazard', 'spikes'].includes(part.role) ? part : verdict;
      const figure = figureOf(contour, Math.max(2, Math.round(tileSize / 8)));
      if (meant.role === 'oneWay') return { ...figure, kind: 'oneWay' };
      return isHarmful(meant.role) ? { ...figure, kind: 'hazard', hazard: { cause: causeOf(meant) } } : figure;
    });
  }

  private addFigures(piece: Piece, at: Point): void {
    if (piece.verdict.role === 'ladder' && piece.box) {
      this.addLadder(piece, { ...piece.box, x: piece.box.x + at.x, y: piece.box.y + at.y });
      return;
    }
    for (const figure of this.figuresOf(piece, at)) {
      // A row of tiles that miss the grid is painted as one rectangle.
      const last = this.figures.at(-1);
      const [a, b] = [last && 'rect' in last && last.rect, 'rect' in figure && figure.rect];
      const joins = a && b && a.y === b.y && a.height === b.height && a.x + a.width === b.x;
      if (joins && last?.kind === figure.kind && last?.hazard?.cause === figure.hazard?.cause) {
        this.figures[this.figures.length - 1] = { ...figure, rect: { ...a, width: a.width + b.width } };
      } else this.figures.push(figure);
    }
  }

  private addLadder(piece: Piece, box: Rect): void {
    const { tileSize } = this.frame;
    const last = this.indexAt(box.x + box.width - tileSize, box.y + box.height - tileSize);
    if (last >= 0 && this.indexAt(box.x, box.y) >= 0) {
      for (let y = box.y; y < box.y + box.height; y += tileSize) {
        for (let x = box.x; x < box.x + box.width; x += tileSize) this.waiting.set(this.indexAt(x, y), piece);
      }
      return;
    }
    const key = (y: number) => `${box.x} ${box.width} ${y}`;
    const top = this.ladders.get(key(box.y))?.y ?? box.y;
    this.ladders.delete(key(box.y));
    const size = { width: Math.max(1, box.width), height: Math.max(1, box.y + box.height - top) };
    this.ladders.set(key(box.y + box.height), { x: box.x, y: top, ...size });
  }
}

/** The box of contours that are one plain upright rectangle. */
export function plainBox(contours: readonly Contour[]): Rect | undefined {
  const [only, more] = contours;
  return only?.form === 'polygon' && !only.part && !more ? uprightBox(only) : undefined;
}
