import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { checkCollisionSource, createCharacter, createWorld } from '@surefoot/controller';
import { shapesIn } from '@surefoot/controller/tools';
import { tilemapSource } from '@surefoot/phaser';
import { expect, test, vi } from 'vitest';

// Phaser probes the browser as it loads. Its map reader and its tiles need none of the answers.
const require = createRequire(import.meta.url);
const pathOf = (name: string) => join(dirname(require.resolve('phaser/package.json')), 'src', `${name}.js`);
require.cache[pathOf('device/index')] = { exports: { os: {}, browser: {}, features: {} }, loaded: true } as never;
const parse = require(pathOf('tilemaps/parsers/tiled/ParseJSONTiled'));
const setCollision = require(pathOf('tilemaps/components/SetCollision'));

const slope = {
  x: 0,
  y: 16,
  polygon: [
    { x: 0, y: 0 },
    { x: 16, y: -16 },
    { x: 16, y: 0 },
  ],
};
const on = (name: string, value: unknown = true) => ({ name, value });
const tileset = {
  name: 'tiles',
  image: 'tiles.png',
  firstgid: 1,
  tilewidth: 16,
  tileheight: 16,
  imagewidth: 128,
  imageheight: 16,
  tiles: [
    { id: 1, objectgroup: { objects: [slope] } },
    {
      id: 2,
      properties: [on('hazard'), on('cause', 'thorns')],
      objectgroup: { objects: [{ x: 0, y: 8, width: 16, height: 8 }] },
    },
    { id: 3, type: 'Ladder' },
    { id: 4, properties: [on('conveyor', 60)] },
  ],
};

/** A layer as Phaser reads it from Tiled. Tiles 1, 2 and 5 collide. */
function layerOf(rows: number[][], changes = {}, tileheight = 16) {
  const [width, height] = [rows[0].length, rows.length];
  const layers = [
    { type: 'tilelayer', name: 'ground', x: 0, y: 0, width, height, data: rows.flat(), opacity: 1, visible: true },
  ];
  const map = parse(
    'map',
    { version: 1.2, orientation: 'orthogonal', width, height, tilewidth: 16, tileheight, layers, tilesets: [tileset] },
    false,
  );
  const [data] = map.layers;
  const layer = { layer: data, x: 0, y: 0, scaleX: 1, scaleY: 1, gidMap: Array(9).fill(map.tilesets[0]), ...changes };
  data.tilemapLayer = layer;
  setCollision([1, 2, 5], true, false, data);
  return layer;
}

function play(source, x: number, y: number) {
  const hero = createCharacter({ world: createWorld(source), position: { x, y } });
  const run = (ticks: number, input = {}) => {
    for (let i = 0; i < ticks; i++) {
      hero.world.step();
      hero.step(input);
    }
    return hero.position;
  };
  return { hero, run };
}

test('flags decide what collides, from the next tick on', () => {
  const layer = layerOf([[0], [0], [1], [6], [1]]);
  const [, , [upper], [unflagged]] = layer.layer.data;
  const { run } = play(tilemapSource(layer), 8, 32);
  expect(run(10).y).toBe(32);
  upper.resetCollision(false);
  expect(run(60).y).toBe(64);
  unflagged.setCollision(false, false, true, false, false);
  expect(run(5).y).toBe(64);
  run(12, { jump: true });
  expect(run(60).y).toBe(48);
  layer.layer.data[3][0] = null;
  expect(run(60).y).toBe(64);
});

test('a drawn shape lies as Tiled flipped it', () => {
  const corner = (flags: number): string => {
    const world = createWorld(tilemapSource(layerOf([[2 + flags * 2 ** 29]])));
    const filled = ([x, y]) => shapesIn(world, { x, y, width: 1, height: 1 }).length;
    // The empty corner is opposite the right angle.
    return Object.entries({ topLeft: [1, 1], topRight: [14, 1], bottomLeft: [1, 14], bottomRight: [14, 14] })
      .filter(([, [x, y]]) => !filled([x + (x < 8 ? 2 : -2), y + (y < 8 ? 2 : -2)]))
      .map(([name]) => name)
      .join();
  };
  // The bits are sideways (4), upside down (2) and diagonal (1).
  expect([0, 4, 2, 6, 1, 5, 3, 7].map(corner)).toEqual(
    Array(2).fill(['topLeft', 'topRight', 'bottomLeft', 'bottomRight']).flat(),
  );
});

test.each([
  ['drawn', 2, {}],
  ['named', 7, { shapes: { 7: 'slope45' } }],
])('a %s slope on a moved and scaled layer is walked up', (_, tile, options) => {
  const source = tilemapSource(
    layerOf(
      [
        [0, tile, 1],
        [1, 1, 1],
      ],
      { x: -100, y: 50, scaleX: 2, scaleY: 2 },
    ),
    options,
  );
  expect([source.bounds, checkCollisionSource(source)]).toEqual([{ x: -100, y: 50, width: 96, height: 64 }, []]);
  expect(play(source, -90, 82).run(120, { moveX: 1 })).toEqual({ x: -9, y: 50 });
});

test('properties make hazards, ladders and belts, over several layers and oblong cells', () => {
  const source = tilemapSource([
    layerOf([
      [0, 0, 0],
      [5, 5, 5],
    ]),
    layerOf([[4, 0, 3]]),
  ]);
  const { hero, run } = play(source, 8, 16);
  const causes = [];
  hero.on('died', ({ cause }) => causes.push(cause));
  expect(shapesIn(hero.world, { x: 0, y: 0, width: 8, height: 8 }).map(({ kind }) => kind)).toEqual(['zone']);
  run(60);
  expect(causes).toEqual(['thorns']);
  expect(
    checkCollisionSource(
      tilemapSource(
        layerOf(
          [
            [0, 2, 1],
            [2, 1, 1],
            [1, 3, 1],
          ],
          {},
          8,
        ),
      ),
    ),
  ).toEqual([]);
});

test('what cannot be done is said', () => {
  expect(() => tilemapSource(null)).toThrow('layer is null; it must be a tilemap layer');
  expect(() => tilemapSource(layerOf([[1]], { scaleX: 1.1 }))).toThrow(/width of a tile of layer is 17.6/);
  expect(() => tilemapSource(layerOf([[1]]), { shapes: { 1: 'slope' } })).toThrow(/"slope"; it must be one of/);
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const layer = layerOf([[1, 1]]);
  for (const tile of layer.layer.data[0]) tile.setCollision(true, false, false, false, false);
  tilemapSource(layer);
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(/tile 1 collides on some sides only, and is taken as solid/)],
  ]);
  warn.mockRestore();
});
