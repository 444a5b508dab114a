/**
 * An immutable map from whole numbers to values: a binary trie. Two versions share all that did not change between
 * them, so saving one is free, and comparing or hashing them costs only what changed.
 */
export type Table<T> = Node<T> | undefined;

/** One entry if `size` is 1. Else the entries split by one bit of their keys. */
interface Node<T> {
  readonly size: number;
  readonly key: number;
  readonly value: T | undefined;
  readonly zero: Table<T>;
  readonly one: Table<T>;
  hash: number | undefined;
}

export const sizeOf = (table: Table<unknown>): number => table?.size ?? 0;

function node<T>(size: number, key: number, value: T | undefined, zero?: Table<T>, one?: Table<T>): Node<T> {
  return { size, key, value, zero, one, hash: undefined };
}

/** The entries whose keys have `side`, 0 or `bit`, at that bit. */
function half<T>(table: Table<T>, bit: number, side: number): Table<T> {
  if (table?.size === 1) return (table.key & bit) === side ? table : undefined;
  return side ? table?.one : table?.zero;
}

/** A table with one key set, or taken out if `value` is undefined. */
export function put<T>(table: Table<T>, key: number, value: T | undefined, bit = 1): Table<T> {
  if (!table || table.key === key) return value === undefined ? undefined : node(1, key, value);
  let zero = half(table, bit, 0);
  let one = half(table, bit, bit);
  if (key & bit) one = put(one, key, value, bit * 2);
  else zero = put(zero, key, value, bit * 2);
  const size = sizeOf(zero) + sizeOf(one);
  return size > 1 ? node<T>(size, -1, undefined, zero, one) : (zero ?? one);
}

export function get<T>(table: Table<T>, key: number): T | undefined {
  for (let bit = 1; table && table.size > 1; bit *= 2) table = key & bit ? table.one : table.zero;
  return table?.key === key ? table.value : undefined;
}

/** Visits each key whose value differs between two tables, with the value that it has in `to`. */
export function diff<T>(from: Table<T>, to: Table<T>, visit: (key: number, value?: T) => void, bit = 1): void {
  if (from === to) return;
  if (sizeOf(from) > 1 || sizeOf(to) > 1) {
    diff(half(from, bit, 0), half(to, bit, 0), visit, bit * 2);
    diff(half(from, bit, bit), half(to, bit, bit), visit, bit * 2);
    return;
  }
  if (from && from.key !== to?.key) visit(from.key);
  if (to && (from?.key !== to.key || from.value !== to.value)) visit(to.key, to.value);
}

/** In the order of their keys. */
export function entriesOf<T>(table: Table<T>): [key: number, value: T][] {
  const entries: [number, T][] = [];
  diff(undefined, table, (key, value) => entries.push([key, value as T]));
  return entries.sort((a, b) => a[0] - b[0]);
}

export function tableOf<T>(entries: readonly (readonly [key: number, value: T | undefined])[]): Table<T> {
  return entries.reduce<Table<T>>((table, [key, value]) => put(table, key, value), undefined);
}

/** The sum of the entries' hashes. Each is worked out once, so always give one table the same `hashOf`. */
export function hashTable<T>(table: Table<T>, hashOf: (key: number, value: T) => number): number {
  if (!table) return 0;
  const { size, key, value, zero, one } = table;
  return (table.hash ??= size === 1 ? hashOf(key, value as T) : (hashTable(zero, hashOf) + hashTable(one, hashOf)) | 0);
}
