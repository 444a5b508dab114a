import type { CharacterContext } from '@surefoot/controller';
import type { Puzzle } from './puzzle.js';
import type { Missed, Reach } from './report.js';
import { gap } from './targets.js';
import type { Tree } from './tree.js';

const MOST_CELLS_ACROSS = 2048;

/** Where a search has been, and how near it came to each target. */
export class Survey {
  readonly reach: Reach;
  private readonly nearest: Missed['closest'][];

  constructor(private readonly puzzle: Puzzle) {
    const { x, y, width, height } = puzzle.bounds;
    const cellSize = Math.ceil(Math.max(puzzle.unit / 4, Math.sqrt(width * height) / MOST_CELLS_ACROSS));
    const [columns, rows] = [Math.ceil(width / cellSize), Math.ceil(height / cellSize)];
    this.reach = { x, y, cellSize, columns, rows, cells: new Uint8Array(columns * rows) };
    this.nearest = puzzle.targets.map(() => ({ position: puzzle.level.spawn, distance: Infinity }));
  }

  /** Marks the squares whose middles the body covers. */
  mark(body: CharacterContext): void {
    const { x, y, cellSize, columns, rows, cells } = this.reach;
    const left = Math.max(0, Math.round((body.x - x) / cellSize));
    const right = Math.min(columns, Math.round((body.x + body.width - x) / cellSize));
    const top = Math.max(0, Math.round((body.y - y) / cellSize));
    const bottom = Math.min(rows, Math.round((body.y + body.height - y) / cellSize));
    if (left >= right || top >= bottom) return;
    const first = top * columns;
    const last = (bottom - 1) * columns;
    // Nearly every tick is spent where the body has been, and its corners tell.
    if (cells[first + left]! & cells[first + right - 1]! & cells[last + left]! & cells[last + right - 1]!) return;
    for (let start = first; start <= last; start += columns) cells.fill(1, start + left, start + right);
  }

  approach(target: number, body: Pick<CharacterContext, 'x' | 'y' | 'width' | 'height'>): void {
    const distance = gap(body, this.puzzle.targets[target]!);
    if (distance >= this.nearest[target]!.distance) return;
    this.nearest[target] = { position: { x: body.x + body.width / 2, y: body.y + body.height }, distance };
  }

  /** Every tick spent near a target has been measured. For one that is far from them all, the kept states serve. */
  closest(target: number, tree: Tree): Missed['closest'] {
    if (this.nearest[target]!.distance > this.puzzle.unit) {
      const { width, height } = this.puzzle.tuning;
      const body = { x: 0, y: 0, width, height };
      for (let node = 0; node < tree.size; node++) {
        body.x = tree.x[node]! - (width >> 1);
        body.y = tree.y[node]! - (height >> 1);
        this.approach(target, body);
      }
    }
    return this.nearest[target]!;
  }
}
