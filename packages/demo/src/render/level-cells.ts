import { type Point, type Rect, type Shape, tileShape } from '@surefoot/controller';
import type { LevelDocument } from '@surefoot/levels';
import { backdropHeight } from '../art/backdrops/layer.js';
import { type Cells, grainOf } from '../art/terrain/survey.js';
import { eachCell, middleOf } from './view.js';

export const isFull = ({ pixels }: Shape): boolean => pixels.every((line) => !/[^#]/.test(line));

/** Cells, with their place in the world. */
export interface SeenCells extends Cells {
  readonly origin: Point;
  /** Whether decoration here would be in nothing's way. */
  isVacant(column: number, row: number): boolean;
}

/** A level's cells as they look: ground goes on past its sides and bottom, and false ground passes for real. */
export class LevelCells implements SeenCells {
  readonly tileSize: number;
  readonly grain: number;
  readonly origin: Point;
  private readonly solid: Shape;
  /** The cells in which the level starts an entity. */
  private readonly taken = new Set<number>();
  private revealed = false;

  /** @param tiles The live collision, such as a world. */
  constructor(
    private readonly level: LevelDocument,
    private readonly tiles: Pick<Cells, 'shapeAt'>,
  ) {
    this.tileSize = level.tileSize;
    this.grain = grainOf(level);
    this.origin = level.origin;
    this.solid = tileShape('solid', level.tileSize);
    for (const entity of level.entities ?? []) {
      const [column, row] = this.cellOf(middleOf(entity));
      this.taken.add(row * level.columns + column);
    }
  }

  shapeAt(column: number, row: number): Shape | null {
    // The top is open. Where the view shows what is above it, that must look like the air that it is.
    if (row < 0 && this.level.rows * this.tileSize < backdropHeight * this.grain) return null;
    const [inColumn, inRow] = [this.clampColumn(column), this.clampRow(row)];
    const shape = this.tiles.shapeAt(inColumn, inRow) ?? (this.conceals(inColumn, inRow) ? this.solid : null);
    const inside = column === inColumn && row === inRow;
    return inside || (shape && isFull(shape)) ? shape : null;
  }

  backgroundAt(column: number, row: number): string {
    if (this.isFalseGround(column, row)) return '#';
    return this.level.decor?.background?.[this.clampRow(row)]?.[this.clampColumn(column)] ?? '.';
  }

  isVacant(column: number, row: number): boolean {
    const taken = this.taken.has(row * this.level.columns + column);
    return !taken && this.backgroundAt(column, row) === '.' && !this.shapeAt(column, row);
  }

  /** False ground gives way to what is behind it for as long as this box touches any. */
  revealAround(box: Rect): void {
    this.revealed = false;
    eachCell(box, this.origin, this.tileSize, (column, row) => {
      this.revealed ||= this.isFalseGround(column, row);
    });
  }

  /** Whether false ground hides this place. */
  hides(place: Point): boolean {
    return this.conceals(...this.cellOf(place));
  }

  private cellOf({ x, y }: Point): [column: number, row: number] {
    return [Math.floor((x - this.origin.x) / this.tileSize), Math.floor((y - this.origin.y) / this.tileSize)];
  }

  private conceals(column: number, row: number): boolean {
    return !this.revealed && this.isFalseGround(column, row);
  }

  private isFalseGround(column: number, row: number): boolean {
    return this.level.decor?.foreground?.[row]?.[column] === '#';
  }

  private clampColumn(column: number): number {
    return Math.max(0, Math.min(this.level.columns - 1, column));
  }

  private clampRow(row: number): number {
    return Math.max(0, Math.min(this.level.rows - 1, row));
  }
}
