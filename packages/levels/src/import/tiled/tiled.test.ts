import { readFileSync } from 'node:fs';
import { deflateSync, gzipSync } from 'node:zlib';
import { tileShape } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { LevelError } from '../../index.js';
import { loadLevels } from '../../node.js';
import { readLevels } from '../index.js';

const fixture = (name) => new URL(`../../../fixtures/maps/${name}`, import.meta.url);
const sheet =
  '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="t.png" width="64" height="16"/></tileset>';
const tmx = (body, head = '') => `<map ${head} width="2" height="2" tilewidth="16" tileheight="16">${body}</map>`;
const ground = (data, head = '') => `<layer name="Ground" width="2" height="2" ${head}>${data}</layer>`;
const csv = (gids) => `<data encoding="csv">${gids}</data>`;
const packed = (compression, bytes) =>
  `<data encoding="base64" compression="${compression}">\n  ${Buffer.from(bytes).toString('base64')}\n</data>`;
const gids = (...list) => new Uint8Array(Uint32Array.from(list).buffer);
const open = async (map, others = {}) =>
  (await readLevels('maps/a.tmx', (path) => ({ 'maps/a.tmx': map, ...others })[path]))[0];
const shapeAt = (level, column, row) => level.shapes[level.cells[row * level.columns + column] - 1];

test('a map is read with its tileset and template', async () => {
  const [level] = await loadLevels(fixture('yard.tmx'));
  expect(level.spawn).toEqual({ x: 40, y: 144 });
  expect(level.entities).toEqual([
    { id: 2, type: 'coin', x: 96, y: 128, width: 16, height: 16, properties: { points: 5, value: 5 } },
    { id: 3, type: 'goal', x: 288, y: 112, width: 16, height: 32 },
    { id: 4, type: 'Owl', name: 'Hoot', x: 200, y: 40, width: 12, height: 12, properties: { wise: true } },
  ]);
  // The slope's polygon stops a pixel short of its corner.
  expect(shapeAt(level, 9, 8)).toEqual({ pixels: tileShape('slope45').pixels, gradient: 1 });
  expect(shapeAt(level, 12, 8)).toEqual({ pixels: tileShape('slope45:x').pixels, gradient: -1 });
  expect([shapeAt(level, 4, 5).name, shapeAt(level, 16, 8).name, shapeAt(level, 1, 2)]).toEqual([
    'plank',
    'spikes',
    undefined,
  ]);
  expect(level.art.images).toEqual([{ path: 'parts/yard.png' }]);
  expect(level.art.layers[2].sprites).toMatchObject([{ x: 96, y: 128, entity: 0 }]);
});

test.each(['yard.tmj', 'yard-zstd.tmx'])('%s gives the same level', async (name) => {
  const [[level], [original]] = await Promise.all([loadLevels(fixture(name)), loadLevels(fixture('yard.tmx'))]);
  expect({ ...level, name: 'yard' }).toEqual(original);
});

const plain = tmx(sheet + ground(csv('0,0,1,2147483650')));
test.each(
  Object.entries({
    elements: tmx(sheet + ground('<data><tile/><tile gid="0"/><tile gid="1"/><tile gid="2147483650"/></data>')),
    base64: tmx(sheet + ground(packed('', gids(0, 0, 1, 2147483650)))),
    zlib: tmx(sheet + ground(packed('zlib', deflateSync(gids(0, 0, 1, 2147483650))))),
    gzip: tmx(sheet + ground(packed('gzip', gzipSync(gids(0, 0, 1, 2147483650))))),
    'a byte-order mark and CRLF': Buffer.from(`\uFEFF\r\n${plain.replaceAll('><', '>\r\n<')}`),
    'UTF-16': Buffer.from(`\uFEFF<?xml version="1.0" encoding="UTF-16"?>${plain}`, 'utf16le'),
    'big-endian UTF-16 with no mark': Buffer.from(plain, 'utf16le').swap16(),
  }),
)('%s gives the same level as CSV', async (_, map) => expect(await open(map)).toEqual(await open(plain)));

test('paths are relative to the file that names them, with either slash', async () => {
  const level = await open(tmx(`<tileset firstgid="1" source="..\\sets\\größe.TSX"/>${ground(csv('0,0,1,1'))}`), {
    'sets/größe.TSX': sheet.replace('t.png', 'art\\t.png'),
  });
  expect(level.art.images).toEqual([{ path: '../sets/art/t.png' }]);
});

