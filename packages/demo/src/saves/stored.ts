import { type Format, type Reading, readDocument, writeDocument } from './format.js';

/** Gives the browser's storage. Even asking for it throws where it is blocked. */
export type StorageSource = () => Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;

/** Why changes are not reaching the disk. */
export type Trouble = 'full' | 'blocked';

/** What is under a key. */
export type Contents<T> = Reading<T> | { readonly status: 'empty' };

/**
 * One document in the browser's storage. A change is a function, applied to what is stored at that moment, so two
 * tabs add to each other's work. Changes that cannot be written wait in memory, and are tried again with the next.
 */
export class Stored<T> {
  /** Set while the latest write has failed. */
  trouble: Trouble | undefined;
  private unwritten: ((value: T) => T)[] = [];

  constructor(
    private readonly storage: StorageSource,
    readonly key: string,
    private readonly format: Format<T>,
  ) {}

  read(): Contents<T> {
    const stored = this.readStored();
    if (stored.status === 'damaged' || stored.status === 'newer' || this.unwritten.length === 0) return stored;
    return { status: 'ok', value: this.withChanges(stored) };
  }

  /** The document with this tab's changes. They start from an empty one if nothing readable is stored. */
  get value(): T {
    return this.withChanges(this.readStored());
  }

  /** The document as text, to take elsewhere. One that cannot be read comes exactly as it is stored. */
  get text(): string {
    const contents = this.read();
    return 'text' in contents ? contents.text : writeDocument(this.format, this.value);
  }

  /** Returns whether the change was written. A damaged or newer document is never written over. */
  update(change: (value: T) => T): boolean {
    this.unwritten.push(change);
    try {
      const stored = this.parse(this.storage().getItem(this.key));
      if (stored.status === 'damaged' || stored.status === 'newer') return false;
      this.storage().setItem(this.key, writeDocument(this.format, this.withChanges(stored)));
    } catch (error) {
      this.trouble = error instanceof Error && /quota/i.test(error.name) ? 'full' : 'blocked';
      return false;
    }
    this.unwritten = [];
    this.trouble = undefined;
    return true;
  }

  /** Like `update`, but a document that is gone stays gone. */
  amend(change: (value: T) => T): boolean {
    return this.read().status !== 'empty' && this.update(change);
  }

  /** Forgets the changes that are waiting to be written. */
  dropUnwritten(): void {
    this.unwritten = [];
  }

  /** Removes the document, readable or not. */
  erase(): void {
    this.dropUnwritten();
    try {
      this.storage().removeItem(this.key);
      this.trouble = undefined;
    } catch {
      this.trouble = 'blocked';
    }
  }

  private readStored(): Contents<T> {
    try {
      return this.parse(this.storage().getItem(this.key));
    } catch {
      this.trouble = 'blocked';
      return { status: 'empty' };
    }
  }

  private parse(text: string | null): Contents<T> {
    return text === null ? { status: 'empty' } : readDocument(this.format, text);
  }

  private withChanges(stored: Contents<T>): T {
    const start = stored.status === 'ok' ? stored.value : this.format.empty;
    return this.unwritten.reduce((value, change) => change(value), start);
  }
}
