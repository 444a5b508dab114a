import type { Level, Point } from '@surefoot/controller';
import { boxOf } from '../geometry.js';
import { isPlain, type LayerPlan } from '../roles/plan.js';
import type { Role } from '../roles/vocabulary.js';
import { type SourceMap, type SourceObject } from '../source-map.js';

/** Something that the author put where there is room for it, and mostly on the ground. */
export interface Marker {
  readonly role: Role;
  /** The middle of its bottom edge. */
  readonly feet: Point;
  /** A point within its body. */
  readonly body: Point;
}

const marking: readonly Role[] = ['spawn', 'goal', 'checkpoint', 'entity'];

export function markersOf(map: SourceMap, plans: readonly LayerPlan[]): Marker[] {
  const markers: Marker[] = [];
  const add = (role: Role, x: number, y: number) =>
    markers.push({ role, feet: { x, y }, body: { x, y: y - map.gridSize / 2 } });
  for (const { layer, objects, tiles } of plans) {
    objects.forEach(({ role }, index) => {
      const object = layer.objects[index] as SourceObject;
      if (!marking.includes(role) || object.form === 'text') return;
      const { x, y, width, height } = boxOf(map.tiles, object, true);
      const region = isPlain(object) || object.points || Math.max(width, height) > 4 * map.gridSize;
      if (role !== 'entity' || !region) add(role, x + width / 2, y + height);
    });
    if (![...tiles.values()].some(({ role }) => marking.includes(role))) continue;
    layer.placements.forEach((x, y, cell) => {
      const role = tiles.get(cell >> 3)?.role ?? 'none';
      if (marking.includes(role))
        add(role, layer.offset.x + x + layer.cellWidth / 2, layer.offset.y + y + layer.cellHeight);
    });
  }
  return markers;
}

/** The index of the cell at a point, or -1 outside the level. */
export function indexAt({ origin, tileSize, columns, rows }: Level, { x, y }: Point): number {
  const [column, row] = [Math.floor((x - origin.x) / tileSize), Math.floor((y - origin.y) / tileSize)];
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : -1;
}

export function pixelAt(level: Level, point: Point): string {
  const { origin, tileSize, cells, shapes } = level;
  const shape = shapes[(cells[indexAt(level, point)] ?? 0) - 1];
  return shape?.pixels[Math.floor(point.y - origin.y) % tileSize]?.[Math.floor(point.x - origin.x) % tileSize] ?? '.';
}

/** How far it is down from a marker's feet to the ground: 0 if it stands, and Infinity if it is over nothing. */
export function dropOf(level: Level, { feet: { x, y } }: Pick<Marker, 'feet'>): number {
  const { origin, rows, tileSize } = level;
  for (let below = Math.max(y, origin.y); below < origin.y + rows * tileSize; below++)
    if (/[#=]/.test(pixelAt(level, { x, y: below }))) return below - y;
  return Infinity;
}
