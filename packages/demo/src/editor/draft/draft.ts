import { writeLevelJson } from '@surefoot/levels';
import type { Trouble } from '../../saves/stored.js';
import type { EditedLevel } from '../model/edited-level.js';
import { eachIn, valueAt } from '../model/grid.js';
import type { Layer, Outline } from '../model/sheet.js';
import {
  beganAs,
  blockAt,
  blockSide,
  type DraftStorage,
  draftFormat,
  draftKey,
  fingerprintOf,
  type Head,
  removeDraft,
} from './format.js';

/** Unless it is `kept`, the latest changes are in memory only. `taken`: another tab changed or deleted the draft. */
export type DraftStatus = 'kept' | 'taken' | Trouble;

/** Keeps a level in storage as it is edited. A step costs what it touched, whatever the size of the level. */
export class Draft {
  status: DraftStatus = 'kept';
  /** Undefined until something has been stored. */
  id: string | undefined;
  /** The head as this tab left it. If storage has another, a second tab has been at the draft. */
  private head: string | null = null;
  private edits = 0;
  /** The name that the level had when it was first opened. */
  private readonly from: string;
  /** The fingerprint that the level had then. */
  readonly fingerprint: string;
  private stored: Outline;
  private layersAreNew = false;
  private readonly blocks = new Map<string, { layer: Layer; column: number; row: number }>();

  /**
   * @param storage Undefined where the browser allows none.
   * @param resumed The stored draft that the level was just read from.
   */
  constructor(
    private readonly storage: DraftStorage | undefined,
    private readonly level: EditedLevel,
    resumed?: { readonly id: string; readonly head: Head },
  ) {
    this.stored = level.outline;
    this.from = resumed?.head.from ?? level.outline.name;
    this.fingerprint =
      (storage && resumed && beganAs(storage, resumed)) ?? fingerprintOf(writeLevelJson(level.toDocument()));
    if (resumed) {
      this.id = resumed.id;
      this.edits = resumed.head.edits;
      this.head = storage?.getItem(draftKey(resumed.id)) ?? null;
    } else this.save();
    level.watch({
      cell: (layer, column, row) => this.touch(layer, column - (column % blockSide), row - (row % blockSide)),
      sheet: () => void (this.layersAreNew = true),
      settled: () => {
        this.edits++;
        this.save();
      },
    });
  }

  /** Whether the level has changed since it was first opened. */
  get edited(): boolean {
    return this.edits > 0;
  }

  private get isOwn(): boolean {
    return this.id !== undefined && this.storage?.getItem(draftKey(this.id)) === this.head;
  }

  /** Call it when another tab has written to the storage. */
  verify(): void {
    if (this.status === 'kept' && this.edited && !this.isOwn) this.status = 'taken';
  }

  /** Stores what is not stored yet. If that fails, storage keeps the last state that fitted. */
  save(): void {
    const { storage, id } = this;
    if (!storage) return void (this.status = 'blocked');
    try {
      const own = id !== undefined && this.isOwn;
      if (own && !this.layersAreNew) this.write(storage, id, this.changes(id));
      else {
        const fresh = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join('');
        this.write(storage, fresh, [[draftKey(fresh, 'level'), writeLevelJson(this.level.toDocument())]]);
        if (own) removeDraft(storage, id);
      }
      this.status = 'kept';
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      this.status = error.name === 'QuotaExceededError' ? 'full' : 'blocked';
    }
  }

  /** For when another level takes this one's place. A draft with no work in it is not worth its room. */
  leave(): void {
    const { storage, id } = this;
    if (storage && id && !this.edited && this.isOwn) removeDraft(storage, id);
  }

  private touch(layer: Layer, column: number, row: number): void {
    this.blocks.set(`${this.level.layers.indexOf(layer)}/${column}/${row}`, { layer, column, row });
  }

  private changes(id: string): [string, string][] {
    const [before, now] = [new Map(Object.entries(this.stored)), new Map(Object.entries(this.level.outline))];
    const fields = [...new Set([...before.keys(), ...now.keys()])].filter((name) => before.get(name) !== now.get(name));
    const entries = fields.map((name): [string, string] => [
      draftKey(id, 'field', name),
      JSON.stringify(now.get(name) ?? null),
    ]);
    for (const [place, { layer, column, row }] of this.blocks) {
      const values: number[] = [];
      eachIn(blockAt(layer.grid, column, row), (x, y) => values.push(valueAt(layer.grid, x, y)));
      entries.push([draftKey(id, 'cells', place), JSON.stringify(values)]);
    }
    return entries;
  }

  /** All of the entries and a new head, or none of them. */
  private write(storage: DraftStorage, id: string, entries: readonly [string, string][]): void {
    const { outline } = this.level;
    const head = JSON.stringify({
      ...draftFormat,
      name: outline.name,
      from: this.from,
      fingerprint: this.fingerprint,
      time: Date.now(),
      edits: this.edits,
    } satisfies Head);
    const replaced: [string, string | null][] = [];
    try {
      for (const [key, value] of [...entries, [draftKey(id), head] as const]) {
        const old = storage.getItem(key);
        storage.setItem(key, value);
        replaced.push([key, old]);
      }
    } catch (error) {
      for (const [key, old] of replaced.reverse()) {
        if (old === null) storage.removeItem(key);
        else storage.setItem(key, old);
      }
      throw error;
    }
    this.id = id;
    this.head = head;
    this.stored = outline;
    this.layersAreNew = false;
    this.blocks.clear();
  }
}
