import { createWorld, type FormerReading, type Level, type Rect } from '@surefoot/controller';

const hashOf = (level: Level): string => (createWorld(level).snapshot() as { level?: string }).level as string;

/** For each of `before`, the number from 1 of its twin in `now`, or 0. */
function twins<Item>(before: readonly Item[], now: readonly Item[], keyOf: (item: Item) => string): number[] {
  const numbers = new Map<string, number[]>();
  for (let index = now.length; index > 0; index--) {
    const key = keyOf(now[index - 1] as Item);
    if (!numbers.get(key)?.push(index)) numbers.set(key, [index]);
  }
  return before.map((item) => numbers.get(keyOf(item))?.pop() ?? 0);
}

function boxKey({ x, y, width, height, type }: Rect & { readonly type?: string }): string {
  return `${x} ${y} ${width} ${height} ${type}`;
}

function boxesOf({ platforms = [], zones = [] }: Level): Rect[] {
  return [...platforms, ...zones.map((zone) => ({ ...zone, type: 'zone' }))];
}

/** What turns a snapshot of `before` into one of `now`, which are two readings of one map. */
export function formerReading(before: Level, now: Level): FormerReading | undefined {
  const hashes = [hashOf(before), hashOf(now)] as const;
  if (hashes[0] === hashes[1]) return undefined;
  const shapes = twins(before.shapes, now.shapes, (shape) => JSON.stringify(shape));
  return {
    hashes,
    origin: before.origin,
    columns: before.columns,
    shapes: before.shapes.map((shape, index) => shapes[index] || shape),
    boxes: twins(boxesOf(before), boxesOf(now), boxKey),
    entities: twins(before.entities ?? [], now.entities ?? [], boxKey),
  };
}
