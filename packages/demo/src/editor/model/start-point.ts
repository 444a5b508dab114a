import type { Point } from '@surefoot/controller';
import type { EditedLevel } from './edited-level.js';
import { areaUnder, cellAt, eachIn } from './grid.js';

/**
 * Where the feet of a body of this size go to play from a point: in that cell, or in the nearest one above it with
 * room, or else below. Undefined outside the level, and in a column with no room anywhere.
 */
export function startPoint(
  level: EditedLevel,
  point: Point,
  body: { width: number; height: number },
): Point | undefined {
  const { grid } = level.layers[0];
  const { column, row } = cellAt(grid, point);
  if (column < 0 || column >= grid.columns || row < 0 || row >= grid.rows) return undefined;
  const above = Array.from({ length: row + 1 }, (_, step) => row - step);
  const below = Array.from({ length: grid.rows - row - 1 }, (_, step) => row + 1 + step);
  return [...above, ...below]
    .map((at) => ({ x: grid.x + (column + 0.5) * grid.cellWidth, y: grid.y + (at + 1) * grid.cellHeight }))
    .find(({ x, y }) => {
      let free = true;
      eachIn(areaUnder(grid, { x: x - body.width / 2, y: y - body.height, ...body }), (across, down) => {
        free &&= !level.shapeAt(across, down)?.pixels.some((line) => /[#^]/.test(line));
      });
      return free;
    });
}
