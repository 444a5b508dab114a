import { expect, test } from 'vitest';
import { box, objects, open, openFiles, point, property, tiles } from '../../fixtures/sketch.js';
import { parseAscii, writeLevelJson } from '../index.js';

const floor = tiles('Ground', '........|........|........|11111111');
const having = (type: string, values: object) => ({
  type,
  properties: Object.entries(values).map(([name, value]) =>
    property(
      name,
      name === 'pivot' ? 'object' : { number: 'float', boolean: 'bool', string: 'string' }[typeof value],
      value,
    ),
  ),
});
const things = (...list: object[]) => open([floor, objects('Things', point('spawn', 8, 48), ...list)]);

test('a platform swings from the point that it refers to, turns, and crumbles', async () => {
  const level = await things(
    point('', 48, 4, { id: 7 }),
    box(32, 32, 32, 8, having('Platform', { orbit: 3, swing: 40, pivot: 7 })),
    box(64, 16, 32, 8, having('Platform', { spin: -4, tilt: 20 })),
    box(96, 16, 16, 8, having('Solid', { crumble: 0.5, return_after: 3 })),
    box(40, 20, 16, 16, having('Saw', { orbit: 2, pivot: 7 })),
  );
  expect(level.platforms).toMatchObject([
    { x: 32, orbit: 3, swing: 40, pivot: { x: 0, y: -32 } },
    { x: 64, spin: -4, tilt: 20 },
    { x: 96, crumble: 0.5, returnAfter: 3 },
  ]);
  expect(level.zones).toMatchObject([{ orbit: 2, pivot: { x: 0, y: -24 }, hazard: {} }]);
  expect([level.entities ?? [], level.source.warnings]).toEqual([[], []]);
});

test('a platform keeps the shape that it is drawn in', async () => {
  const polygon = [point('', 0, 0), point('', 16, -8), point('', 32, 0)].map(({ x, y }) => ({ x, y }));
  const level = await things(
    box(16, 0, 32, 32, { ...having('Platform', { spin: 5 }), ellipse: true }),
    box(64, 24, 0, 0, { ...having('Platform', { crumble: 1 }), polygon }),
  );
  expect(level.platforms.map(({ outline }) => outline)).toEqual([
    'ellipse',
    polygon.map(({ x, y }) => ({ x, y: y + 8 })),
  ]);
});

test('an unfit value is a warning, and the map still opens', async () => {
  const level = await things(box(32, 32, 32, 8, having('MovingPlatform', { orbit: 3, spin: 'fast' })));
  expect(level.platforms).toEqual([{ x: 32, y: 32, width: 32, height: 8 }]);
  expect(level.source.warnings.join('\n')).toMatch(/orbit .* needs a pivot[^]*spin .*fast.* needs a number/);
});

test('gravity is a zone, and crates and plates are entities', async () => {
  const level = await things(
    box(0, 0, 32, 48, having('Gravity', { Direction: 'Up' })),
    box(48, 32, 16, 16, having('crate', { Weight: 2 })),
    box(80, 32, 32, 16, having('plate', { lock: 'a' })),
  );
  expect(level.zones).toEqual([{ x: 0, y: 0, width: 32, height: 48, gravityDirection: 'up' }]);
  expect(level.entities).toMatchObject([
    { type: 'crate', properties: { weight: 2 } },
    { type: 'plate', properties: { lock: 'a' } },
  ]);
});

test('a saved level keeps every option of the text format', async () => {
  const level = parseAscii(`[map]\nP.\n##\n[entities]
platform 0,0 2x1 move=1,0 ease paused pivot=0,-2 orbit=-3 swing=30 outline=0,1>1,0>2,1 angle=5 spin=2 tilt=9
platform 0,0 outline=ellipse startWhenStoodOn crumble=1 returnAfter=0
gravity 0,0 direction=left`);
  const [saved] = await openFiles({ 'a.json': writeLevelJson([level]) });
  expect(level.zones[0].gravityDirection).toBe('left');
  expect([saved.platforms, saved.zones]).toEqual([level.platforms, level.zones]);
});
