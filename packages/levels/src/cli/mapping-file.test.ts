import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parseMapping, writeMapping } from '../import/index.js';
import { loadLevels } from '../node.js';
import { run } from './run.js';

const fixture = (name) => new URL(`../../fixtures/${name}`, import.meta.url);
const sample = readFileSync(fixture('map-v1.surefoot.map.json'), 'utf8');
let folder: string;
let yard: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'surefoot-'));
  cpSync(fixture('maps'), join(folder, 'maps'), { recursive: true });
  yard = join(folder, 'maps/yard.tmx');
});
afterEach(() => rmSync(folder, { recursive: true }));

async function surefoot(...args) {
  const errors = [];
  return { status: await run(args, { log() {}, error: (line) => errors.push(line) }), errors: errors.join('\n') };
}
const owlOf = async (path, options?) => (await loadLevels(path, options))[0].entities.at(-1).type;

test('the version 1 sample applies from a folder above, under the mapping option, and may have spare keys', async () => {
  writeFileSync(join(folder, 'surefoot.map.json'), sample);
  expect((await loadLevels(yard))[0].spawn).toEqual({ x: 56, y: 144 });
  expect(await owlOf(relative('.', yard))).toBe('checkpoint');
  expect(await owlOf(yard, { mapping: { 'class:Owl': 'coin' } })).toBe('coin');
  expect(writeMapping(parseMapping(sample))).toBe(sample);
});

test('the nearest file wins, and may be a bare mapping', async () => {
  writeFileSync(join(folder, 'surefoot.map.json'), sample);
  writeFileSync(join(folder, 'maps/surefoot.map.json'), '\uFEFF{ "class:Owl": "goal" }\r\n');
  expect(await owlOf(yard)).toBe('goal');
});

test.each([
  ['{ "class:Owl": "con" }', /surefoot\.map\.json, mapping "class:Owl": .*Did you mean "coin"/],
  ['{ "version": 2, "mapping": {} }', /newest known is 1/],
  ['[]', /surefoot\.map\.json/],
  ['{ "a": ', /surefoot\.map\.json, line 1.*cut off/],
])('%s is refused, and not written over', async (text, message) => {
  writeFileSync(join(folder, 'surefoot.map.json'), text);
  expect(await surefoot('info', yard, '--write-map')).toEqual({ status: 2, errors: expect.stringMatching(message) });
  expect(readFileSync(join(folder, 'surefoot.map.json'), 'utf8')).toBe(text);
});

test('info writes the guesses without changing the level, and later keeps what is there', async () => {
  const [{ source: _, ...before }] = await loadLevels(yard);
  expect((await surefoot('info', yard, '--write-map')).errors).toMatch(/Wrote \d+ entries/);
  expect((await loadLevels(yard))[0]).toMatchObject(before);
  await surefoot('info', join(folder, 'maps/house.ldtk'), '--write-map', '--level', 'Cellar', '--map', 'spawn=24,48');
  expect(parseMapping(readFileSync(join(folder, 'maps/surefoot.map.json'), 'utf8'))).toMatchObject({
    'class:Owl': 'entity',
    'value:water': 'water',
    'spawn:Cellar': '24,48',
  });
});

test('a command prints the warnings of its map', async () => {
  cpSync(fixture('faults/tile-deleted.tmx'), join(folder, 'a.tmx'));
  expect(await surefoot('info', join(folder, 'a.tmx'))).toEqual({
    status: 0,
    errors: expect.stringMatching(/warning: .*cell 2,2/),
  });
});
