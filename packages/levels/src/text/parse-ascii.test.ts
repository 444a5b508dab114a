import { readFileSync } from 'node:fs';
import { shapeNames } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { LevelError, parseAscii } from '../index.js';
import { standardLegend } from './characters.js';

const sample = readFileSync(new URL('../../fixtures/level-v1.txt', import.meta.url), 'utf8');
const shapeAt = (level, column, row) => level.shapes[level.cells[row * level.columns + column] - 1];

describe('a bare grid', () => {
  const grid = '..o.G\nP.C..\n##=^#';

  test('puts feet at the bottom middle of a cell', () => {
    const level = parseAscii(grid);
    expect(level).toMatchObject({ tileSize: 16, columns: 5, rows: 3, spawn: { x: 8, y: 32 } });
    expect(level.entities).toEqual([
      { type: 'coin', x: 32, y: 0, width: 16, height: 16 },
      { type: 'goal', x: 64, y: 0, width: 16, height: 16 },
      { type: 'checkpoint', x: 32, y: 16, width: 16, height: 16 },
    ]);
    expect([0, 2, 3].map((column) => shapeAt(level, column, 2).name)).toEqual(['solid', 'plank', 'spikes']);
    expect(parseAscii(grid, { tileSize: 35 }).spawn).toEqual({ x: 17.5, y: 70 });
  });

  test.each(
    Object.entries({
      CRLF: grid.replaceAll('\n', '\r\n'),
      'a byte-order mark': `\uFEFF${grid}`,
      'blank lines around it': `\n  \n${grid}\n\n\t\n`,
      'ragged rows': grid.replace('C..', 'C'),
      'spaces for dots': grid.replaceAll('.', ' '),
      'spaces after rows': grid.replaceAll('\n', '  \n'),
      'a heading and a comment': `[map]\n; note\n${grid}`,
    }),
  )('is the same with %s', (_, text) => expect(parseAscii(text)).toEqual(parseAscii(grid)));

  test('has a character for every standard shape', () => {
    const row = Object.keys(standardLegend).join('');
    const used = parseAscii(`${row}\n${row.replace('P', '.')}`).shapes.map(({ name }) => name.split(':')[0]);
    expect(new Set(used)).toEqual(new Set(shapeNames));
  });
});

test('the version 1 sample keeps its meaning', () => {
  const level = parseAscii(sample);
  expect(level).toMatchObject({
    name: 'Everything',
    origin: { x: -32, y: 16 },
    spawn: { x: -24, y: 64 },
    openSides: true,
  });
  expect(level.settings).toEqual({
    preset: 'snappy',
    tuning: { runSpeed: 140 },
    abilities: ['dash', 'ladder'],
    properties: { par: 30 },
  });
  expect(level.platforms).toEqual([
    { x: 16, y: 32, width: 32, height: 8, path: [{ x: 16, y: 0 }], speed: 40, oneWay: true },
  ]);
  expect(level.zones).toEqual([
    { x: 32, y: 48, width: 16, height: 8, hazard: { cause: 'steam', hurt: true } },
    { x: -32, y: 16, width: 48, height: 48, gravityScale: 0.5 },
  ]);
  expect(level.entities.map(({ type, properties }) => [type, properties])).toEqual([
    ['coin', undefined],
    ['gem', { value: 5 }],
    ['goal', undefined],
    ['slime', { hp: 3, says: 'two words' }],
  ]);
  expect(level.decor).toEqual({ background: ['..##......', '..........', '..........', '..........'] });
  expect([0, 1, 2].map((row) => shapeAt(level, 1, row).name)).toEqual(['ladderTop', 'ladder', 'ladder']);
  expect(shapeAt(level, 2, 3)).toMatchObject({ name: 'ice', surface: { friction: 0.1 } });
  expect(shapeAt(level, 3, 2).pixels[0]).toBe('............####');
});

