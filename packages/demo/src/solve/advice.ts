import type { Point } from '@surefoot/controller';
import type { LevelDocument, RoomMap } from '@surefoot/levels';
import type { Missed, Target } from '@surefoot/levels/solver';
import { titleOf } from '../play/setup.js';
import { middleOf, overlap } from '../render/view.js';

/** Such as `12, 4` or `12, 4 in Great Hall`: the cell in which something with its feet on a point stands. */
export function cellName(map: RoomMap, feet: Point, inRoom?: string): string {
  const { column, row, room } = map.cellAt(feet, inRoom);
  return `${column}, ${row}${room === undefined ? '' : ` in ${titleOf({ name: room })}`}`;
}

/** Such as `Coin at 12, 4`. */
export function nameOf(map: RoomMap, { type, room, x, y, width, height }: Target): string {
  return `${type.charAt(0).toUpperCase()}${type.slice(1)} at ${cellName(map, { x: x + width / 2, y: y + height }, room)}`;
}

function isSolid({ origin, tileSize, columns, cells, shapes }: LevelDocument, point: Point): boolean {
  const [x, y] = [Math.floor(point.x - origin.x), Math.floor(point.y - origin.y)];
  if (x < 0 || x >= columns * tileSize) return false;
  const shape = shapes[(cells[Math.floor(y / tileSize) * columns + Math.floor(x / tileSize)] ?? 0) - 1];
  return shape?.pixels[y % tileSize]?.[x % tileSize] === '#';
}

/** Whether solid ground lies on the straight line between two points. */
function isWalled(level: LevelDocument, from: Point, to: Point): boolean {
  const steps = Math.ceil(Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)));
  for (let step = 1; step < steps; step++) {
    const along = step / steps;
    if (isSolid(level, { x: from.x + (to.x - from.x) * along, y: from.y + (to.y - from.y) * along })) return true;
  }
  return false;
}

function likelyCause(level: LevelDocument, missed: Missed): string {
  const { origin, tileSize, columns, rows, entities = [] } = level;
  const [target, feet] = [middleOf(missed), missed.closest.position];
  const body = { x: feet.x, y: feet.y - tileSize / 2 };
  const around = { x: body.x - 1.5 * tileSize, y: body.y - tileSize, width: 3 * tileSize, height: 2 * tileSize };
  const isBeside = (kind: string): boolean => entities.some((it) => it.type === kind && overlap(it, around));
  if (!overlap(missed, { ...origin, width: columns * tileSize, height: rows * tileSize }))
    return 'It is outside the level. Move it in.';
  if (isSolid(level, target)) return 'It is inside solid ground. Move it, or erase the ground.';
  if (isBeside('door')) return 'A door is in the way. Put what opens it within reach.';
  if (missed.type !== 'goal' && isBeside('goal')) return 'The goal ends the level first. Put it before the goal.';
  if (isWalled(level, body, target)) return 'Solid ground is in the way. Make an opening, or a way around it.';
  if (body.y - target.y > Math.abs(body.x - target.x))
    return 'It is too high. Lower it, or add a ledge, a spring or an ability.';
  return 'A gap or a hazard is in the way. Narrow it, or add a platform or an ability.';
}

/** How near the search came to a target that it did not find, and what would probably help. */
export function adviceFor(level: LevelDocument, missed: Missed): string {
  const { distance } = missed.closest;
  const cells = Number((distance / level.tileSize).toFixed(1));
  return `Closest: ${Math.round(distance)} px (${cells} ${cells === 1 ? 'cell' : 'cells'}). ${likelyCause(level, missed)}`;
}

export const noProof = '"Not found" is no proof: a very exact way can be missed.';
