import { limits, type Point, type Rect } from '@surefoot/controller';
import { quote } from '../level-error.js';
import { boxAround, boxOf, cornersOf, objectContours } from './geometry.js';
import type { Reading } from './reading.js';
import type { LayerPlan } from './roles/plan.js';
import { givesFooting, isTerrain } from './roles/vocabulary.js';
import type { SourceMap, SourceObject } from './source-map.js';
import type { Frame } from './terrain.js';

/**
 * The boxes of ground that is drawn past the map's edge and that the level must grow to hold. A wall along a side, a
 * floor that only sinks below the bottom and a shape that is a little too large change nothing where they are cut off.
 */
function groundOutside(map: SourceMap, plans: readonly LayerPlan[], own: Rect, reading: Reading): Rect[] {
  const slack = map.gridSize / 2;
  const all = plans.flatMap(({ layer, objects }) =>
    objects.map(({ role }, index) => {
      const object = layer.objects[index] as SourceObject;
      return { role, layer, object, box: boxOf(map.tiles, object, false) };
    }),
  );
  const beside = ({ x, width }: Rect) => x + width < 0 || x > own.width;
  const visited = all.some(({ role, box }) => ['goal', 'checkpoint', 'coin'].includes(role) && beside(box));
  const outside = all.filter(({ role, box: { x, y, width, height } }) => {
    if (!isTerrain(role)) return false;
    const sideways = x < -slack || x + width > own.width + slack;
    if (visited && sideways) return true;
    const wall = height > width && x + width >= -slack && x <= own.width + slack;
    return givesFooting(role) && ((sideways && !wall) || (y >= own.height && !wall) || (y + height <= 0 && !wall));
  });
  if (!outside.length || reading.isFormer) return [];
  const { width, height } = boxAround([own, ...outside.map(({ box }) => box)].flatMap(cornersOf));
  // An LDtk level cannot be drawn past its edges, which are its neighbours' too.
  if (map.format === 'tiled' && (width * height) / map.gridSize ** 2 < limits.cells / 4 && reading.improves())
    return outside.map(({ box }) => box);
  for (const { layer, object } of outside) {
    const at = { file: map.file, place: `layer ${quote(layer.name)}, object ${object.id}` };
    reading.warn(at, 'The part of it that lies outside the map is left out.');
  }
  return [];
}

/** The level's grid: the map's own box, grown to hold tiles that collide and, where it must, everything else. */
export function frameOf(map: SourceMap, plans: readonly LayerPlan[], reading: Reading): Frame {
  // Cells too large or too small for a shape are cut up or put together.
  const { gridSize } = map;
  const tileSize = gridSize < 4 ? gridSize * Math.ceil(4 / gridSize) : Math.round(gridSize / Math.ceil(gridSize / 256));
  const own: Rect | undefined = map.size && { x: 0, y: 0, ...map.size };
  const boxes = own ? [own, ...groundOutside(map, plans, own, reading)] : [];
  const objects = plans.flatMap(({ layer, objects: verdicts }) =>
    verdicts.map(({ role }, index) => ({ role, object: layer.objects[index] as SourceObject })),
  );
  const strays = objects.some(
    ({ role, object: { x, y, width } }) =>
      role === 'spawn' && own && (x + width < 0 || x > own.width || y > own.height),
  );
  for (const { role, object } of !own || strays ? objects : []) {
    if (role !== 'none')
      boxes.push(boxAround([object, ...objectContours(map.tiles, object).flatMap(({ points }) => points)]));
  }
  let phase: Point | undefined;
  for (const { layer, tiles } of plans) {
    const collides = [...tiles.values()].some(({ role }) => isTerrain(role));
    if (!layer.placements.count || (own && !collides)) continue;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    layer.placements.forEach((x, y) => {
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + layer.cellWidth);
      bottom = Math.max(bottom, y + layer.cellHeight);
    });
    boxes.push({ x: left + layer.offset.x, y: top + layer.offset.y, width: right - left, height: bottom - top });
    // The grid follows the first layer that collides, so that its tiles stay whole cells.
    if (collides) phase ??= { x: Math.round(layer.offset.x), y: Math.round(layer.offset.y) };
  }
  const box = boxes.length ? boxAround(boxes.flatMap(cornersOf)) : { x: 0, y: 0, width: 0, height: 0 };
  const align = (edge: number, shift = 0) => Math.floor((edge - shift) / tileSize) * tileSize + shift + 0;
  const origin = { x: align(box.x, phase?.x), y: align(box.y, phase?.y) };
  // An infinite map gets air above its highest tile, to stand in.
  if (!own) origin.y -= 2 * tileSize;
  const columns = Math.max(1, Math.ceil((box.x + box.width - origin.x) / tileSize));
  const rows = Math.max(1, Math.ceil((box.y + box.height - origin.y) / tileSize));
  return { tileSize, origin, columns, rows };
}
