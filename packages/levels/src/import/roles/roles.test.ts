import { createCharacter, createWorld } from '@surefoot/controller';
import { expect, test } from 'vitest';
import { readLevels } from '../index.js';
import { roleOfName } from './vocabulary.js';

const on = (...names) => names.map((name) => ({ name, type: 'bool', value: true }));
/** In the pictures of layers: t is a plain tile, c collides, x collides and kills, n does not collide, s is a slope. */
const kinds = {
  t: {},
  c: { properties: on('collides') },
  x: { properties: on('collides', 'isLethal') },
  n: { properties: [{ name: 'collides', type: 'bool', value: false }] },
  s: { type: 'Slope' },
  k: { objectgroup: { objects: [{ width: 8, height: 8 }] } },
};
const tiles = (name, rows, more = {}) => {
  const data = rows
    .replaceAll(' ', '')
    .split('')
    .map((letter) => Object.keys(kinds).indexOf(letter) + 1);
  return { type: 'tilelayer', name, width: 4, height: 3, data, ...more };
};
const objects = (name, ...list) => ({
  type: 'objectgroup',
  name,
  objects: list.map((object, index) => ({ id: index + 1, ...object })),
});
const floor = tiles('Ground', '.... .... tttt');

async function open(layers, mapping = {}) {
  const tilesets = [
    {
      firstgid: 1,
      name: 'set',
      image: 't.png',
      tilewidth: 16,
      tileheight: 16,
      tiles: Object.values(kinds).map((tile, id) => ({ id, ...tile })),
    },
  ];
  const map = JSON.stringify({ type: 'map', width: 4, height: 3, tilewidth: 16, tileheight: 16, tilesets, layers });
  return (await readLevels('a.tmj', () => map, { mapping }))[0];
}

/** The pixel near the top left of each cell. */
const picture = (level) =>
  level.cells
    .map((id) => level.shapes[id - 1]?.pixels[1][1] ?? '.')
    .join('')
    .replace(/.{4}(?!$)/g, '$& ');

test.each([
  ['Platforms', 'layer', 'solid'],
  ['platform', 'object', 'oneWay'],
  ['One-Way Platforms', 'layer', 'oneWay'],
  ['MOVING_PLATFORM', 'object', 'movingPlatform'],
  ["Don't Touch", 'layer', 'hazard'],
  ['Player Death Zones', 'layer', 'hazard'],
  ['Background walls', 'layer', 'none'],
  ['player_spawn_1', 'object', 'spawn'],
  ['EnemySpawn', 'object', 'entity'],
  ['PlayerBullet', 'object', undefined],
  ['Check Point', 'object', 'checkpoint'],
  ['Cherries', 'layer', 'coin'],
  ['Skills', 'layer', undefined],
  ['Underground', 'layer', undefined],
])('%s, on a %s, means %s', (name, setting, role) => expect(roleOfName(name, setting)?.role).toBe(role));

test.each([
  ['hazard beats solid', [tiles('A', '.... .... cxct')], '.... .... #^#.'],
  ['a hazard layer beats the ground', [tiles('Lava', '.... .... .c..'), floor], '.... .... #^##'],
  ['a background limits its tiles', [tiles('Background', 'cccc .... ....'), floor], '.... .... ####'],
  ['where tiles are marked, only those collide', [tiles('Ground', '.... tn.. cccc')], '.... .... ####'],
  ['a collision shape alone is not solid', [tiles('A', 'k... .... ....'), floor], '.... .... ####'],
  [
    'a hidden layer can hold the collision',
    [tiles('Ground', '.... tttt tttt'), tiles('Collision', 't... tttt ttt.', { visible: false })],
    '#... #### ###.',
  ],
  [
    'a group gives its role',
    [{ type: 'group', name: 'Solids', layers: [tiles('A', 't... .... ....')] }, floor],
    '#... .... ####',
  ],
  [
    'with nothing marked, the likeliest layer is ground',
    [tiles('1', 'tttt tttt tttt'), tiles('2', '.... .... ttt.'), tiles('3', '.... t... ....')],
    '.... .... ###.',
  ],
])('%s', async (_, layers, expected) => expect(picture(await open(layers))).toBe(expected));

test('a slope with no shape leans on its solid neighbour', async () => {
  const level = await open([tiles('Ground', '.... sts. tttt')]);
  expect([4, 6].map((index) => level.shapes[level.cells[index] - 1].name)).toEqual(['slope45', 'slope45:x']);
});

