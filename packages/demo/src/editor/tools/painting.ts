import type { ArtSprite } from '@surefoot/levels';
import { middleOf } from '../../render/view.js';
import type { EditedLevel } from '../model/edited-level.js';
import { type Area, type Cell, cellAt, clipped, eachIn, indexOf, valueAt } from '../model/grid.js';
import { shapeNumber } from '../model/shapes.js';
import type { Layer } from '../model/sheet.js';
import { type Brush, type Tile, tileOf } from './brush.js';

/** The cells from one to another with no gap, however fast the pointer moved. */
export function cellsAlong(from: Cell, to: Cell): Cell[] {
  const [across, down] = [to.column - from.column, to.row - from.row];
  const steps = Math.max(Math.abs(across), Math.abs(down));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    column: from.column + Math.round((across * step) / (steps || 1)),
    row: from.row + Math.round((down * step) / (steps || 1)),
  }));
}

/** An imported layer keeps stacked and off-grid tiles as sprites. Those that picture a thing go with the thing. */
function looseSprites(level: EditedLevel, layer: Layer): ArtSprite[] {
  const sprites = layer.kind === 'art' ? level.outline.art?.layers[layer.depth]?.sprites : undefined;
  return (
    sprites?.filter(({ entity, platform, width }) => entity === undefined && platform === undefined && width > 0) ?? []
  );
}

function cellIndexOf({ grid }: Layer, sprite: ArtSprite): number {
  const { column, row } = cellAt(grid, middleOf(sprite));
  return indexOf(grid, column, row);
}

/** Puts a brush on cells of one layer. With no brush it erases them. */
export class Painter {
  private readonly touched = new Set<number>();

  /** @param anchor The cell that gets the brush's top left tile. */
  constructor(
    private readonly level: EditedLevel,
    private readonly layer: Layer,
    private readonly brush: Brush | undefined,
    private readonly anchor: Cell,
  ) {}

  /** The whole brush at each cell. */
  stroke(cells: readonly Cell[]): void {
    const { columns = 1, rows = 1 } = this.brush ?? {};
    for (const cell of cells) eachIn(clipped(this.layer.grid, { ...cell, columns, rows }), this.put);
    this.clearSprites();
  }

  rectangle(area: Area): void {
    eachIn(clipped(this.layer.grid, area), this.put);
    this.clearSprites();
  }

  /** The cells that are like the anchor's and joined to it by their sides. */
  fill(): void {
    const { grid } = this.layer;
    const like = valueAt(grid, this.anchor.column, this.anchor.row);
    const seen = new Set<number>();
    const waiting = [this.anchor];
    for (let cell = waiting.pop(); cell; cell = waiting.pop()) {
      const { column, row } = cell;
      const index = indexOf(grid, column, row);
      if (index < 0 || seen.has(index) || grid.cells[index] !== like) continue;
      seen.add(index);
      this.put(column, row);
      waiting.push(
        { column: column - 1, row },
        { column: column + 1, row },
        { column, row: row - 1 },
        { column, row: row + 1 },
      );
    }
  }

  private readonly put = (column: number, row: number): void => {
    const { level, layer, brush, anchor } = this;
    const tile = brush ? tileOf(brush, column - anchor.column, row - anchor.row) : 0;
    if (brush && tile === 0) return;
    level.setCell(layer, column, row, typeof tile === 'number' ? tile : shapeNumber(level, tile));
    if (layer.kind === 'art') this.touched.add(indexOf(layer.grid, column, row));
  };

  /** A tile takes the place of the tile-sized sprites in its cell, and the eraser takes any sprite by its middle. */
  private clearSprites(): void {
    const { level, layer } = this;
    const { art } = level.outline;
    const fits = ({ width, height }: ArtSprite) => width <= layer.grid.cellWidth && height <= layer.grid.cellHeight;
    const covered = (sprite: ArtSprite) =>
      this.touched.has(cellIndexOf(layer, sprite)) && (!this.brush || fits(sprite));
    const gone = new Set(looseSprites(level, layer).filter(covered));
    this.touched.clear();
    if (!art || gone.size === 0) return;
    const layers = art.layers.map((it, depth) =>
      depth === layer.depth ? { ...it, sprites: (it.sprites ?? []).filter((sprite) => !gone.has(sprite)) } : it,
    );
    level.setOutline({ ...level.outline, art: { ...art, layers } });
  }
}

/** A brush of what an area holds, or undefined if that is nothing. */
export function pickBrush(level: EditedLevel, layer: Layer, wanted: Area): Brush | undefined {
  const area = clipped(layer.grid, wanted);
  const sprites = new Map(looseSprites(level, layer).map((sprite) => [cellIndexOf(layer, sprite), sprite.tile]));
  const tiles: Tile[] = [];
  eachIn(area, (column, row) => {
    if (layer.kind === 'collision') tiles.push(level.shapeAt(column, row) ?? 0);
    else tiles.push(sprites.get(indexOf(layer.grid, column, row)) ?? valueAt(layer.grid, column, row));
  });
  return tiles.some(Boolean) ? { columns: area.columns, rows: area.rows, tiles } : undefined;
}
