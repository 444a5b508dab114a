import type { Level, MovingBox, Point, Rect } from '@surefoot/controller';
import type { LevelDocument } from './document.js';

/** A cell of a room, counted from 0 at its top left. */
export interface RoomCell {
  readonly column: number;
  readonly row: number;
  /** Left out for a lone level. */
  readonly room?: string;
}

/** Where a game's rooms lie, for tools that name places and draw maps. */
export interface RoomMap {
  readonly rooms: readonly LevelDocument[];
  /** The cell that holds feet at this point: of the room with this name, or else of the nearest room. */
  cellAt(feet: Point, room?: string): RoomCell;
  /** All the rooms as one level to draw, from a corner such as `world.bounds`. Each is moved to the nearest cell. */
  flatten(corner: Point): LevelDocument;
}

/** Each room with its corner in the game's pixels. A lone level is not moved. */
type Layout = readonly { readonly level: LevelDocument; readonly place: Point }[];

/** The map of a game with these options. */
export function roomMapOf({ level, rooms }: { readonly level: Level; readonly rooms?: readonly Level[] }): RoomMap {
  const all = (rooms ?? [level]) as readonly LevelDocument[];
  const layout = all.map((room) => ({ level: room, place: (rooms && room.place) || { x: 0, y: 0 } }));
  return {
    rooms: all,
    cellAt: (feet, room) => cellAt(layout, feet, room),
    flatten: (corner) => flatten(layout, level, corner),
  };
}

function boxOf({ level: { origin, columns, rows, tileSize }, place }: Layout[number]): Rect {
  return { x: origin.x + place.x, y: origin.y + place.y, width: columns * tileSize, height: rows * tileSize };
}

function cellAt(layout: Layout, { x, y }: Point, name?: string): RoomCell {
  const distance = (room: Layout[number]): number => {
    const box = boxOf(room);
    if (name !== undefined) return Number(room.level.name !== name);
    return Math.max(0, box.x - x, x + 1 - box.x - box.width) + Math.max(0, box.y + 1 - y, y - box.y - box.height);
  };
  const nearest = layout.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  const { x: left, y: top } = boxOf(nearest);
  const { tileSize, name: room } = nearest.level;
  const cell = { column: Math.floor((x - left) / tileSize), row: Math.ceil((y - top) / tileSize) - 1 };
  return layout.length > 1 ? { ...cell, room } : cell;
}

function flatten(layout: Layout, start: Level, corner: Point): LevelDocument {
  if (layout.length === 1 && layout[0]!.place.x === 0 && layout[0]!.place.y === 0) return layout[0]!.level;
  const { tileSize } = start;
  const boxes = layout.map(boxOf);
  const columns = Math.ceil((Math.max(...boxes.map(({ x, width }) => x + width)) - corner.x) / tileSize);
  const rows = Math.ceil((Math.max(...boxes.map(({ y, height }) => y + height)) - corner.y) / tileSize);
  const cells = Array<number>(columns * rows).fill(0);
  const shapes: Level['shapes'][number][] = [];
  for (const [index, { level }] of layout.entries()) {
    const [left, top] = [
      Math.round((boxes[index]!.x - corner.x) / tileSize),
      Math.round((boxes[index]!.y - corner.y) / tileSize),
    ];
    for (const [i, value] of level.cells.entries()) {
      const [column, row] = [left + (i % level.columns), top + Math.floor(i / level.columns)];
      if (value !== 0 && column >= 0 && column < columns && row >= 0 && row < rows)
        cells[row * columns + column] = shapes.length + value;
    }
    shapes.push(...level.shapes);
  }
  const moved = <T extends Point>(thing: T, by: Point): T => ({ ...thing, x: thing.x + by.x, y: thing.y + by.y });
  const all = <T extends MovingBox>(list: (level: Level) => readonly T[] | undefined): T[] =>
    layout.flatMap(({ level, place }) =>
      (list(level) ?? []).map((box) => ({ ...moved(box, place), path: box.path?.map((point) => moved(point, place)) })),
    );
  const spawn = moved(start.spawn, start.place ?? { x: 0, y: 0 });
  const things = {
    platforms: all((level) => level.platforms),
    zones: all((level) => level.zones),
    entities: all((level) => level.entities),
  };
  return {
    name: start.name,
    tileSize,
    columns,
    rows,
    origin: { x: corner.x, y: corner.y },
    shapes,
    cells,
    spawn,
    ...things,
  };
}
