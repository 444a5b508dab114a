import { tileShape } from '@surefoot/controller';
import type { LevelDocument } from '@surefoot/levels';

/** A floor, a spawn and a goal: the least that can be played and finished. */
export function blankLevel(columns = 48, rows = 17): LevelDocument {
  const tileSize = 16;
  const floor = rows - 3;
  return {
    name: 'My level',
    tileSize,
    columns,
    rows,
    origin: { x: 0, y: 0 },
    shapes: [tileShape('solid', tileSize)],
    cells: Array.from({ length: columns * rows }, (_, index) => Number(index >= floor * columns)),
    spawn: { x: 3.5 * tileSize, y: floor * tileSize },
    entities: [
      { type: 'goal', x: (columns - 4) * tileSize, y: (floor - 1) * tileSize, width: tileSize, height: tileSize },
    ],
    settings: { properties: { theme: 'meadow' } },
  };
}
