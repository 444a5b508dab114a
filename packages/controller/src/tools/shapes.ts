import type { Character } from '../character/character.js';
import { characterCore } from '../character/character-core.js';
import { checkRect } from '../checks/check.js';
import { ONE_WAY, SOLID } from '../collision/mask.js';
import { Nearby } from '../collision/nearby.js';
import type { Piece } from '../collision/piece.js';
import { hurtInset } from '../mover/touch.js';
import type { Rect } from '../geometry.js';
import type { Neighbour } from '../rules/neighbours.js';
import type { World } from '../world/world.js';
import { worldCore } from '../world/world-core.js';

/** Something that a body can meet, as collision sees it. */
export interface CollisionShape {
  readonly kind: 'solid' | 'oneWay' | 'hazard' | 'zone';
  /** The id of its platform or zone, or 0 for terrain. */
  readonly id: number;
  /** Its pixels: one box, or for a slope or curve, a box for each run of a row. */
  readonly boxes: readonly Rect[];
}

function boxesOf(piece: Piece, within: Rect): Rect[] {
  const left = Math.max(piece.left, within.x);
  const top = Math.max(piece.top, within.y);
  const right = Math.min(piece.right, within.x + within.width);
  const bottom = Math.min(piece.bottom, within.y + within.height);
  if (left >= right || top >= bottom) return [];
  if (piece.mask === null) return [{ x: left, y: top, width: right - left, height: bottom - top }];
  const boxes: Rect[] = [];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const start = x;
      while (x < right && piece.overlaps(x, y, x + 1, y + 1)) x++;
      if (x > start) boxes.push({ x: start, y, width: x - start, height: 1 });
    }
  }
  return boxes;
}

/** The terrain, platforms and zones in a box of the world, cut to that box's whole pixels. */
export function shapesIn(world: World, box: Rect): CollisionShape[] {
  const { x, y, width, height } = checkRect('box', box);
  const within = { x: Math.floor(x), y: Math.floor(y), width: Math.ceil(width), height: Math.ceil(height) };
  const near = new Nearby(worldCore(world));
  near.refresh();
  near.cover(within.x, within.y, within.x + within.width, within.y + within.height);
  return [...near.blocks.slice(0, near.blockCount), ...near.areas.slice(0, near.areaCount)]
    .map((piece): CollisionShape => {
      const kind =
        piece.kind === SOLID ? 'solid' : piece.kind === ONE_WAY ? 'oneWay' : piece.hazard ? 'hazard' : 'zone';
      return { kind, id: piece.id, boxes: boxesOf(piece, within) };
    })
    .filter(({ boxes }) => boxes.length);
}

/** The boxes of the solid characters that would stop this one, among those that overlap a box of the world. */
export function solidBodiesFor(character: Character, box: Rect): Rect[] {
  const { x, y, width, height } = checkRect('box', box);
  const { world, env } = characterCore(character);
  const own = env.pusher as Neighbour | undefined;
  return [...(world.bodies?.byId.values() ?? [])]
    .filter((body) => body.solid && body.piece.overlaps(x, y, x + width, y + height) && own?.meets(body) !== false)
    .map(({ piece: { left, top, right, bottom } }) => ({ x: left, y: top, width: right - left, height: bottom - top }));
}

/** The part of a character's body that hazards harm. */
export function hurtBox(character: Character): Rect {
  const { context, env } = characterCore(character);
  const inset = hurtInset(env.probe, context);
  const { x, y, width, height } = character.body;
  return { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset };
}
