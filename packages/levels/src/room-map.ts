import type { Level, MovingBox, Point, Rect } from '@surefoot/controller';
import type { LevelDocument } from '../../document.js';

/** The rooms of what is checked, each with its corner in the game's pixels. A lone level is not moved. */
export type Layout = readonly { readonly level: LevelDocument; readonly place: Point }[];

export function layoutOf({ level, rooms }: { readonly level: Level; readonly rooms?: readonly Level[] }): Layout {
  const place = (room: Level): Point => (rooms && room.place) || { x: 0, y: 0 };
  return (rooms ?? [level]).map((room) => ({ level: room as LevelDocument, place: place(room) }));
}

function boxOf({ level: { origin, columns, rows, tileSize }, place }: Layout[number]): Rect {
  return { x: origin.x + place.x, y: origin.y + place.y, width: columns * tileSize, height: rows * tileSize };
}

/** The room that has this name, or else the one that is nearest to feet at this point. */
export function roomAt(layout: Layout, { x, y }: Point, name?: string): Layout[number] {
  const distance = (room: Layout[number]): number => {
    const box = boxOf(room);
    if (name !== undefined) return Number(room.level.name !== name);
    return Math.max(0, box.x - x, x + 1 - box.x - box.width) + Math.max(0, box.y + 1 - y, y - box.y - box.height);
  };
  return layout.reduce((best, each) => (distance(each) < distance(best) ? each : best));
}

/** The cell, counted from 0 at the top left, that holds feet at this point. In a world it is a cell of a named room. */
export function cellOf(layout: Layout, { x, y }: Point, name?: string): string {
  const room = roomAt(layout, { x, y }, name);
  const { x: left, y: top } = boxOf(room);
  const { tileSize } = room.level;
  const cell = `${Math.floor((x - left) / tileSize)},${Math.ceil((y - top) / tileSize) - 1}`;
  return layout.length > 1 ? `${cell} of ${room.level.name}` : cell;
}

/** All the rooms as one level to draw, over the box that the game gives them. Each is moved to the nearest cell. */
export function flatten(layout: Layout, start: Level, corner: Point): LevelDocument {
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
