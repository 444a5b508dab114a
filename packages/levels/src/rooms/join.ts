import type { Rect } from '@surefoot/controller';
import type { LevelDocument } from '../document.js';
import { quote } from '../level-error.js';
import { linker } from './links.js';

type Warn = (room: LevelDocument, message: string) => void;

function boxInWorld({ place, bounds, origin, columns, rows, tileSize }: LevelDocument): Rect {
  const own = bounds ?? { ...origin, width: columns * tileSize, height: rows * tileSize };
  return { ...own, x: own.x + (place?.x ?? 0), y: own.y + (place?.y ?? 0) };
}

/** Each room is told of one overlap at most, so that rooms in one heap do not give a warning for every pair. */
function findOverlaps(rooms: readonly LevelDocument[], warn: Warn): void {
  const boxes = rooms.map((room) => ({ room, ...boxInWorld(room) })).sort((a, b) => a.x - b.x);
  let open: typeof boxes = [];
  for (const box of boxes) {
    open = open.filter(({ x, width }) => x + width > box.x);
    const other = open.find(({ y, height }) => y < box.y + box.height && box.y < y + height);
    open.push(box);
    if (!other) continue;
    const corner = `${box.x},${Math.max(box.y, other.y)}`;
    warn(box.room, `It overlaps the room ${quote(other.room.name)} at ${corner}. Move one, or give it another depth.`);
  }
}

function findOddTileSizes(rooms: readonly LevelDocument[], warn: Warn): void {
  const bySize = groupBy(rooms, ({ tileSize }) => tileSize).sort((a, b) => b.length - a.length);
  const usual = bySize[0]?.[0] as LevelDocument;
  for (const room of bySize.slice(1).flat()) {
    const sizes = `Its tiles are ${room.tileSize} px, but those of ${quote(usual.name)} are ${usual.tileSize} px.`;
    warn(room, `${sizes} Give all the rooms of a world one tile size.`);
  }
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

/**
 * Gives the rooms with the `links` between them resolved, and with a warning for each link to nothing, each overlap
 * and each odd tile size. Joining them again changes nothing.
 */
export function joinRooms(rooms: readonly LevelDocument[]): LevelDocument[] {
  const found = new Map(rooms.map((room) => [room, new Set(room.source?.warnings)]));
  const warn: Warn = (room, message) => found.get(room)?.add(`room ${quote(room.name)}: ${message}`);
  const placed = rooms.filter(({ place }) => place);
  for (const world of groupBy(placed, (room) => room.world)) {
    findOddTileSizes(world, warn);
    for (const floor of groupBy(world, ({ depth = 0 }) => depth)) findOverlaps(floor, warn);
  }
  const link = linker(rooms);
  return rooms.map((room) => {
    const entities = room.entities?.map((entity) => link(entity, room, (message) => warn(room, message)));
    const source = room.source && { ...room.source, warnings: [...(found.get(room) ?? [])] };
    return { ...room, ...(entities && { entities }), ...(source && { source }) };
  });
}
