import { checkInteger, checkObject, checkRect, refuse } from '../checks/check.js';
import { AREA, ONE_WAY, partsOf, SOLID } from '../collision/mask.js';
import type { Window } from '../collision/nearby.js';
import { pieceOf } from '../collision/piece.js';
import type { Rect } from '../geometry.js';
import { checkBoxKind } from '../level/check-parts.js';
import type { Hazard, Shape, Surface } from '../level/level.js';
import { limits } from '../limits.js';

/** What a box of the host's terrain is. With no fields it is solid. */
export interface BoxKind {
  readonly oneWay?: boolean;
  readonly surface?: Surface;
  /** Makes it harmful, and not solid. */
  readonly hazard?: Hazard;
  /** Marks it, as a ladder for one, and makes it not solid. */
  readonly tag?: string;
}

/** Takes a `CollisionSource`'s answer. All numbers are whole pixels. */
export interface Collector {
  /** A shape with its top left corner at (x, y). Pass the same `Shape` object each time: it is prepared once. */
  shape(x: number, y: number, shape: Shape): void;
  box(x: number, y: number, width: number, height: number, kind?: BoxKind): void;
}

/** Terrain that stays in the host's own data. Moving platforms are added to the world, as for a level. */
export interface CollisionSource {
  /** Tells this terrain from others when a snapshot is restored. */
  readonly name?: string;
  /** The size of a typical block, in px. It scales the search for a free place. */
  readonly tileSize: number;
  /** The map's edges, in whole pixels. */
  readonly bounds: Rect;
  readonly openSides?: boolean;
  /** Reports everything that overlaps `box`, which may reach outside the bounds. Reporting more does no harm. */
  query(box: Rect, found: Collector): void;
}

function whole(field: string, value: unknown, min: number = -limits.coordinate): number {
  return checkInteger(field, value, min, limits.coordinate) | 0;
}

export function checkSource(value: unknown): CollisionSource {
  const source = checkObject('source', value);
  if (typeof source.query !== 'function') refuse('source.query', source.query, 'a function');
  checkInteger('source.tileSize', source.tileSize, limits.minTileSize, limits.maxTileSize);
  for (const [key, each] of Object.entries(checkRect('source.bounds', source.bounds)))
    whole(`source.bounds.${key}`, each);
  return value as CollisionSource;
}

/** Asks the host for what is in the window. */
export function gatherFrom(source: CollisionSource, near: Window): void {
  const window = { x: near.left, y: near.top, width: near.right - near.left, height: near.bottom - near.top };
  source.query(window, {
    shape(x, y, shape) {
      for (const part of partsOf(shape)) near.add(pieceOf(part, whole('shape x', x), whole('shape y', y)));
    },
    box(x, y, width, height, { oneWay, surface, hazard, tag } = {}) {
      if (surface !== undefined) checkBoxKind('box', { surface });
      const kind = hazard || tag !== undefined ? AREA : oneWay ? ONE_WAY : SOLID;
      const [right, bottom] = [whole('box width', width, 1), whole('box height', height, 1)];
      const part = { kind, left: 0, top: 0, right, bottom, mask: null, surface, hazard, tag };
      near.add(pieceOf(part, whole('box x', x), whole('box y', y)));
    },
  });
}
