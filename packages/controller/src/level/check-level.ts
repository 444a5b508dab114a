import { checkBoolean, checkInteger, checkList, checkObject, checkPoint, refuse } from '../checks/check.js';
import { limits } from '../limits.js';
import { checkShape } from './check-parts.js';
import type { Level } from './level.js';

/** Checks a level's grid. Its platforms, zones and entities are checked by whatever makes them. */
export function checkLevel(field: string, value: unknown): Level {
  const level = checkObject(field, value);
  const size = checkInteger(`${field}.tileSize`, level.tileSize, limits.minTileSize, limits.maxTileSize);
  const origin = checkPoint(`${field}.origin`, level.origin);
  const [columns, rows] = (['x', 'y'] as const).map((axis, i) => {
    const key = i ? 'rows' : 'columns';
    checkInteger(`${field}.origin.${axis}`, origin[axis], -limits.coordinate, limits.coordinate);
    return checkInteger(`${field}.${key}`, level[key], 1, Math.floor((limits.coordinate - origin[axis]) / size));
  });
  const count = checkInteger(`${field}.columns × rows`, columns! * rows!, 1, limits.cells);
  const shapes = checkList(`${field}.shapes`, level.shapes);
  checkInteger(`${field}.shapes.length`, shapes.length, 0, limits.shapes);
  shapes.forEach((shape, i) => checkShape(`${field}.shapes[${i}]`, shape, size));
  const cells = checkList(`${field}.cells`, level.cells);
  if (cells.length !== count) refuse(`${field}.cells`, cells, `a list of ${count}, one for each cell`);
  for (let i = 0; i < count; i++) {
    const cell = cells[i] as number;
    if ((cell & 0xffff) !== cell || cell > shapes.length) checkInteger(`${field}.cells[${i}]`, cell, 0, shapes.length);
  }
  checkPoint(`${field}.spawn`, level.spawn);
  checkBoolean(`${field}.openSides`, level.openSides ?? false);
  for (const key of ['platforms', 'zones', 'entities']) checkList(`${field}.${key}`, level[key] ?? []);
  return value as Level;
}

/** The fields of a level that the simulation reads, without its name, art or anything else that was added. */
export function simulated(level: Level): Omit<Level, 'name'> {
  const { tileSize, columns, rows, origin, shapes, cells, spawn } = level;
  const { platforms = [], zones = [], entities = [], openSides = false } = level;
  return { tileSize, columns, rows, origin, shapes, cells, spawn, platforms, zones, entities, openSides };
}
