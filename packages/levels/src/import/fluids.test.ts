import { expect, test } from 'vitest';
import { box, objects, open, picture, property, tiles } from '../../fixtures/sketch.js';

const basin = tiles('Ground', '....|1..1|1111');

test.each([
  ['a layer', tiles('Deep water', '....|1111|....'), []],
  ['a class', tiles('Things', '....|.22.|....'), [{}, { type: 'Water' }]],
  ['a property', tiles('Things', '....|.22.|....'), [{}, { properties: [property('isWater', 'bool', true)] }]],
])('water by %s is cells tagged water, and leaves the ground as it is', async (_, layer, list) => {
  const level = await open([basin, layer], { tiles: list });
  expect([picture(level), level.zones]).toEqual(['....|#~~#|####', []]);
  expect(level.shapes[level.cells[5] - 1].tag).toBe('water');
});

test('water over a ladder, or off the grid, is one zone', async () => {
  const ladder = await open([basin, tiles('Ladders', '.1..|.1..|....'), tiles('Water', '.11.|.11.|....')]);
  expect(ladder.zones).toEqual([{ x: 16, y: 0, width: 16, height: 32, tag: 'water' }]);
  const shifted = await open([basin, tiles('Water', '.11.|.11.|....', { offsety: 3 })]);
  expect(shifted.zones).toEqual([{ x: 16, y: 3, width: 32, height: 32, tag: 'water' }]);
});

test('objects give water, currents and wind, but not a thing that only has the word in its name', async () => {
  const level = await open([
    basin,
    objects(
      'Things',
      box(16, 20, 32, 12, { type: 'Water' }),
      box(16, 24, 32, 8, { type: 'Current', properties: [property('flowX', 'float', 40)] }),
      box(0, 0, 8, 16, { type: 'Updraft' }),
      box(0, 0, 8, 8, { type: 'WaterBottle' }),
    ),
  ]);
  expect(level.zones).toEqual([
    { x: 16, y: 20, width: 32, height: 12, tag: 'water' },
    { x: 16, y: 24, width: 32, height: 8, tag: 'water', flow: { x: 40, y: 0 } },
    { x: 0, y: 0, width: 8, height: 16, tag: 'wind', flow: { x: 0, y: -120 } },
  ]);
});
