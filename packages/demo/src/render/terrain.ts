import { Atlas, Batch } from '@surefoot/babylon/pixels';
import type { Rect, Shape } from '@surefoot/controller';
import type { Size } from '@surefoot/controller/camera';
import { wrap } from '../art/noise.js';
import { chunkMargin, chunkSize, paintChunk } from '../art/terrain/chunk.js';
import type { Theme } from '../art/themes.js';
import type { Screen } from './screen.js';
import type { SeenCells } from './level-cells.js';
import { eachCell, screenX, screenY, type View, widened } from './view.js';

/** What one slot of the atlas was painted from. */
interface Painted {
  readonly key: string;
  readonly shapes: readonly (Shape | null)[];
  readonly isEmpty: boolean;
}

/**
 * The ground in view. Chunks are painted as they come near into an atlas that is only a little larger than the view,
 * and again when a cell under them has changed. So neither time nor memory depends on the size of the level.
 */
export class Terrain {
  readonly batch: Batch;
  private readonly slots = new Map<number, Painted>();
  private readonly columns: number;
  private readonly rows: number;
  /** The side of a chunk in world pixels. */
  private readonly side: number;

  constructor(
    screen: Screen,
    order: number,
    private readonly cells: SeenCells,
    private readonly theme: Theme,
    view: Size,
  ) {
    this.side = chunkSize * cells.grain;
    this.columns = Math.ceil(view.width / this.side) + 2;
    this.rows = Math.ceil(view.height / this.side) + 2;
    this.batch = new Batch(new Atlas(screen.scene, this.columns * chunkSize, this.rows * chunkSize), order);
  }

  draw(view: View): void {
    const { origin } = this.cells;
    let hasPainted = false;
    eachCell(view, origin, this.side, (column, row) => {
      hasPainted = this.refresh(column, row) || hasPainted;
      if (this.slots.get(this.slotOf(column, row))?.isEmpty) return;
      const box = this.boxOf(column, row);
      const side = this.side * view.scale;
      this.batch.add(this.placeOf(column, row), [screenX(view, box.x), screenY(view, box.y), side, 0, 0, side]);
    });
    // One chunk a frame is painted ahead, so that a whole column of them never falls due at once.
    eachCell(widened(view, this.side / 2), origin, this.side, (column, row) => {
      hasPainted ||= this.refresh(column, row);
    });
  }

  /** Returns whether the chunk had to be painted. */
  private refresh(column: number, row: number): boolean {
    const { cells } = this;
    const shapes: (Shape | null)[] = [];
    const around = widened(this.boxOf(column, row), (this.side * chunkMargin) / chunkSize);
    eachCell(around, cells.origin, cells.tileSize, (x, y) => shapes.push(cells.shapeAt(x, y)));
    const key = `${column} ${row} ${this.batch.atlas.generation}`;
    const old = this.slots.get(this.slotOf(column, row));
    if (old?.key === key && old.shapes.every((shape, index) => shape === shapes[index])) return false;

    const picture = paintChunk(cells, this.theme, column, row);
    const { x, y } = this.placeOf(column, row);
    this.batch.atlas.write(picture, x, y);
    this.slots.set(this.slotOf(column, row), { key, shapes, isEmpty: picture.data.every((byte) => byte === 0) });
    return true;
  }

  private boxOf(column: number, row: number): Rect {
    const { x, y } = this.cells.origin;
    return { x: x + column * this.side, y: y + row * this.side, width: this.side, height: this.side };
  }

  private slotOf(column: number, row: number): number {
    return wrap(row, this.rows) * this.columns + wrap(column, this.columns);
  }

  private placeOf(column: number, row: number): Rect {
    const [x, y] = [wrap(column, this.columns) * chunkSize, wrap(row, this.rows) * chunkSize];
    return { x, y, width: chunkSize, height: chunkSize };
  }
}
