import type { Character } from '../character/character.js';
import { characterIn } from '../character/readings.js';
import { checkBoolean, checkKeys, checkPoint } from '../checks/check.js';
import { SOLID } from '../collision/mask.js';
import type { Piece } from '../collision/piece.js';
import type { Point } from '../geometry.js';
import type { Surface } from '../level/level.js';
import type { Platform, World } from '../world/world.js';
import { worldCore } from '../world/world-core.js';
import { queryCache } from './query-cache.js';
import { slopeNormal } from './normal.js';

/** Where a ray stopped. */
export interface RayHit {
  readonly point: Point;
  /** Of length 1, pointing out of the surface. On a slope it is the slope's. It is (0, 0) for a ray that starts inside. */
  readonly normal: Point;
  /** From the ray's start, in px. */
  readonly distance: number;
  /** Undefined for terrain. */
  readonly platform: Platform | undefined;
  /** The solid character that it hit, if any. */
  readonly character: Character | undefined;
  readonly oneWay: boolean;
  readonly surface: Surface | undefined;
}

/** Options of `raycast`. */
export interface RayOptions {
  /** Whether the top of one-way ground stops the ray. Default true; turn it off for a line of sight. */
  readonly oneWay?: boolean;
  /** A solid character to pass through, such as the one that is looking. */
  readonly ignore?: Pick<Character, 'body'>;
}

const holds = (piece: Piece, x: number, y: number): boolean => piece.overlaps(x, y, x + 1, y + 1);

/** Solid before one-way, then terrain before platforms, so that the order of the pieces does not matter. */
const before = (a: Piece, b: Piece): boolean => (a.kind - b.kind || a.id - b.id) < 0;

/**
 * The first solid, or top of one-way ground, on the line between two points. Every pixel on the way is checked.
 * A level ray at the height of a floor skims it, so a ray can start at a character's `position`.
 */
export function raycast(world: World, from: Point, to: Point, options: RayOptions = {}): RayHit | undefined {
  const core = worldCore(world);
  const start = checkPoint('from', from);
  const end = checkPoint('to', to);
  const oneWay = checkBoolean('oneWay', checkKeys('options', options, ['oneWay', 'ignore']).oneWay ?? true);
  const ray = { x: end.x - start.x, y: end.y - start.y };
  const [stepX, stepY] = [Math.sign(ray.x), Math.sign(ray.y)];
  const near = queryCache(core, (character) => character === options.ignore);

  // The pixel that the ray is in, the step that led there, and the part of the ray that lies behind.
  let x = stepX < 0 ? Math.ceil(start.x) - 1 : Math.floor(start.x);
  let y = stepY > 0 ? Math.floor(start.y) : Math.ceil(start.y) - 1;
  let cameY = start.y % 1 === 0 ? stepY : 0;
  let cameX = start.x % 1 === 0 ? stepX : 0;
  // From a pixel's corner, the way in is down a floor or ceiling unless there is more of the same behind it.
  if (cameX !== 0 && cameY !== 0) {
    if (near.solid(x, y - cameY, x + 1, y - cameY + 1)) cameY = 0;
    else cameX = 0;
  }
  for (let part = 0; part <= 1; ) {
    let first: Piece | undefined;
    let normal: Point = start;
    near.cover(x - 1, y - 1, x + 2, y + 2);
    for (let i = 0; i < near.blockCount; i++) {
      const piece = near.blocks[i]!;
      if (!holds(piece, x, y) || (first && !before(piece, first))) continue;
      const inside = holds(piece, x - cameX, y - cameY);
      const face = inside ? { x: 0, y: 0 } : (slopeNormal(piece, x, y, ray) ?? { x: 0 - cameX, y: 0 - cameY });
      if (piece.kind === SOLID || (oneWay && face.y < 0)) [first, normal] = [piece, face];
    }
    if (first) {
      const { id, kind, surface } = first;
      const buried = part === 0 && kind === SOLID && near.solid(x - cameX, y - cameY, x - cameX + 1, y - cameY + 1);
      const point = {
        x: cameX === 0 ? start.x + ray.x * part : x + (cameX < 0 ? 1 : 0),
        y: cameY === 0 ? start.y + ray.y * part : y + (cameY < 0 ? 1 : 0),
      };
      const [dx, dy] = [point.x - start.x, point.y - start.y];
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (buried) normal = { x: 0, y: 0 };
      return {
        point,
        normal,
        distance,
        platform: core.box(id),
        character: characterIn(core, id),
        oneWay: kind !== SOLID,
        surface,
      };
    }
    const nextX = stepX === 0 ? Infinity : (x + (stepX > 0 ? 1 : 0) - start.x) / ray.x;
    const nextY = stepY === 0 ? Infinity : (y + (stepY > 0 ? 1 : 0) - start.y) / ray.y;
    // Through a corner it goes X then Y, as a body does, so it cannot slip between diagonal neighbours.
    cameX = nextX <= nextY ? stepX : 0;
    cameY = nextX <= nextY ? 0 : stepY;
    part = Math.min(nextX, nextY);
    x += cameX;
    y += cameY;
  }
  return undefined;
}
