import type { Entity, Point, Rect } from '@surefoot/controller';
import type { Room } from '@surefoot/controller/game';
import type { Target } from './report.js';

/** One of the levels' own entities, with the game's id for it and in the game's pixels. */
export interface Placed extends Entity {
  readonly id: string;
  readonly room: string;
}

export function listEntities(rooms: readonly Room[]): Placed[] {
  const all = rooms.flatMap(({ level, place, name }) =>
    (level.entities ?? []).map((entity) => ({ ...entity, x: entity.x + place.x, y: entity.y + place.y, room: name })),
  );
  return all.map((entity, i) => ({ ...entity, id: `${entity.type}-${i + 1}` }));
}

export function listTargets(entities: readonly Placed[], collect: readonly string[], inRooms: boolean): Target[] {
  const all = entities.map(({ id, type, name, room, x, y, width, height }): Target => {
    return { id, type, ...(name !== undefined && { name }), ...(inRooms && { room }), x, y, width, height };
  });
  return [...new Set(['goal', 'checkpoint', 'coin', ...collect])].flatMap((type) =>
    all.filter((target) => target.type === type),
  );
}

/** The gap between two boxes, or 0 if they meet. */
export function gap(a: Rect, b: Rect): number {
  const across = Math.max(0, a.x - b.x - b.width, b.x - a.x - a.width);
  const down = Math.max(0, a.y - b.y - b.height, b.y - a.y - a.height);
  return Math.sqrt(across * across + down * down);
}

function overlaps(box: Rect, x: number, y: number, width: number, height: number): boolean {
  return x < box.x + box.width && box.x < x + width && y < box.y + box.height && box.y < y + height;
}

/** The game's rule for a touch: the box is on the way that the body took this tick, sideways and then up or down. */
export function touches(body: Rect, position: Point, previous: Point, box: Rect): boolean {
  const dx = Math.trunc(position.x - previous.x);
  const dy = Math.trunc(position.y - previous.y);
  return (
    overlaps(box, body.x - Math.max(dx, 0), body.y - dy, body.width + Math.abs(dx), body.height) ||
    overlaps(box, body.x, body.y - Math.max(dy, 0), body.width, body.height + Math.abs(dy))
  );
}
