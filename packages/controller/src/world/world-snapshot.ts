import {
  checkBoolean,
  checkFormat,
  checkInteger,
  checkList,
  checkObject,
  checkPoint,
  refuse,
} from '../checks/check.js';
import { clone } from '../checks/json.js';
import type { Point } from '../geometry.js';
import { checkBox, checkShape } from '../level/check-parts.js';
import type { Shape } from '../level/level.js';
import type { FixtureRecord } from './fixture.js';
import type { WorldSnapshot } from './world.js';
import type { Layout, SavedWorld, WorldCore } from './world-core.js';

const VERSION = 1;
/** Ticks stay within the integers that engines keep unboxed: 207 days at 60 a second. */
export const LAST_TICK = 0x3fffffff;

/** Only what differs from the level is stored, so a large level's snapshots stay small. */
interface WorldData extends WorldSnapshot {
  readonly level: string;
  readonly tickRate: number;
  readonly tick: number;
  readonly nextId: number;
  /** Changed cells: the index, then 0 for empty, n for the level's nth shape, or -n for the nth of `shapes`. */
  readonly tiles: readonly (readonly [number, number])[];
  readonly shapes: readonly Shape[];
  /** Platforms and zones that were added or moved, and the ids of the level's own that were removed. */
  readonly boxes: readonly FixtureRecord[];
  readonly removed: readonly number[];
}

export function writeWorld(world: WorldCore): WorldData {
  const { tick, layout } = world.save();
  const own = world.level?.shapes.length ?? 0;
  const added: number[] = [];
  const tiles = layout.tiles.map(([index, value]): [number, number] => {
    if (value > own && !added.includes(value)) added.push(value);
    return [index, value > own ? -1 - added.indexOf(value) : value];
  });
  return {
    format: 'surefoot-world',
    version: VERSION,
    level: world.fingerprint,
    tickRate: world.tickRate,
    tick,
    nextId: layout.nextId,
    tiles,
    shapes: added.map((value) => clone(world.grid!.shapes[value]!)),
    boxes: clone(layout.boxes),
    removed: [...layout.removed],
  };
}

/** Refuses a snapshot that was not taken on this level. */
export function checkSameLevel(field: string, level: unknown, world: WorldCore): void {
  if (level !== world.fingerprint) refuse(field, level, `"${world.fingerprint}". It was taken on another level`);
}

/** Checks a snapshot whole, and returns it in the form that `load` takes. */
export function readWorld(field: string, value: unknown, world: WorldCore): SavedWorld {
  const data = checkFormat(field, value, 'surefoot-world', VERSION);
  checkSameLevel(`${field}.level`, data.level, world);
  if (data.tickRate !== world.tickRate) refuse(`${field}.tickRate`, data.tickRate, `this world's ${world.tickRate}`);
  const tick = checkInteger(`${field}.tick`, data.tick, 0, LAST_TICK) | 0;
  const nextId = checkInteger(`${field}.nextId`, data.nextId, world.original.length + 1, LAST_TICK);
  const each = <T>(key: string, read: (name: string, item: unknown) => T): T[] =>
    checkList(`${field}.${key}`, data[key]).map((item, i) => read(`${field}.${key}[${i}]`, item));

  const shapes = each('shapes', (name, shape) => checkShape(name, shape, world.tileSize));
  const cells = each('tiles', (name, item) => {
    const [index, shape] = checkList(name, item);
    return [
      checkInteger(`${name}[0]`, index, 0, (world.level?.cells.length ?? 0) - 1),
      checkInteger(`${name}[1]`, shape, -shapes.length, world.level?.shapes.length),
    ] as const;
  });
  const boxes = each('boxes', (name, item): FixtureRecord => {
    const box = checkObject(name, item);
    const zone = checkBoolean(`${name}.zone`, box.zone);
    const trail = checkList(`${name}.trail`, box.trail);
    const point = (i: number): Point => checkPoint(`${name}.trail[${i}]`, trail[i]);
    return {
      id: checkInteger(`${name}.id`, box.id, 1, nextId - 1),
      zone,
      options: checkBox(`${name}.options`, box.options, zone),
      start: checkInteger(`${name}.start`, box.start, 0, tick),
      trail: [point(0), point(1), point(2)],
      at: checkInteger(`${name}.at`, box.at, 0, tick + 1),
    };
  });
  const removed = each('removed', (name, id) => checkInteger(name, id, 1, world.original.length));
  const tiles: Layout['tiles'] = cells.map(([index, n]) => [index, n < 0 ? world.grid!.valueOf(shapes[-1 - n]!) : n]);
  return { saved: 'world', world, tick, layout: { nextId, tiles, boxes, removed } };
}
