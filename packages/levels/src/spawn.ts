import type { Level, Point, Rect } from '@surefoot/controller';

/** Whether a body would be inside solid or harmful pixels, or past a side of the level. */
function isBlocked(level: Level, { x, y, width, height }: Rect): boolean {
  const { origin, tileSize, columns, rows, cells, shapes } = level;
  const [left, right] = [Math.floor(x) - origin.x, Math.ceil(x + width) - origin.x];
  if (left < 0 || right > columns * tileSize) return true;
  const bottom = Math.min(Math.ceil(y + height) - origin.y, rows * tileSize);
  for (let top = Math.max(0, Math.floor(y) - origin.y); top < bottom; top++) {
    for (let column = Math.floor(left / tileSize); column * tileSize < right; column++) {
      const shape = shapes[(cells[Math.floor(top / tileSize) * columns + column] ?? 0) - 1];
      const pixels = shape?.pixels[top % tileSize]?.slice(
        Math.max(0, left - column * tileSize),
        right - column * tileSize,
      );
      if (pixels && /[#^]/.test(pixels)) return true;
    }
  }
  return false;
}

/** The nearest place to `feet`, within `reach`, where the default body for tiles of `scale` px fits. */
export function fitSpawn(level: Level, feet: Point, scale: number, reach: number): Point | undefined {
  const [width, height] = [Math.ceil((scale * 10) / 16), Math.ceil((scale * 14) / 16)];
  for (let distance = 0; distance <= reach; distance++) {
    for (const [across, down] of [
      [0, -1],
      [1, 0],
      [-1, 0],
      [0, 1],
      [1, -1],
      [-1, -1],
    ] as const) {
      const [x, y] = [feet.x + across * distance, feet.y + down * distance];
      if (!isBlocked(level, { x: x - width / 2, y: y - height, width, height })) return { x, y };
    }
  }
  return undefined;
}

/** Numbers the connected stretches of cells that are not plain solid, from 1. */
export function numberRegions({ cells, columns, shapes }: Level): Int32Array {
  const open = [true, ...shapes.map(({ pixels }) => pixels.some((row) => /[^#]/.test(row)))];
  const rooms = new Int32Array(cells.length);
  const queue = new Int32Array(cells.length);
  let [count, end] = [0, 0];
  const enter = (index: number) => {
    if (rooms[index] !== 0 || !open[cells[index] as number]) return;
    rooms[index] = count;
    queue[end++] = index;
  };
  for (let start = 0, next = 0; start < cells.length; start++) {
    count++;
    for (enter(start); next < end; next++) {
      const index = queue[next] as number;
      if (index % columns) enter(index - 1);
      if ((index + 1) % columns) enter(index + 1);
      if (index >= columns) enter(index - columns);
      enter(index + columns);
    }
  }
  return rooms;
}

/** Whether a body for tiles of `scale` px that stands at `feet` is in or right beside a box. */
export function isNear(box: Rect, { x, y }: Point, scale: number): boolean {
  return Math.abs(box.x + box.width / 2 - x) < box.width / 2 + scale && y > box.y && y - scale < box.y + box.height;
}

/** A place to stand: on flat, harmless ground, towards the left of the room that has most of it. */
export function findSpawn(level: Level, scale: number, avoided: readonly Rect[] = []): Point | undefined {
  const { origin, tileSize, columns, rows, cells, shapes } = level;
  const harmful = [false, ...shapes.map(({ pixels }) => pixels.some((row) => row.includes('^')))];
  // The first pixel row of each shape that is ground all the way across and has nothing above it, or -1.
  const floors = [
    -1,
    ...shapes
      .map(({ pixels }) => pixels.findIndex((row) => /[^.]/.test(row)))
      .map((top, id) => (/^[#=]+$/.test(shapes[id]?.pixels[top] ?? '') ? top : -1)),
  ];
  const rooms = numberRegions(level);
  const spots = new Map<number, number[]>();
  for (let column = 0; column < columns; column++) {
    for (let row = rows - 1; row >= 0; row--) {
      const index = row * columns + column;
      const above = index - columns;
      if ((floors[cells[index] as number] as number) < 0 || cells[above]) continue;
      if ([index - 1, index, index + 1, above - 1, above + 1].some((near) => harmful[cells[near] ?? 0])) continue;
      // The top of the level's first row is outside it, and counts as room 0.
      const room = rooms[above] ?? 0;
      if (!spots.has(room)) spots.set(room, []);
      spots.get(room)?.push(index);
    }
  }
  const keptClear = [...avoided, ...(level.zones ?? []).filter(({ hazard }) => hazard)];
  const worth = ([room, list]: [number, number[]]) => (room ? list.length : 0);
  for (const [, list] of [...spots].sort((a, b) => worth(b) - worth(a))) {
    // The very first spot is often a doorway at the level's edge.
    const inner = list.filter((index) => index % columns >= 2);
    for (const index of [...inner.slice(0, 32), ...list.slice(0, 32)]) {
      const x = origin.x + ((index % columns) + 0.5) * tileSize;
      const y = origin.y + Math.floor(index / columns) * tileSize + (floors[cells[index] as number] as number);
      const fitted = fitSpawn(level, { x, y }, scale, 0);
      if (fitted && !keptClear.some((box) => isNear(box, fitted, scale))) return fitted;
    }
  }
  return undefined;
}

export function goalsOf({ entities = [] }: Level): Rect[] {
  return entities.filter(({ type }) => type === 'goal');
}

/** Where a level with no ground to stand on starts: the middle of its top edge, or the nearest cell clear of `avoided`. */
export function topOf({ origin, columns, tileSize }: Level, avoided: readonly Rect[] = []): Point {
  const middle = { x: origin.x + (columns * tileSize) / 2, y: origin.y };
  const below = (x: number) => avoided.some((box) => isNear(box, { x, y: box.y + box.height }, tileSize));
  for (let step = 0; step < columns; step++) {
    const x = middle.x + (step % 2 ? -1 : 1) * Math.floor(step / 2) * tileSize;
    if (!below(x)) return { ...middle, x };
  }
  return middle;
}
