import type { Point, Rect } from '@surefoot/controller';
import { HashSet, mix } from '../../navigation/graph/hash.js';
import { Vicinity } from '../../navigation/graph/vicinity.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import type { Missed, Reach } from '../puzzle/report.js';
import { gap } from '../puzzle/targets.js';

const MOST_CELLS_ACROSS = 2048;

/** Where the body has been, and how near it came to each target. */
export class Survey {
  readonly reach: Reach;
  private readonly nearest: Missed['closest'][];
  private readonly nearTargets: Vicinity;
  /** The body each time that it came somewhere new, or stopped somewhere new. */
  private readonly firsts: Rect[] = [];
  private readonly rests = new HashSet();
  private lastX = 0;
  private lastY = 0;

  constructor(private readonly puzzle: Puzzle) {
    const { bounds, unit, targets, tuning, start } = puzzle;
    const { x, y, width, height } = bounds;
    const cellSize = Math.ceil(Math.max(unit / 4, Math.sqrt(width * height) / MOST_CELLS_ACROSS));
    const [columns, rows] = [Math.ceil(width / cellSize), Math.ceil(height / cellSize)];
    this.reach = { x, y, cellSize, columns, rows, cells: new Uint8Array(columns * rows) };
    this.nearest = targets.map(() => ({ position: start, distance: Infinity }));
    this.nearTargets = new Vicinity(bounds, unit, targets, unit + Math.max(tuning.width, tuning.height));
  }

  /** Takes note of one tick, and returns the targets that are near. */
  observe(body: Rect, alive: boolean): readonly number[] {
    if (alive) this.mark(body);
    if (alive && body.x === this.lastX && body.y === this.lastY) this.noteRest(body);
    this.lastX = body.x;
    this.lastY = body.y;
    const nearby = this.nearTargets.at(body.x, body.y);
    for (let i = 0; i < nearby.length; i++) this.approach(nearby[i]!, body);
    return nearby;
  }

  private noteRest(body: Rect): void {
    if (this.rests.add(mix(mix(0, body.x), body.y))) this.firsts.push({ ...body });
  }

  /** Marks the squares whose middles the body covers. */
  private mark(body: Rect): void {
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
    this.firsts.push({ ...body });
  }

  private approach(target: number, body: Rect): void {
    const nearest = this.nearest[target]!;
    if (nearest.distance === 0) return;
    const distance = gap(body, this.puzzle.targets[target]!);
    // Of equal places the lowest, which is where one stands.
    if (distance > nearest.distance || (distance === nearest.distance && body.y + body.height <= nearest.position.y))
      return;
    const position: Point = { x: body.x + body.width / 2, y: body.y + body.height };
    this.nearest[target] = { position, distance };
  }

  /** Exact for a target that the body came near, and else to within a square of `reach`. */
  closest(target: number): Missed['closest'] {
    if (this.nearest[target]!.distance > this.puzzle.unit) for (const body of this.firsts) this.approach(target, body);
    return this.nearest[target]!;
  }
}
