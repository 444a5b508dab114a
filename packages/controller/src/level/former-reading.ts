import { hash } from '../checks/hash.js';
import { simulated } from './check-level.js';
import type { FormerReading, Level } from './level.js';

// Only snapshots of version 1 can name a former reading, so the layout that this file knows never changes.
// Whatever is damaged in one is passed on as it is, for the snapshot's own checks to name.

/** A part of a snapshot that has not been checked yet. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Unchecked = any;

export function each(list: unknown, change: (item: Unchecked) => unknown): unknown {
  return Array.isArray(list) ? list.map(change).filter((item) => item !== undefined) : list;
}

/** Numbers past the level's own things are those of things that were added in play. Undefined: it is gone. */
export function renumbering(table: readonly number[] | undefined, count: number): (number: Unchecked) => Unchecked {
  return (number) => {
    if (!table || !Number.isInteger(number) || number < 1) return number;
    return number > table.length ? number - table.length + count : table[number - 1] || undefined;
  };
}

export function boxRenumbering({ platforms, zones }: Level, former: Partial<FormerReading>) {
  return renumbering(former.boxes, (platforms?.length ?? 0) + (zones?.length ?? 0));
}

interface Terrain {
  readonly level: Level | undefined;
  readonly fingerprint: string;
}

/**
 * How Surefoot 0.1.0 read this level, if a world's or character's snapshot was taken on that reading. It is empty
 * when nothing differs but the ids, which 0.1.0 left out.
 */
export function readingOf(data: Unchecked, { level, fingerprint }: Terrain): Partial<FormerReading> | undefined {
  if (!level || data?.version !== 1 || data.level === fingerprint) return undefined;
  const { formerly, platforms, zones, entities } = level;
  if (formerly?.hashes[0] === data.level && formerly?.hashes[1] === fingerprint) return formerly;
  const bare = (things: readonly Unchecked[] | undefined) =>
    (things ?? []).map((thing) => ({ ...thing, id: undefined, links: undefined }));
  const idless = { ...simulated(level), platforms: bare(platforms), zones: bare(zones), entities: bare(entities) };
  return data.level === hash(idless) ? {} : undefined;
}

/** A character's snapshot as it would be on the level as it is read now. Any other is given back as it is. */
export function presentCharacter(data: Unchecked, terrain: Terrain): Unchecked {
  const former = readingOf(data, terrain);
  if (!former) return data;
  const box = boxRenumbering(terrain.level!, former);
  const context = { ...data.context, zones: each(data.context?.zones, box) };
  for (const key of ['platform', 'underfoot', 'dropPlatform']) context[key] &&= box(context[key]) ?? 0;
  return { ...data, level: terrain.fingerprint, context };
}

/** The same for a world's snapshot. */
export function presentWorld(data: Unchecked, terrain: Terrain): Unchecked {
  const former = readingOf(data, terrain);
  if (!former) return data;
  const { tileSize, origin, columns, rows } = terrain.level!;
  const box = boxRenumbering(terrain.level!, former);
  const shapes = each(data.shapes, (shape) => shape);
  const tile = (item: unknown) => {
    if (!former.origin || !Array.isArray(item) || !Array.isArray(shapes)) return item;
    const column = Math.floor((item[0] % former.columns!) + (former.origin.x - origin.x) / tileSize);
    const row = Math.floor(Math.floor(item[0] / former.columns!) + (former.origin.y - origin.y) / tileSize);
    const shape = former.shapes![item[1] - 1] ?? item[1];
    if (column < 0 || column >= columns || row < 0 || row >= rows) return undefined;
    return [row * columns + column, shape?.pixels ? -shapes.push(shape) : shape];
  };
  return {
    ...data,
    level: terrain.fingerprint,
    nextId: box(data.nextId),
    tiles: each(data.tiles, tile),
    shapes,
    boxes: each(data.boxes, (item) => (item?.id ? box(item.id) && { ...item, id: box(item.id) } : item)),
    removed: each(data.removed, box),
  };
}
