import { readDocument, type Unreadable } from './format.js';
import { mergeSaves, type Save, saveFormat } from './save.js';
import { type StorageSource, Stored } from './stored.js';

/** The files, by the numbers that the player sees. */
export const slots = [1, 2, 3] as const;
export type Slot = (typeof slots)[number];

/** The three save files. Copying and importing only ever add, so `erase` is the one way to lose progress. */
export class SaveFiles {
  private readonly files: Readonly<Record<Slot, Stored<Save>>>;

  constructor(storage: StorageSource) {
    const file = (slot: Slot): Stored<Save> => new Stored(storage, `surefoot.save.${slot}`, saveFormat);
    this.files = { 1: file(1), 2: file(2), 3: file(3) };
  }

  at(slot: Slot): Stored<Save> {
    return this.files[slot];
  }

  get emptySlots(): Slot[] {
    return slots.filter((slot) => this.at(slot).read().status === 'empty');
  }

  /** Copies a file to the first empty slot, and returns that slot, or undefined if there is none. */
  copy(from: Slot): Slot | undefined {
    const [to] = this.emptySlots;
    const original = this.at(from).value;
    if (to) this.at(to).update((save) => mergeSaves(save, original));
    return to;
  }

  /** Reads an exported file into a slot. If it cannot be read, nothing changes and the result says why. */
  import(to: Slot, text: string): Unreadable | undefined {
    const reading = readDocument(saveFormat, text);
    if (reading.status !== 'ok') return reading;
    this.at(to).update((save) => mergeSaves(save, reading.value));
    return undefined;
  }
}
