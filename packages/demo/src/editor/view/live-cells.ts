import { type Shape, tileShape } from '@surefoot/controller';
import { LevelCells } from '../../render/level-cells.js';
import { valueAt } from '../model/grid.js';
import { decorCharacter } from '../model/sheet.js';
import type { Workbench } from '../tools/workbench.js';

/** The cells as the game's terrain painter wants them, read from the visible layers as they are now. */
export class LiveCells extends LevelCells {
  constructor(private readonly bench: Workbench) {
    const { decor: _decor, ...outline } = bench.level.outline;
    const solid = tileShape('solid', outline.tileSize);
    const shapeAt = (column: number, row: number): Shape | null =>
      (bench.choices.hiddenLayers.has(0) ? null : bench.level.shapeAt(column, row)) ??
      (characterAt(bench, 2, column, row) === '#' ? solid : null);
    super({ ...outline, cells: [] }, { shapeAt });
  }

  override backgroundAt(column: number, row: number): string {
    return characterAt(this.bench, 1, column, row);
  }
}

function characterAt({ level, choices }: Workbench, layer: 1 | 2, column: number, row: number): string {
  return choices.hiddenLayers.has(layer) ? '.' : decorCharacter(valueAt(level.layers[layer].grid, column, row));
}
