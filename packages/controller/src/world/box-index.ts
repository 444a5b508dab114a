/** Buckets are 128 px square. */
const SHIFT = 7;
/** A box over more buckets than this goes in one list that every search reads. */
const MOST_BUCKETS = 1024;
/** Pixels by which `cover` lets an item move on. */
const ROOM = 64;

interface Entry<T> {
  readonly item: T;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  seen: number;
}

/** Far-apart buckets may share a key, which costs a comparison and nothing else. */
const keyOf = (column: number, row: number): number => (column & 0x7fff) | ((row & 0x7fff) << 15);

const bucketsIn = (left: number, top: number, right: number, bottom: number): number =>
  ((right >> SHIFT) - (left >> SHIFT) + 1) * ((bottom >> SHIFT) - (top >> SHIFT) + 1);

/** Finds the items whose whole-pixel boxes meet a box, at a cost that does not grow with those far away. */
export class BoxIndex<T> {
  /** The result of the last `search`, valid up to the count that it returned. In no set order. */
  readonly found: T[] = [];
  readonly #entries = new Map<T, Entry<T>>();
  readonly #buckets = new Map<number, Entry<T>[]>();
  #searches = 0;

  #keys({ left, top, right, bottom }: Entry<T>): number[] {
    if (bucketsIn(left, top, right, bottom) > MOST_BUCKETS) return [-1];
    const keys: number[] = [];
    for (let row = top >> SHIFT; row <= bottom >> SHIFT; row++) {
      for (let column = left >> SHIFT; column <= right >> SHIFT; column++) keys.push(keyOf(column, row));
    }
    return keys;
  }

  /**
   * Files an item under a box that holds this one. One that has moved out of its old box gets room to move on, so
   * that it is not filed anew on every tick. False if its old box still does.
   */
  cover(item: T, left: number, top: number, right: number, bottom: number): boolean {
    const old = this.#entries.get(item);
    if (old && left >= old.left && top >= old.top && right <= old.right && bottom <= old.bottom) return false;
    const room = old ? ROOM : 0;
    this.set(item, left - room, top - room, right + room, bottom + room);
    return true;
  }

  set(item: T, left: number, top: number, right: number, bottom: number): void {
    this.delete(item);
    const entry = { item, left: left | 0, top: top | 0, right: right | 0, bottom: bottom | 0, seen: 0 };
    this.#entries.set(item, entry);
    for (const key of this.#keys(entry)) {
      const bucket = this.#buckets.get(key);
      if (bucket) bucket.push(entry);
      else this.#buckets.set(key, [entry]);
    }
  }

  delete(item: T): void {
    const entry = this.#entries.get(item);
    if (!entry) return;
    this.#entries.delete(item);
    for (const key of this.#keys(entry)) {
      const bucket = this.#buckets.get(key)!;
      bucket[bucket.indexOf(entry)] = bucket.at(-1)!;
      bucket.pop();
      if (!bucket.length) this.#buckets.delete(key);
    }
  }

  search(left: number, top: number, right: number, bottom: number): number {
    if (this.#entries.size === 0) return 0;
    this.#searches++;
    if (bucketsIn(left, top, right, bottom) > MOST_BUCKETS) {
      return this.#scan([...this.#entries.values()], 0, left, top, right, bottom);
    }
    let count = this.#scan(this.#buckets.get(-1), 0, left, top, right, bottom);
    for (let row = top >> SHIFT; row <= bottom >> SHIFT; row++) {
      for (let column = left >> SHIFT; column <= right >> SHIFT; column++) {
        count = this.#scan(this.#buckets.get(keyOf(column, row)), count, left, top, right, bottom);
      }
    }
    return count;
  }

  #scan(
    bucket: Entry<T>[] | undefined,
    count: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): number {
    if (bucket === undefined) return count;
    for (let i = 0; i < bucket.length; i++) {
      const entry = bucket[i]!;
      if (entry.seen === this.#searches) continue;
      entry.seen = this.#searches;
      if (entry.left <= right && entry.right >= left && entry.top <= bottom && entry.bottom >= top) {
        this.found[count++] = entry.item;
      }
    }
    return count;
  }
}
