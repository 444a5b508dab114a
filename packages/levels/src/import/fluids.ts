import { type Level, type MovingBox, type Point, type Rect, tileShape, type ZoneOptions } from '@surefoot/controller';
import { compact } from '../compact.js';
import { boxOf, drawnBox } from './geometry.js';
import { numberOf } from './motion.js';
import type { LayerPlan } from './roles/plan.js';
import { isFluid, type Role } from './roles/vocabulary.js';
import { type Labels, type SourceMap, type SourceObject, tileOf } from './source-map.js';

/** For 16 px tiles, in px/s: wind that gives no flow is an updraught. */
const updraught = -120;

function flowOf(role: Role, labels: readonly Labels[], tileSize: number): Point | undefined {
  const [x, y] = ['flowX', 'flowY'].map((name) =>
    labels.map((each) => numberOf(each, name)).find((n) => n !== undefined),
  );
  if (x || y) return { x: x ?? 0, y: y ?? 0 };
  return role === 'wind' ? { x: 0, y: (updraught * tileSize) / 16 } : undefined;
}

/** Joins each zone to an earlier one that is alike and that ends where it starts. */
function joined(zones: readonly ZoneOptions[], axis: 'x' | 'y'): ZoneOptions[] {
  const length = axis === 'x' ? 'width' : 'height';
  const endingAt = new Map<string, ZoneOptions>();
  const key = (zone: ZoneOptions, edge: number) => JSON.stringify({ ...zone, [axis]: edge, [length]: 0 });
  for (const zone of zones.toSorted((a, b) => a[axis] - b[axis])) {
    const before = endingAt.get(key(zone, zone[axis]));
    endingAt.delete(key(zone, zone[axis]));
    const whole = before ? { ...before, [length]: before[length] + zone[length] } : zone;
    const end = key(zone, zone[axis] + zone[length]);
    if (whole[length] > (endingAt.get(end)?.[length] ?? 0)) endingAt.set(end, whole);
  }
  return [...endingAt.values()];
}

/**
 * Adds a map's water and wind. Still water on the grid is cells tagged `water`; all else is zones. Gives the level
 * itself if it has neither.
 */
export function withFluids(
  level: Level,
  map: SourceMap,
  plans: readonly LayerPlan[],
  routes: ReadonlyMap<SourceObject, MovingBox>,
): Level {
  const wet = plans.filter(({ tiles, objects }) => [...tiles.values(), ...objects].some(({ role }) => isFluid(role)));
  if (!wet.length) return level;
  const { origin, tileSize, columns, rows } = level;
  const [cells, shapes] = [[...level.cells], [...level.shapes]];
  const wetIds: number[] = [];
  const full = [false, ...shapes.map(({ pixels }) => pixels.every((row) => !/[^#]/.test(row)))];
  const isWet = (id: number) => full[id] || shapes[id - 1]?.tag === 'water';

  /** False if the box is no cell, or if the cell has a tag of its own, as a ladder does. */
  const flood = ({ x, y, width, height }: Rect): boolean => {
    const [column, row] = [(x - origin.x) / tileSize, (y - origin.y) / tileSize];
    const inside = column >= 0 && column < columns && row >= 0 && row < rows;
    if (!inside || width !== tileSize || height !== tileSize || column % 1 || row % 1) return false;
    const id = cells[row * columns + column] as number;
    const shape = shapes[id - 1];
    if (isWet(id) || shape?.tag !== undefined) return isWet(id);
    cells[row * columns + column] = wetIds[id] ??= shapes.push(
      shape ? { ...shape, tag: 'water' } : tileShape('water', tileSize),
    );
    return true;
  };
  const isFlooded = ({ x, y, width, height }: Rect): boolean => {
    const [left, right] = [Math.floor((x - origin.x) / tileSize), (x + width - origin.x) / tileSize];
    if (left < 0 || right > columns) return false;
    for (let row = Math.floor((y - origin.y) / tileSize); origin.y + row * tileSize < y + height; row++)
      for (let column = left; column < right; column++) if (!isWet(cells[row * columns + column] ?? 0)) return false;
    return true;
  };

  const pieces: ZoneOptions[] = [];
  for (const { layer, tiles } of wet) {
    // The IntGrid says where water is. Its rules' tiles are only the picture, which may splash over.
    const pictured = layer.kind === 'auto' && wet.some((plan) => plan.layer.kind === 'values');
    const flows = new Map<number, Point | undefined>();
    layer.placements.forEach((x, y, cell) => {
      const role = tiles.get(cell >> 3)?.role;
      if (pictured || !role || !isFluid(role)) return;
      if (!flows.has(cell)) flows.set(cell, flowOf(role, [tileOf(map.tiles, cell), layer, ...layer.groups], tileSize));
      const flow = flows.get(cell);
      const drawn = drawnBox(map.tiles, cell, layer);
      const box = { ...drawn, x: drawn.x + x + layer.offset.x, y: drawn.y + y + layer.offset.y };
      if (!(role === 'water' && flood(box)) || flow) pieces.push(compact({ ...box, tag: role, flow }));
    });
  }
  const zones = joined(joined(pieces, 'x'), 'y');
  for (const { layer, objects } of wet) {
    objects.forEach(({ role }, index) => {
      const object = layer.objects[index] as SourceObject;
      const box = isFluid(role) && boxOf(map.tiles, object, true);
      if (!box || box.width < 1 || box.height < 1) return;
      const [flow, route] = [flowOf(role, [object, layer, ...layer.groups], tileSize), routes.get(object)];
      if (flow || route || !isFlooded(box))
        zones.push(compact({ ...(route ?? box), name: object.name || undefined, tag: role, flow }));
    });
  }
  return { ...level, shapes, cells, zones: [...(level.zones ?? []), ...zones] };
}
