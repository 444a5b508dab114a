import type { Point } from '@surefoot/controller';
import { middleOf } from '../../render/view.js';
import { areaBetween, boxOfArea, cellAt } from '../model/grid.js';
import type { Press } from '../tools/gesture.js';
import type { Hand } from '../tools/hand.js';
import type { Workbench } from '../tools/workbench.js';
import type { Viewport } from './viewport.js';

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** A cursor that the keyboard moves from cell to cell, and presses as a mouse would. */
export class KeyCursor {
  /** The middle of its cell, while it shows. */
  at: Point | undefined;

  constructor(
    private readonly bench: Workbench,
    private readonly hand: Hand,
    private readonly viewport: Viewport,
    private readonly onMove: () => void,
  ) {}

  /** The first press only shows it: where the mouse is, or else in the middle of the view. */
  press(shift: boolean): void {
    if (this.at) return this.hand.press(this.pressAt(this.at, shift));
    this.at = this.bench.pointer ?? middleOf(this.viewport.box);
    this.move({ x: 0, y: 0 });
  }

  release(): void {
    if (this.at && this.hand.busy) this.hand.release();
    this.onMove();
  }

  /** Moves it by whole cells, and the view after it. */
  move(by: Point): void {
    if (!this.at) return;
    const { grid } = this.bench.layer;
    const from = cellAt(grid, this.at);
    const cell = {
      column: clamp(from.column + by.x, 0, grid.columns - 1),
      row: clamp(from.row + by.y, 0, grid.rows - 1),
    };
    const at = middleOf(boxOfArea(grid, areaBetween(cell, cell)));
    this.at = at;
    const { box } = this.viewport;
    const middle = middleOf(box);
    const [across, down] = [0.4 * box.width, 0.4 * box.height];
    this.viewport.centreOn({
      x: clamp(middle.x, at.x - across, at.x + across),
      y: clamp(middle.y, at.y - down, at.y + down),
    });
    this.hand.move(this.pressAt(at, false));
    this.onMove();
  }

  hide(): void {
    if (!this.at) return;
    this.release();
    this.at = undefined;
    this.onMove();
  }

  private pressAt(at: Point, shift: boolean): Press {
    return { ...at, shift, reach: this.bench.layer.grid.cellWidth / 2 };
  }
}
