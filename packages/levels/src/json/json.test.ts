import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LevelError, parseAscii, parseLevelJson, writeLevelJson } from '../index.js';
import { loadLevels } from '../node.js';

const fixture = (name) => new URL(`../../fixtures/${name}`, import.meta.url);

test.each(['level-v1.txt', 'maps/yard.tmx', 'maps/house.ldtk'])('%s comes back the same', async (name) => {
  const levels = await loadLevels(fixture(name));
  expect(parseLevelJson(writeLevelJson(levels))).toStrictEqual(levels);
});

test('the version 1 sample opens', () => {
  const [level] = parseLevelJson(readFileSync(fixture('level-v1.surefoot.json'), 'utf8'));
  expect(level).toMatchObject({ name: 'yard', columns: 20, rows: 12, spawn: { x: 40, y: 144 } });
  expect(level.cells.filter(Boolean)).toHaveLength(68);
  expect(level.art.layers[0].grid.cells).toEqual([8, 9, 14]);
});

test.each([
  ['"version": 1', '"version": 2', /version 2.*Upgrade/],
  ['"2*1"', '"3*1"', /levels\[0\]\.cells\[1\]: This row has 3 cells, not 2/],
  ['"2*1"', '"2*7"', /not a cell from 0 to 1/],
  ['"rows": 2', '"rows": 16000000', /within 16777216 cells/],
  ['"spawn": {"x":2', '"spawn": {"x":"2"', /spawn\.x: Found "2", but expected number/],
  ['"####"', '"##?#"', /pixels\[0\]/],
  [/\]\n\}\n$/, '', /line \d+.*cut off/],
])('a file with %s changed is refused', (from, to, message) => {
  const text = writeLevelJson(parseAscii('P.\n##', { tileSize: 4 })).replace(from, to);
  expect(() => parseLevelJson(text)).toThrow(LevelError);
  expect(() => parseLevelJson(text)).toThrow(message);
});