test('places and sizes can be in pixels, and a path is measured from the origin', () => {
  const level = parseAscii('origin: 1,0\n[map]\nP\n[entities]\nplatform 3,5px 48x8px path=2,0>2,1 loop\ngoal 0,0 1x2');
  expect(level.platforms).toEqual([
    {
      x: 19,
      y: 5,
      width: 48,
      height: 8,
      path: [
        { x: 48, y: 0 },
        { x: 48, y: 16 },
      ],
      loop: true,
    },
  ]);
  expect(level.entities).toEqual([{ type: 'goal', x: 16, y: -16, width: 16, height: 32 }]);
});

test('water fills the cells of the things and open shapes that lie in it', () => {
  const level = parseAscii(['P.o.....', '#\\~oo~/#', '##~o~~##', '##^~=_##', '########'].join('\n'));
  const wet = (row: number) => [0, 1, 2, 3, 4, 5, 6, 7].map((x) => (shapeAt(level, x, row)?.tag ? '~' : '.')).join('');
  expect([0, 1, 2, 3, 4].map(wet)).toEqual(['........', '.~~~~~~.', '..~~~~..', '..~~~~..', '........']);
  expect(shapeAt(level, 2, 3)).toMatchObject({ name: 'spikes', hazard: { cause: 'spikes' }, tag: 'water' });
});

test('currents and wind are zones with a flow, and a drawn shape may still be called water', () => {
  const text =
    '[legend]\nq = water\n[shape water]\n#\n[map]\nPq\n[entities]\nwater 0,0 flow=-40,0\nwind 1,0 1x2 flow=0,-120';
  const level = parseAscii(text);
  expect(level.zones).toEqual([
    { x: 0, y: 0, width: 16, height: 16, tag: 'water', flow: { x: -40, y: 0 } },
    { x: 16, y: 0, width: 16, height: 32, tag: 'wind', flow: { x: 0, y: -120 } },
  ]);
  expect(shapeAt(level, 1, 0).pixels[0]).toBe('#'.repeat(16));
});

test.each([
  ['P\n[entities]\nwind 1,1', 3, 1, /no flow/],
  ['P\n[entities]\nwater 1,1 flow=40', 3, 11, /flow is "40".*two speeds/],
  ['\n\nP.?\n###', 3, 3, /Unknown character "\?".*\[legend\]/],
  ['P\t#', 1, 2, /Unknown character "\\t"/],
  ['...\n###', 1, 1, /no spawn.*Put a P/],
  ['P..\n..P', 2, 3, /second spawn.*line 1, column 1/],
  ['', 1, 1, /no map/],
  ['P\n[entities]\n  slime 1,1', 3, 3, /Unknown entity "slime".*entity slime/],
  ['P\n[entities]\nplatform 1;1', 3, 10, /not a place/],
  ['P\n[entities]\nplatform 1,1 0x1', 3, 14, /not a size/],
  ['P\n[entities]\nplatform 1,1 sped=3', 3, 14, /no option "sped".*speed/],
  ['P\n[entities]\ncoin 1,1 value=many', 3, 10, /value is "many"/],
  ['P\n[entities]\ngravity 1,1', 3, 1, /no scale/],
  ['P\n[entities]\nentity sign 0,0 text="oops', 3, 22, /never closed/],
  ['P\n[entites]', 2, 1, /Unknown section/],
  ['[legend]\nX = slop45\n[map]\nP', 2, 5, /Unknown shape.*slope45/],
  ['version: 2\n[map]\nP', 1, 1, /Upgrade/],
  ['tileSize: 2\n[map]\nP', 1, 11, /4 to 256/],
  ['preset: floaty\n[map]\nP', 1, 9, /Unknown preset.*snappy/],
  ['tuning: runSpeed=-1\n[map]\nP', 1, 9, /runSpeed is -1/],
  ['tuning: runSped=1\n[map]\nP', 1, 9, /runSped.*unknown/],
  ['name: Hills\nP', 1, 5, /\[map\] line/],
  ['P\n[background]\n##', 3, 2, /too wide/],
])('%j is refused at line %i, column %i', (text, line, column, message) => {
  const read = () => parseAscii(text, { file: 'a.txt' });
  expect(read).toThrow(LevelError);
  expect(read).toThrow(`a.txt, line ${line}, column ${column}: `);
  expect(read).toThrow(message);
});
