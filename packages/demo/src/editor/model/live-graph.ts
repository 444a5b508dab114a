import { type LevelDocument, roomMapOf } from '@surefoot/levels';
import type { Check, Checked } from '../../solve/check.js';
import { type Way, waysOf } from '../../solve/ways.js';
import type { EditedLevel } from './edited-level.js';

/** The level is left alone for at least this long before a search begins, in milliseconds. */
export const restTime = 250;

/** What a live graph needs of the editor. */
export interface GraphHost {
  search(level: LevelDocument): Check;
  /** Whether a stroke or a drag is going on. */
  isBusy(): boolean;
  onChange(): void;
}

/** The jump graph of a level that is being edited. A change ends the search, and the next one waits for a rest. */
export class LiveGraph {
  /** The latest answer. It is kept while `isStale`, so that the picture does not blink. */
  found: { readonly level: LevelDocument; readonly checked: Checked; readonly ways: readonly Way[] } | undefined;
  /** Why the latest search failed. */
  problem: string | undefined;
  isStale = true;
  private isOn = false;
  private hasChanged = false;
  private running: Check | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly level: EditedLevel,
    private readonly host: GraphHost,
  ) {
    const outdate = (): void => this.outdate();
    level.watch({ cell: ({ kind }) => kind === 'collision' && outdate(), outline: outdate, sheet: outdate });
  }

  /** While it is off, nothing is searched. */
  follow(isOn: boolean): void {
    if (isOn === this.isOn) return;
    this.isOn = isOn;
    this.stop();
    if (isOn && this.isStale) void this.search();
  }

  /** It is called for every cell of a stroke or a fill, so only the first call does any work. */
  private outdate(): void {
    this.hasChanged = this.isStale = true;
    if (!this.isOn || this.timer !== undefined) return;
    this.stop();
    this.wait();
    this.host.onChange();
  }

  private wait(): void {
    this.hasChanged = false;
    this.timer = setTimeout(() => (this.hasChanged || this.host.isBusy() ? this.wait() : this.search()), restTime);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.running?.cancel();
    this.timer = this.running = undefined;
  }

  private async search(): Promise<void> {
    this.stop();
    const level = this.level.toDocument();
    this.running = this.host.search(level);
    try {
      const checked = await this.running.result;
      if (!checked) return;
      [this.found, this.problem] = [{ level, checked, ways: waysOf(roomMapOf({ level }), checked) }, undefined];
    } catch (error) {
      [this.found, this.problem] = [undefined, (error as Error).message];
    }
    this.isStale = false;
    this.host.onChange();
  }
}