test('a file on disk is found whatever its case', async () => {
  expect((await loadLevels(fixture('YARD.TMX')))[0].columns).toBe(20);
});

test('chunks can be negative, and group offsets, opacity and parallax add up', async () => {
  const chunk = '<data encoding="csv"><chunk x="-16" y="-2" width="2" height="1">1,1</chunk></data>';
  const far = ground(chunk, 'opacity="0.5" parallaxx="0.5"');
  const level = await open(
    tmx(`${sheet}<group offsetx="3" opacity="0.5">${ground(chunk, 'offsetx="1"')}${far}</group>`, 'infinite="1"'),
  );
  expect(level.art.layers).toMatchObject([
    { grid: { x: -252, y: -32 } },
    { opacity: 0.25, parallax: { x: 0.5, y: 1 } },
  ]);
  expect(shapeAt(level, (-252 - level.origin.x) / 16, (-32 - level.origin.y) / 16).name).toBe('solid');
});

test('the diagonal flip comes first and turns the collision with the art', async () => {
  const corner = sheet.replace(
    '</tileset>',
    '<tile id="0"><objectgroup><object width="8" height="4"/></objectgroup></tile></tileset>',
  );
  const { pixels } = shapeAt(await open(tmx(corner + ground(csv(`0,0,0,${0xa000_0001}`)))), 1, 1);
  expect([pixels[7], pixels[8]]).toEqual(['............####', '................']);
});

test('a large tile reaches up and right, moved by its offset, cut from a sheet with margins', async () => {
  const large =
    '<tileset firstgid="1" tilewidth="32" tileheight="32" margin="1" spacing="2">' +
    '<tileoffset x="0" y="16"/><image source="t.png" width="68" height="34"/></tileset>';
  const level = await open(tmx(large + ground(csv('0,0,2,0'))));
  expect(level.cells).toEqual([0, 0, 1, 1]);
  expect(level.art.tiles).toEqual([{ image: 0, x: 35, y: 1, width: 32, height: 32, offset: { x: 0, y: 16 } }]);
  expect(level.settings.scale).toBe(32);
});

test.each([
  ['', 0, { x: 16, y: 8, width: 16, height: 8 }],
  ['objectalignment="center"', 0, { x: 8, y: 12, width: 16, height: 8 }],
  ['', 90, { x: 16, y: 16, width: 8, height: 16 }],
])('a tile object anchored by %j and turned %i° about that', async (alignment, rotation, box) => {
  const object = `<object type="Crate" gid="1" x="16" y="16" width="16" height="8" rotation="${rotation}"/>`;
  const level = await open(tmx(`${sheet.replace('name=', `${alignment} name=`)}<objectgroup>${object}</objectgroup>`));
  expect(level.entities).toEqual([{ type: 'Crate', ...box }]);
});

test('an instance overrides its template, which overrides its tile from its own tileset', async () => {
  const properties = (value, ...names) =>
    `<properties>${names.map((name) => `<property name="${name}" value="${value}"/>`).join('')}</properties>`;
  const level = await open(
    tmx(`${sheet}<objectgroup><object template="t/a.tx">${properties('instance', 'a')}</object></objectgroup>`),
    {
      'maps/t/a.tx': `<template><tileset firstgid="1" source="b.tsx"/><object gid="8">${properties('template', 'a', 'b')}</object></template>`,
      'maps/t/b.tsx':
        `<tileset tilewidth="9" tileheight="9"><tile id="7" class="Owl">${properties('tile', 'a', 'b', 'c')}` +
        `<image source="o.png" width="5" height="6"/></tile></tileset>`,
    },
  );
  expect(level.entities).toEqual([
    { type: 'Owl', x: 0, y: -6, width: 5, height: 6, properties: { a: 'instance', b: 'template', c: 'tile' } },
  ]);
});

test('properties keep their types', async () => {
  const level = await open(
    tmx(`<properties><property name="note">two\nlines</property><property name="abilities" value="dash, ladder"/>
      <property name="boss" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
      <property name="laps" type="list"><item type="float" value="1.5"/><item type="bool" value="false"/></property></properties>`),
  );
  expect(level.settings).toMatchObject({
    abilities: ['dash', 'ladder'],
    properties: { note: 'two\nlines', boss: { hp: 3 }, laps: [1.5, false] },
  });
});

