import { limits } from '@surefoot/controller';
import type { ArtLayer, LevelDocument } from '@surefoot/levels';
import { type Area, areaUnder, boundsOf, eachIn, type Grid, type GridFrame, joined, regridded } from './grid.js';

/**
 * All of a level but what is painted. It is replaced, never changed, so undo can keep old ones at no cost.
 * Its `decor` is as the level came, and its art grids have no cells.
 */
export type Outline = Omit<LevelDocument, 'cells'>;

/** Something to paint on. A cell is a shape's number, a character's code point, or a tile as `ArtLayer` writes it. */
export interface Layer {
  readonly kind: 'collision' | 'decor' | 'art';
  readonly name: string;
  /** For an art layer, its index in `art.layers`. Otherwise -1. */
  readonly depth: number;
  readonly grid: Grid;
}

/** A level in the form in which it is edited. */
export interface Sheet {
  outline: Outline;
  readonly layers: readonly [collision: Layer, background: Layer, foreground: Layer, ...others: Layer[]];
}

function decorCells(rows: readonly string[] | undefined, frame: GridFrame): number[] {
  const cells = Array<number>(frame.columns * frame.rows).fill(0);
  rows?.slice(0, frame.rows).forEach((line, row) => {
    Array.from(line, (character, column) => {
      if (character !== '.' && column < frame.columns)
        cells[row * frame.columns + column] = character.codePointAt(0) ?? 0;
    });
  });
  return cells;
}

export function decorCharacter(value: number): string {
  return value ? String.fromCodePoint(value) : '.';
}

export function decorRows({ columns, rows, cells }: Grid): string[] {
  const line = (row: number) =>
    cells
      .slice(row * columns, (row + 1) * columns)
      .map(decorCharacter)
      .join('');
  return Array.from({ length: rows }, (_, row) => line(row));
}

/** An imported grid ends at its last tile. To be painted on, it has to cover the level. */
function artGrid({ grid }: ArtLayer, level: GridFrame): Grid {
  const own = grid ?? { ...level, cells: [] };
  const whole = { column: 0, row: 0, columns: own.columns, rows: own.rows };
  const covering = joined(whole, areaUnder(own, boundsOf(level)));
  return regridded(own, covering.columns * covering.rows <= limits.cells ? covering : whole);
}

/** The layer with the grid that it came with, grown by whatever was painted outside that. */
function storedArt(layer: ArtLayer, grid: Grid): ArtLayer {
  let kept: Area | undefined;
  if (layer.grid) {
    const column = Math.round((layer.grid.x - grid.x) / grid.cellWidth);
    const row = Math.round((layer.grid.y - grid.y) / grid.cellHeight);
    kept = { column, row, columns: layer.grid.columns, rows: layer.grid.rows };
  }
  const before = kept;
  eachIn({ column: 0, row: 0, columns: grid.columns, rows: grid.rows }, (column, row) => {
    if (!grid.cells[row * grid.columns + column]) return;
    const cell = { column, row, columns: 1, rows: 1 };
    kept = joined(kept ?? cell, cell);
  });
  if (!kept) return layer;
  const stored = regridded(grid, kept);
  // A corner at a fraction of a pixel would not come back from the sums bit for bit.
  const unmoved = layer.grid && kept.column === before?.column && kept.row === before.row;
  return { ...layer, grid: unmoved ? { ...stored, x: layer.grid.x, y: layer.grid.y } : stored };
}

export function toSheet({ cells, ...level }: LevelDocument): Sheet {
  const { origin, tileSize, columns, rows, decor = {}, art } = level;
  const frame = { ...origin, cellWidth: tileSize, cellHeight: tileSize, columns, rows };
  const decorLayer = (name: string): Layer => ({
    kind: 'decor',
    name,
    depth: -1,
    grid: { ...frame, cells: decorCells(decor[name], frame) },
  });
  const emptied = art?.layers.map((layer) => (layer.grid ? { ...layer, grid: { ...layer.grid, cells: [] } } : layer));
  return {
    outline: art && emptied ? { ...level, art: { ...art, layers: emptied } } : level,
    layers: [
      { kind: 'collision', name: 'collision', depth: -1, grid: { ...frame, cells: [...cells] } },
      decorLayer('background'),
      decorLayer('foreground'),
      ...Object.keys(decor)
        .filter((name) => name !== 'background' && name !== 'foreground')
        .map(decorLayer),
      ...(art?.layers ?? []).map(
        (layer, depth): Layer => ({ kind: 'art', name: layer.name, depth, grid: artGrid(layer, frame) }),
      ),
    ],
  };
}

/** A level that shares nothing changeable with the sheet. What was not edited is exactly as it came. */
export function toDocument({ outline, layers }: Sheet): LevelDocument {
  const repainted = layers
    .filter(({ kind }) => kind === 'decor')
    .filter(({ name, grid }) => decorCells(outline.decor?.[name], grid).some((cell, at) => cell !== grid.cells[at]))
    .map(({ name, grid }): [string, string[]] => [name, decorRows(grid)]);
  const { art, decor } = outline;
  const grids = layers.filter(({ kind }) => kind === 'art').map(({ grid }) => grid);
  return {
    ...outline,
    cells: [...layers[0].grid.cells],
    ...(repainted.length > 0 && { decor: { ...decor, ...Object.fromEntries(repainted) } }),
    ...(art && { art: { ...art, layers: art.layers.map((layer, depth) => storedArt(layer, grids[depth] as Grid)) } }),
  };
}
