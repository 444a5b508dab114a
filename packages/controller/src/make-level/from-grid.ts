import { checkInteger, checkKeys, checkList, checkPoint, refuse } from '../checks/check.js';
import type { Point } from '../geometry.js';
import { limits } from '../limits.js';
import { checkTileSize, type ShapeName, tileShape } from '../shapes/standard.js';
import type { Level, Shape } from '../level/level.js';

/** How `levelFromGrid` reads its numbers. */
export interface GridLevelOptions {
  /** Where the middle of the player's feet starts, in pixels. */
  readonly spawn: Point;
  /** Default 16. */
  readonly tileSize?: number;
  readonly name?: string;
  readonly origin?: Point;
  /** What each number means; null is empty. Of the numbers that it leaves out, those above 0 are solid. */
  readonly legend?: Readonly<Record<number, ShapeName | Shape | null>>;
}

/** Makes a level of a plain array of rows, top first. Short rows end in empty cells. */
export function levelFromGrid(grid: readonly (readonly number[])[], options: GridLevelOptions): Level {
  checkKeys('options', options, ['spawn', 'tileSize', 'name', 'origin', 'legend']);
  const tileSize = checkTileSize('options.tileSize', options.tileSize ?? 16);
  const spawn = checkPoint('options.spawn', options.spawn);
  const origin = checkPoint('options.origin', options.origin ?? { x: 0, y: 0 });
  const rows = checkList('grid', grid).length;
  const columns = grid.reduce((most, row, y) => Math.max(most, checkList(`grid[${y}]`, row).length), 0);
  const cells = Array<number>(checkInteger('The number of cells', columns * rows, 1, limits.cells)).fill(0);

  const shapes: Shape[] = [];
  const ids = new Map<ShapeName | Shape | null, number>([[null, 0]]);
  grid.forEach((row, y) => {
    row.forEach((value, x) => {
      if (!Number.isInteger(value)) refuse(`grid[${y}][${x}]`, value, 'a whole number');
      let meaning = options.legend?.[value];
      if (meaning === undefined) meaning = value > 0 ? 'solid' : null;
      const id =
        ids.get(meaning) ??
        shapes.push(typeof meaning === 'string' ? tileShape(meaning, tileSize) : (meaning as Shape));
      ids.set(meaning, id);
      cells[y * columns + x] = id;
    });
  });
  return { name: options.name ?? 'level', tileSize, columns, rows, origin, shapes, cells, spawn };
}
