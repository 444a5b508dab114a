import { limits, SurefootError } from '@surefoot/controller';
import type { LevelDocument } from '@surefoot/levels';
import { type Area, regridded } from './grid.js';
import { decorRows, type Sheet, toDocument } from './sheet.js';

/** Which part of the old level keeps its place in the new one: 0 its left or top, 1 its right or bottom. */
export interface Anchor {
  readonly x: 0 | 0.5 | 1;
  readonly y: 0 | 0.5 | 1;
}

/** The cells of the old level that a level of a new size covers. */
export function anchoredArea(old: Pick<Area, 'columns' | 'rows'>, columns: number, rows: number, anchor: Anchor): Area {
  const [column, row] = [Math.trunc((old.columns - columns) * anchor.x), Math.trunc((old.rows - rows) * anchor.y)];
  return { column, row, columns, rows };
}

/** The level with new edges. Its origin moves and nothing else does, so things and art stay where they are. */
export function resized(sheet: Sheet, area: Area): LevelDocument {
  if (![area.columns, area.rows].every((side) => Number.isInteger(side) && side >= 1)) {
    throw new SurefootError(`A level cannot be ${area.columns} × ${area.rows} cells. Give whole numbers from 1.`);
  }
  if (area.columns * area.rows > limits.cells) {
    throw new SurefootError(
      `${area.columns} × ${area.rows} is too large. A level holds ${limits.cells} cells at most.`,
    );
  }
  // An imported map's own box gives way to the new edges.
  const { bounds: _old, ...level } = toDocument(sheet);
  const { x, y, columns, rows, cells } = regridded(sheet.layers[0].grid, area);
  const reach = Math.max(-x, -y, x + columns * level.tileSize, y + rows * level.tileSize);
  if (reach > limits.coordinate) {
    throw new SurefootError(`That would reach ${reach} px from 0, 0. The limit is ${limits.coordinate} px.`);
  }
  const decor = sheet.layers
    .filter(({ kind, name }) => kind === 'decor' && level.decor?.[name])
    .map(({ name, grid }): [string, string[]] => [name, decorRows(regridded(grid, area))]);
  return { ...level, origin: { x, y }, columns, rows, cells, ...(level.decor && { decor: Object.fromEntries(decor) }) };
}