test('JSON from before Tiled 1.2 keys tiles and properties by name', async () => {
  const tileset = {
    firstgid: 1,
    image: 't.png',
    tilewidth: 16,
    tileheight: 16,
    tileproperties: { 1: { oneway: 'true' } },
  };
  const layers = [{ type: 'tilelayer', name: 'x', width: 2, height: 1, data: [1, 2], properties: { solid: 'true' } }];
  const level = await open(
    JSON.stringify({ version: 1, width: 2, height: 1, tilewidth: 16, tileheight: 16, tilesets: [tileset], layers }),
  );
  expect(level.shapes.map(({ name }) => name)).toEqual(['solid', 'plank']);
});

describe('bad input gives one error with the file, the place and the cause', () => {
  const selfish = { 'maps/a.tx': '<template><object template="a.tx"/></template>' };
  const circular = {
    'maps/a.tx': '<template><tileset firstgid="1" source="b.tsx"/><object/></template>',
    'maps/b.tsx':
      '<tileset tilewidth="1" tileheight="1"><tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>',
  };
  const zstd = readFileSync(fixture('yard-zstd.tmx'), 'utf8').match(/<data.*?<\/data>/)[0];
  const greedy = packed('zstd', [0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 1, 0, 0]);
  test.each([
    [/a\.tmx, line 1, column \d+: The XML is cut off/, plain.slice(0, -20)],
    [/a\.tmx, tilesets\[0\]: The tileset "gone\.tsx" is missing/, tmx('<tileset firstgid="1" source="x/gone.tsx"/>')],
    [/layer "Ground": It has 3 cells of data, but its size needs 4/, tmx(sheet + ground(csv('0,0,1')))],
    [/layer "Ground": Cell 2 is "x"/, tmx(sheet + ground(csv('0,0,x,1')))],
    [/more than 4 cells/, tmx(sheet + ground(packed('zlib', deflateSync(new Uint8Array(1e6)))))],
    [/zlib tile data is damaged/, tmx(sheet + ground(packed('zlib', deflateSync(gids(1, 2, 3, 4)).subarray(0, 9))))],
    [/more data than the layer has cells/, tmx(sheet + ground(zstd))],
    [/zstd.*over the size limit/, tmx(sheet + ground(greedy))],
    [
      /a\.tx, object: The template "a\.tx" names itself/,
      tmx('<objectgroup><object template="a.tx"/></objectgroup>'),
      selfish,
    ],
    [/b\.tsx, .*names itself/, tmx('<objectgroup><object template="a.tx"/></objectgroup>'), circular],
    [/orientation: The map is isometric/, tmx('', 'orientation="isometric"')],
    [/orientation: The map is staggered/, tmx('', 'orientation="staggered"')],
    [/100000 × 100000 cells, over the limit/, tmx('<layer width="100000" height="100000"><data/></layer>')],
    [/over the limit/, tmx('').replace('width="2" height="2"', 'width="90000" height="90000"')],
    [/nests more than 128/, tmx('<group>'.repeat(200) + '</group>'.repeat(200))],
    [/nests more than 128/, tmx('<group>'.repeat(50_000) + '</group>'.repeat(50_000))],
    [/nests more than 128/, `{"layers":${'['.repeat(50_000)}`],
    [/object 4, x: Found "left"/, tmx('<objectgroup><object id="4" x="left"/></objectgroup>')],
    [/a Tiled tileset, not a map/, sheet],
    [/not a map/, '{"name":"a package"}'],
    [/not a map/, '<html></html>'],
    [/binary/, readFileSync(fixture('parts/yard.png'))],
    [/empty/, ''],
  ])('%s', async (message, map, others) => {
    const error = await open(map, others).catch((caught) => caught);
    expect(error).toBeInstanceOf(LevelError);
    expect(error.message).toMatch(message);
  });

  test.each(['https://example.invalid/t.tsx', '//example.invalid/t.tsx', '\\\\example.invalid\\t.tsx'])(
    '%s is never asked for',
    async (url) => {
      const asked = [];
      const read = (map) => readLevels('a.tmx', (path) => (asked.push(path) && path === 'a.tmx' ? map : undefined));
      await expect(read(tmx(`<tileset firstgid="1" source="${url}"/>`))).rejects.toThrow(/another site/);
      expect((await read(plain.replace('t.png', url)))[0].art).toBeUndefined();
      expect(asked).toEqual(['a.tmx', 'a.tmx']);
    },
  );
});
