import type { Character } from '../character/character.js';
import { characterIn } from '../character/readings.js';
import { checkRect } from '../checks/check.js';
import { ONE_WAY, SOLID } from '../collision/mask.js';
import type { Rect } from '../geometry.js';
import { FIRST_BODY } from '../world/bodies.js';
import type { Platform, World, Zone } from '../world/world.js';
import { type WorldCore, worldCore } from '../world/world-core.js';
import { queryCache } from './query-cache.js';

/** What lies in a box. Terrain, platforms and zones all count towards the first four fields. */
export interface BoxContents {
  readonly solid: boolean;
  readonly oneWay: boolean;
  readonly hazard: boolean;
  /** Each tag once, in alphabetical order. */
  readonly tags: readonly string[];
  /** Oldest first. */
  readonly platforms: readonly Platform[];
  readonly zones: readonly Zone[];
  /** The solid characters in it. Left out when there are none. */
  readonly characters?: readonly Character[];
}

const STRIP = 256;

const handles = (core: WorldCore, ids: Set<number>): (Platform & Zone)[] =>
  ids.size === 0 ? [] : [...ids].sort((a, b) => a - b).map((id) => core.box(id)!);

/** Finds what shares any area with a box, to the pixel. What only touches its edge is not in it. */
export function queryBox(world: World, box: Rect): BoxContents {
  const core = worldCore(world);
  const { x, y, width, height } = checkRect('box', box, 0);
  const [left, top, right, bottom] = [Math.floor(x), Math.floor(y), Math.ceil(x + width), Math.ceil(y + height)];
  const found = { solid: false, oneWay: false, hazard: false, tags: [] as string[] };
  const platforms = new Set<number>();
  const zones = new Set<number>();
  const bodies = new Set<number>();
  const near = queryCache(core);
  // In strips, so that a box the size of the map does not leave the whole map in the cache.
  for (let from = left; from < right && width > 0 && height > 0; from += STRIP) {
    const to = Math.min(from + STRIP, right);
    near.cover(from, top, to, bottom);
    for (const piece of [...near.blocks.slice(0, near.blockCount), ...near.areas.slice(0, near.areaCount)]) {
      if (!piece.overlaps(from, top, to, bottom)) continue;
      found.solid ||= piece.kind === SOLID;
      found.oneWay ||= piece.kind === ONE_WAY;
      found.hazard ||= piece.hazard !== undefined;
      if (piece.tag !== undefined && !found.tags.includes(piece.tag)) found.tags.push(piece.tag);
      if (piece.id >= FIRST_BODY) bodies.add(piece.id);
      else if (piece.id !== 0) (piece.kind === SOLID || piece.kind === ONE_WAY ? platforms : zones).add(piece.id);
    }
  }
  const { solid, oneWay, hazard, tags } = found;
  const boxes = { platforms: handles(core, platforms), zones: handles(core, zones) };
  const characters = [...bodies].sort((a, b) => a - b).map((id) => characterIn(core, id)!);
  return { solid, oneWay, hazard, tags: tags.sort(), ...boxes, ...(bodies.size !== 0 && { characters }) };
}
