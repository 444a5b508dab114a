/** A copy with twice the room. */
export function doubled(array: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(array.length * 2);
  larger.set(array);
  return larger;
}

/** A binary heap of whole numbers, lowest cost first, in typed arrays. */
export class Queue {
  size = 0;
  private items = new Int32Array(1024);
  private costs = new Int32Array(1024);

  push(item: number, cost: number): void {
    if (this.size === this.items.length) {
      this.items = doubled(this.items);
      this.costs = doubled(this.costs);
    }
    const { items, costs } = this;
    let at = this.size++;
    for (let up = (at - 1) >> 1; at > 0 && costs[up]! > cost; at = up, up = (at - 1) >> 1) {
      items[at] = items[up]!;
      costs[at] = costs[up]!;
    }
    items[at] = item;
    costs[at] = cost;
  }

  /** The cost of the item that `pop` gives next. */
  get lowest(): number {
    return this.costs[0]!;
  }

  pop(): number {
    const first = this.items[0]!;
    this.size--;
    this.sink(0, this.items[this.size]!, this.costs[this.size]!);
    return first;
  }

  /** Gives every item a new cost. */
  reprice(costOf: (item: number) => number): void {
    for (let at = this.size - 1; at >= 0; at--) this.sink(at, this.items[at]!, costOf(this.items[at]!));
  }

  private sink(from: number, item: number, cost: number): void {
    const { items, costs, size } = this;
    let at = from;
    for (let down = 2 * at + 1; down < size; at = down, down = 2 * at + 1) {
      if (down + 1 < size && costs[down + 1]! < costs[down]!) down++;
      if (costs[down]! >= cost) break;
      items[at] = items[down]!;
      costs[at] = costs[down]!;
    }
    items[at] = item;
    costs[at] = cost;
  }
}