test('a character stands on turned rectangles, ellipses and lines', async () => {
  const heightOn = async (shape) => {
    const level = await open([objects('Collision', shape), objects('A', { name: 'hero', x: 32, y: 14, point: true })]);
    const hero = createCharacter({ world: createWorld(level), position: level.spawn });
    for (let tick = 0; tick < 60; tick++) hero.step({});
    return hero.grounded && hero.position.y;
  };
  expect(await heightOn({ x: 40, y: 21, width: 20, height: 16, rotation: 90 })).toBe(21);
  expect(await heightOn({ x: 2, y: 25, width: 60, height: 20, ellipse: true })).toBe(25);
  expect(
    await heightOn({
      x: 0,
      y: 37,
      type: 'platform',
      polyline: [
        { x: 0, y: 0 },
        { x: 64, y: 0 },
      ],
    }),
  ).toBe(37);
});

test('a ladder off the grid is a zone with a top to stand on', async () => {
  const level = await open([floor, objects('A', { type: 'climbable', x: 1, y: 0, width: 10, height: 32 })]);
  expect(level.zones).toEqual([{ x: 1, y: 0, width: 10, height: 32, tag: 'ladder' }]);
  expect(picture(level)).toBe('=... .... ####');
});

test.each([
  [
    { path: 2, speed: 25 },
    { x: 16, y: 24, point: true },
    { y: 8, path: [{ x: 16, y: 24 }], speed: 25 },
  ],
  [
    { line: 'rail' },
    {
      name: 'rail',
      x: 20,
      y: 10,
      polyline: [
        { x: 0, y: 0 },
        { x: 30, y: 0 },
      ],
    },
    { y: 8, path: [{ x: 46, y: 8 }] },
  ],
  [
    { boundary_top: 48, boundary_bottom: 12, change_y: -2 },
    { name: 'hero' },
    { y: 0, path: [{ x: 16, y: 32 }], speed: 120, phase: 0.125 },
  ],
])('a platform moves by %j', async (properties, guide, expected) => {
  const level = await open([
    floor,
    objects('A', { type: 'platform', x: 16, y: 8, width: 16, height: 4, properties }, guide),
  ]);
  expect(level.platforms).toMatchObject([{ x: 16, oneWay: true, ...expected }]);
  expect(level.entities).toEqual([]);
});

test('a layer of coins gives entities, each tied to its picture', async () => {
  const level = await open([floor, tiles('Coins', '.t.t .... ....')]);
  expect(level.entities.map(({ type, x }) => `${type} ${x}`)).toEqual(['coin 16', 'coin 48']);
});

test('a spawn in the ground is lifted out, and a guessed one keeps clear of hazards', async () => {
  expect((await open([floor, objects('A', { name: 'Player', x: 8, y: 20, width: 16, height: 16 })])).spawn).toEqual({
    x: 16,
    y: 32,
  });
  expect((await open([tiles('A', '.... .... cccx')])).spawn).toEqual({ x: 8, y: 32 });
});

test('every guess can be overridden by its key', async () => {
  const layers = [
    tiles('Background', 't... .... ....'),
    tiles('A', '.... ...x cccc'),
    objects('B', { type: 'Owl', width: 4, height: 4 }, { name: 'exit' }),
  ];
  const { source } = await open(layers);
  expect(source.guesses.map(({ key }) => key)).toEqual([
    'layer:Background',
    'property:isLethal',
    'property:collides',
    'class:Owl',
    'name:exit',
    'spawn',
  ]);
  const level = await open(layers, {
    'layer:Background': 'solid',
    'property:isLethal': 'none',
    'tile:set/1': 'oneWay',
    'class:Owl': 'coin',
    'name:exit': 'checkpoint',
    spawn: '30,5',
  });
  expect(picture(level)).toBe('#... .... ====');
  expect(level.entities.map(({ type }) => type)).toEqual(['coin', 'checkpoint']);
  expect(level).toMatchObject({ spawn: { x: 30, y: 5 }, source: { guesses: [] } });
});

test('a mapping with a wrong key or role is refused', async () => {
  await expect(open([floor], { 'layer:Grund': 'solid' })).rejects.toThrow(/mapping "layer:Grund": Nothing in the map/);
  await expect(open([floor], { 'layer:Ground': 'hard' })).rejects.toThrow(/"hard" is not a role.*solid/);
});
