import type { Rect, Shape } from '@surefoot/controller';
import type { LevelDocument } from '@surefoot/levels';
import { type Area, boundsOf, indexOf, valueAt } from './grid.js';
import { resized } from './resize.js';
import { type Layer, type Outline, type Sheet, toDocument, toSheet } from './sheet.js';

/** Hears of each change as it is made, by a tool, an undo or a redo alike. */
export interface Watcher {
  cell?(layer: Layer, column: number, row: number): void;
  outline?(before: Outline): void;
  /** The layers are new ones, as after a resize. */
  sheet?(): void;
  /** A step has been finished, undone or redone. */
  settled?(): void;
}

/** Holds what is not in the level now. Swapping it in undoes the change, and swapping again redoes it. */
type Change =
  { readonly layer: Layer; readonly index: number; value: number } | { outline: Outline } | { sheet: Sheet };

/** Steps that can be undone. Older ones are forgotten. */
export const undoDepth = 1000;

/** A level with its history. Changes gather into one step until `commit`. */
export class EditedLevel {
  private current: Sheet;
  private open: Change[] = [];
  private readonly done: Change[][] = [];
  private undone: Change[][] = [];
  private readonly watchers = new Set<Watcher>();

  constructor(level: LevelDocument) {
    this.current = toSheet(level);
  }

  get outline(): Outline {
    return this.current.outline;
  }

  get layers(): Sheet['layers'] {
    return this.current.layers;
  }

  get bounds(): Rect {
    return boundsOf(this.layers[0].grid);
  }

  get canUndo(): boolean {
    return this.done.length > 0;
  }

  get canRedo(): boolean {
    return this.undone.length > 0;
  }

  shapeAt(column: number, row: number): Shape | null {
    const value = valueAt(this.layers[0].grid, column, row);
    return value === 0 ? null : (this.outline.shapes[value - 1] ?? null);
  }

  /** Copies every cell, so it is for saving and playing, not for painting. */
  toDocument(): LevelDocument {
    return toDocument(this.current);
  }

  watch(watcher: Watcher): void {
    this.watchers.add(watcher);
  }

  /** Does nothing to a cell outside the layer. */
  setCell(layer: Layer, column: number, row: number, value: number): void {
    const index = indexOf(layer.grid, column, row);
    if (index >= 0 && layer.grid.cells[index] !== value) this.make({ layer, index, value });
  }

  setOutline(outline: Outline): void {
    if (outline !== this.outline) this.make({ outline });
  }

  /** Throws `SurefootError` for a size that no level can have. */
  resize(area: Area): void {
    this.make({ sheet: toSheet(resized(this.current, area)) });
  }

  /** Ends the step, if anything has changed. */
  commit(): void {
    if (this.open.length === 0) return;
    if (this.done.push(this.open) > undoDepth) this.done.shift();
    this.open = [];
    this.undone = [];
    this.settle();
  }

  /** Takes back what has changed since the last step. */
  cancel(): void {
    for (const change of this.open.splice(0).reverse()) this.swap(change);
  }

  undo(): void {
    this.commit();
    this.replay(this.done, this.undone);
  }

  redo(): void {
    this.commit();
    this.replay(this.undone, this.done);
  }

  private make(change: Change): void {
    this.open.push(change);
    this.swap(change);
  }

  private replay(from: Change[][], to: Change[][]): void {
    const step = from.pop()?.reverse();
    if (!step) return;
    for (const change of step) this.swap(change);
    to.push(step);
    this.settle();
  }

  private swap(change: Change): void {
    if ('layer' in change) {
      const { layer, index, value } = change;
      const { cells, columns } = layer.grid;
      change.value = cells[index] as number;
      cells[index] = value;
      for (const watcher of this.watchers) watcher.cell?.(layer, index % columns, Math.floor(index / columns));
    } else if ('outline' in change) {
      [change.outline, this.current.outline] = [this.current.outline, change.outline];
      for (const watcher of this.watchers) watcher.outline?.(change.outline);
    } else {
      [change.sheet, this.current] = [this.current, change.sheet];
      for (const watcher of this.watchers) watcher.sheet?.();
    }
  }

  private settle(): void {
    for (const watcher of this.watchers) watcher.settled?.();
  }
}
