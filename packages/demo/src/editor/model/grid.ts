import type { Point, Rect } from '@surefoot/controller';

/** A cell's place in its grid. */
export interface Cell {
  readonly column: number;
  readonly row: number;
}

/** Where a grid lies in the world. `x` and `y` are its top left corner. */
export interface GridFrame extends Point {
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly columns: number;
  readonly rows: number;
}

/** Cells row by row, changed in place. 0 is empty. */
export interface Grid extends GridFrame {
  readonly cells: number[];
}

/** A block of cells, by its top left one. */
export interface Area extends Cell {
  readonly columns: number;
  readonly rows: number;
}

export function cellAt(frame: GridFrame, { x, y }: Point): Cell {
  return { column: Math.floor((x - frame.x) / frame.cellWidth), row: Math.floor((y - frame.y) / frame.cellHeight) };
}

/** -1 for a cell outside the grid. */
export function indexOf({ columns, rows }: GridFrame, column: number, row: number): number {
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
}

export function valueAt(grid: Grid, column: number, row: number): number {
  const index = indexOf(grid, column, row);
  return index < 0 ? 0 : (grid.cells[index] as number);
}

/** The area with these two cells as opposite corners. */
export function areaBetween(a: Cell, b: Cell): Area {
  const [column, row] = [Math.min(a.column, b.column), Math.min(a.row, b.row)];
  return { column, row, columns: Math.abs(a.column - b.column) + 1, rows: Math.abs(a.row - b.row) + 1 };
}

/** The part of an area that is inside a grid. It may have no cells. */
export function clipped(frame: GridFrame, area: Area): Area {
  const [column, row] = [Math.max(0, area.column), Math.max(0, area.row)];
  const columns = Math.max(0, Math.min(frame.columns, area.column + area.columns) - column);
  return { column, row, columns, rows: Math.max(0, Math.min(frame.rows, area.row + area.rows) - row) };
}

/** The cells that a box touches, whether or not the grid reaches that far. */
export function areaUnder(frame: GridFrame, box: Rect): Area {
  const first = cellAt(frame, box);
  const columns = Math.ceil((box.x + box.width - frame.x) / frame.cellWidth) - first.column;
  return { ...first, columns, rows: Math.ceil((box.y + box.height - frame.y) / frame.cellHeight) - first.row };
}

export function boxOfArea({ x, y, cellWidth, cellHeight }: GridFrame, { column, row, columns, rows }: Area): Rect {
  return { x: x + column * cellWidth, y: y + row * cellHeight, width: columns * cellWidth, height: rows * cellHeight };
}

export function boundsOf(frame: GridFrame): Rect {
  return boxOfArea(frame, { column: 0, row: 0, columns: frame.columns, rows: frame.rows });
}

export function eachIn(area: Area, visit: (column: number, row: number) => void): void {
  for (let row = area.row; row < area.row + area.rows; row++) {
    for (let column = area.column; column < area.column + area.columns; column++) visit(column, row);
  }
}

/** The smallest area that holds both. */
export function joined(a: Area, b: Area): Area {
  const [column, row] = [Math.min(a.column, b.column), Math.min(a.row, b.row)];
  const columns = Math.max(a.column + a.columns, b.column + b.columns) - column;
  return { column, row, columns, rows: Math.max(a.row + a.rows, b.row + b.rows) - row };
}

/** A new grid over an area of another, which may reach outside it. Every cell stays where it is in the world. */
export function regridded(grid: GridFrame & { readonly cells: readonly number[] }, area: Area): Grid {
  const { x, y } = boxOfArea(grid, area);
  const { columns, rows } = area;
  const cells = Array<number>(columns * rows).fill(0);
  eachIn(clipped(grid, area), (column, row) => {
    cells[(row - area.row) * columns + column - area.column] = grid.cells[row * grid.columns + column] ?? 0;
  });
  return { x, y, cellWidth: grid.cellWidth, cellHeight: grid.cellHeight, columns, rows, cells };
}
