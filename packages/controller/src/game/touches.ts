import { intersects, type Point } from '../geometry.js';
import { toOwn } from '../world/direction.js';
import type { Entities } from './entities.js';
import type { Game, TouchEvent } from './game.js';

/** Sends `touch` to every child on the way that the player took this tick: sideways first, then up or down. */
export function sendTouches(game: Game, index: number, entities: Entities): void {
  const player = game.players[index]!;
  const { body, position, previous } = player;
  const dx = Math.trunc(position.x - previous.x);
  const dy = Math.trunc(position.y - previous.y);
  const across = { x: body.x - Math.max(dx, 0), y: body.y - dy, width: body.width + Math.abs(dx), height: body.height };
  const along = { x: body.x, y: body.y - Math.max(dy, 0), width: body.width, height: body.height + Math.abs(dy) };
  const way = { x: across.x - 1, y: along.y - 1, width: across.width + 2, height: along.height + 2 };
  for (const child of entities.near(way)) {
    if (player.state === 'dead' || player.state === 'respawning') return;
    // A solid child cannot be overlapped, so standing against it counts.
    const reach = child.platform !== 0 || child.character?.bodyOptions.solid || child.hasTag('solid') ? 1 : 0;
    const box = {
      x: child.x - reach,
      y: child.y - reach,
      width: child.width + 2 * reach,
      height: child.height + 2 * reach,
    };
    if (!intersects(across, box) && !intersects(along, box)) continue;
    const depth = (point: Point): number => toOwn(player.gravityDirection, point).y;
    const middle = { x: child.previous.x + child.width / 2, y: child.previous.y + child.height / 2 };
    const fromAbove = depth(position) > depth(previous) && depth(previous) <= depth(middle);
    const event: TouchEvent = { type: 'touch', fromAbove, player: index };
    child.kind.touched?.(child, game, index);
    child.deliver(event);
  }
}
