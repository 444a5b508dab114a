import { expect, test } from 'vitest';
import { checkCollisionSource, createCharacter, createWorld, tileShape } from '../index.js';

const rows = Array.from({ length: 20 }, (_, y) =>
  Array.from({ length: 40 }, (_, x) => y > 17 || (x + 3 * y) % 7 === 0),
);
const bounds = { x: 0, y: 0, width: 640, height: 320 };
const slope = tileShape('slope45');

/** A correct source over `rows`, with any of its parts replaced. */
function tiles({
  first = (start) => Math.floor(start / 16),
  last = (end) => Math.floor((end - 1) / 16),
  at = (column, row) => rows[row]?.[column],
  report = (found, x, y, _box) => (y < 100 ? found.shape(x, y, slope) : found.box(x, y, 16, 16)),
} = {}) {
  function query(box, found) {
    for (let row = first(box.y); row <= last(box.y + box.height); row++) {
      for (let column = first(box.x); column <= last(box.x + box.width); column++) {
        if (at(column, row)) report(found, column * 16, row * 16, box);
      }
    }
  }
  return { tileSize: 16, bounds, query };
}

test('a correct source has no findings, and carries a character', () => {
  expect(checkCollisionSource(tiles())).toEqual([]);
  const hero = createCharacter({ world: createWorld(tiles()), position: { x: 8, y: 280 } });
  for (let tick = 0; tick < 30; tick++) hero.step();
  expect(hero.position).toEqual({ x: 8, y: 288 });
});

test('reporting too much, twice, or in any order is fine', () => {
  const boxes = [0, 100, 100, 300];
  const query = (_, found) => boxes.reverse().forEach((x) => found.box(x, 200, 90, 40));
  expect(checkCollisionSource({ tileSize: 16, bounds, query })).toEqual([]);
});

let calls = 0;
const clip = (found, x, y, box) => found.box(Math.max(x, box.x), y, x + 16 - Math.max(x, box.x), 16);

test.each([
  ['leaves out the last tile', 'missed', 'only for a larger box', { last: (end) => Math.floor(end / 16) - 1 }],
  ['leaves out the first tile', 'missed', 'only for a larger box', { first: (start) => Math.ceil(start / 16) }],
  ['is one pixel short', 'missed', 'only for a larger box', { last: (end) => Math.floor((end - 2) / 16) }],
  ['clips to the box', 'dependsOnBox', 'do not clip', { report: clip }],
  ['gives fractions', 'invalid', 'box x is 0.5', { report: (found, x, y) => found.box(x + 0.5, y, 16, 16) }],
  ['gives a bad shape', 'invalid', 'shape.pixels', { report: (found, x, y) => found.shape(x, y, { pixels: ['x'] }) }],
  ['makes new shapes', 'freshShapes', 'once', { report: (found, x, y) => found.shape(x, y, { ...slope }) }],
  ['indexes outside', 'throws', 'TypeError', { at: (column, row) => rows[row][column] }],
  ['changes its mind', 'unstable', 'one of two', { report: (found, x, y) => found.box(x, y + calls++, 16, 1e6) }],
  ['reports nothing', 'empty', 'found.box', { at: () => false }],
])('a source that %s is found %s', (_, problem, words, fault) => {
  expect(checkCollisionSource(tiles(fault))).toEqual([
    { problem, message: expect.stringContaining(words), box: expect.any(Object) },
  ]);
});

test('a source that files long boxes under their left edge alone is found out', () => {
  const query = (box, found) => box.x <= 64 && box.x + box.width > 64 && found.box(64, 200, 400, 40);
  expect(checkCollisionSource({ tileSize: 16, bounds, query }).map(({ problem }) => problem)).toEqual(['missed']);
});

test('an async query is invalid, and what is no source is refused', () => {
  expect(checkCollisionSource({ ...tiles(), query: async () => {} })[0].message).toContain('promise');
  expect(() => checkCollisionSource({ tileSize: 16, bounds })).toThrow('source.query is undefined');
});
