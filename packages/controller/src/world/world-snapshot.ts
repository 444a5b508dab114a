import { checkEach, checkFormat, checkInteger, checkList, type Fields, refuse } from '../checks/check.js';
import { clone } from '../checks/json.js';
import { checkShape } from '../level/check-parts.js';
import { presentWorld } from '../level/former-reading.js';
import type { Level, Shape } from '../level/level.js';
import { FORMAT_VERSION, LAST_TICK, readFields, Writer } from '../stored/fields.js';
import { entriesOf, type Table, tableOf } from '../stored/table.js';
import { type FixtureRecord, fixtureFields } from './fixture.js';
import type { Fixtures } from './fixture-set.js';
import type { Grid } from './tile-grid.js';
import type { Saved, WorldSnapshot } from './world.js';
import { restoredOptions } from './world-box.js';

/** What a snapshot must agree with. */
export interface Setting {
  readonly level: Level | undefined;
  readonly grid: Grid | undefined;
  readonly tileSize: number;
  readonly tickRate: number;
  readonly fingerprint: string;
  readonly fixtures: Fixtures;
}

/** Only what differs from the level is kept, so a large level's saves and snapshots stay small. */
export interface SavedWorld extends Saved<'world'> {
  readonly world: Setting;
  readonly tick: number;
  readonly nextId: number;
  readonly tiles: Table<Shape | null>;
  readonly boxes: Table<FixtureRecord | null>;
}

export function writeWorld({ world, tick, nextId, tiles, boxes }: SavedWorld, newest?: number): WorldSnapshot {
  const writer = new Writer(newest);
  const added: string[] = [];
  let own: string[] | undefined;
  // 0 is an empty cell, n the level's nth shape, and -n the nth of `shapes`.
  const numbers = new Map<Shape | null, number>([[null, 0]]);
  const numberOf = (shape: Shape | null): number => {
    if (!numbers.has(shape)) {
      const text = JSON.stringify(shape);
      own ??= world.grid!.level.shapes.map((each) => JSON.stringify(each));
      numbers.set(shape, own.lastIndexOf(text) + 1 || -(added.indexOf(text) + 1 || added.push(text)));
    }
    return numbers.get(shape)!;
  };
  const changes = entriesOf(boxes);
  const data = {
    level: world.fingerprint,
    tickRate: world.tickRate,
    tick,
    nextId,
    tiles: entriesOf(tiles).map(([index, shape]) => [index, numberOf(shape)]),
    shapes: added.map((text) => JSON.parse(text) as Shape),
    boxes: changes.flatMap(([, record]) => (record ? [writer.write(record, fixtureFields)] : [])),
    removed: changes.flatMap(([id, record]) => (record ? [] : [id])),
  };
  return { format: 'surefoot-world', version: writer.version, ...data };
}

/** Refuses a snapshot that was not taken on this level. */
export function checkSameLevel(field: string, level: unknown, world: Setting): void {
  if (level !== world.fingerprint) refuse(field, level, `"${world.fingerprint}". It was taken on another level`);
}

/** Checks a snapshot whole, and returns it in the form that `load` takes. */
export function readWorld(field: string, value: unknown, world: Setting): SavedWorld {
  const data: Fields = presentWorld(checkFormat(field, value, 'surefoot-world', FORMAT_VERSION), world);
  checkSameLevel(`${field}.level`, data.level, world);
  if (data.tickRate !== world.tickRate) refuse(`${field}.tickRate`, data.tickRate, `this world's ${world.tickRate}`);
  const { cells = [], shapes: own = [] } = world.grid?.level ?? {};
  const originals = world.fixtures.original.length;
  const tick = checkInteger(`${field}.tick`, data.tick, 0, LAST_TICK) | 0;
  const nextId = checkInteger(`${field}.nextId`, data.nextId, originals + 1, LAST_TICK) | 0;
  const shapes = checkEach(`${field}.shapes`, data.shapes, (name, shape) =>
    clone(checkShape(name, shape, world.tileSize)),
  );
  const tiles = checkEach(`${field}.tiles`, data.tiles, (name, item) => {
    const [cell, shape] = checkList(name, item);
    const index = checkInteger(`${name}[0]`, cell, 0, cells.length - 1);
    const n = checkInteger(`${name}[1]`, shape, -shapes.length, own.length);
    return [index, n === cells[index] ? undefined : n < 0 ? shapes[-1 - n] : (own[n - 1] ?? null)] as const;
  });
  const boxes = checkEach(`${field}.boxes`, data.boxes, (name, item) => {
    const record = readFields(name, item, fixtureFields);
    const options = world.fixtures.machinery.check(`${name}.options`, record.options, record.zone);
    checkInteger(`${name}.start`, record.start, 0, tick);
    checkInteger(`${name}.at`, record.at, 0, tick + 1);
    restoredOptions.add(options);
    return [checkInteger(`${name}.id`, record.id, 1, nextId - 1), { ...record, options }] as const;
  });
  const removed = checkEach(
    `${field}.removed`,
    data.removed,
    (name, id) => [checkInteger(name, id, 1, originals), null] as const,
  );
  return { saved: 'world', world, tick, nextId, tiles: tableOf(tiles), boxes: tableOf([...boxes, ...removed]) };
}
