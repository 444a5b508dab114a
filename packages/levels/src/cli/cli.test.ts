import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineAbility, record } from '@surefoot/controller';
import { dash } from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { PNG } from 'pngjs';
import { afterAll, expect, test } from 'vitest';
import { parseAscii } from '../index.js';
import { loadLevels } from '../node.js';
import { commands } from './commands.js';
import { colours } from './picture.js';
import { run } from './run.js';

const fixture = (name) => fileURLToPath(new URL(`../../fixtures/maps/${name}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'surefoot-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function surefoot(...args) {
  const [out, errors] = [[], []];
  const status = await run(args, { log: (line) => out.push(line), error: (line) => errors.push(line) });
  return { status, out: out.join('\n'), errors };
}

test.each(Object.entries(commands))('%s has help that names its options', async (name, { options }) => {
  expect(await surefoot('--help')).toMatchObject({ status: 0, out: expect.stringContaining(name) });
  const { out } = await surefoot(name, '--help');
  for (const option of Object.keys(options)) expect(out).toContain(`--${option}`);
});

test('info lists layers and guesses, as JSON and for people', async () => {
  const { levels } = JSON.parse((await surefoot('info', fixture('yard.tmx'), '--json')).out);
  const layers = [
    { name: 'Background', count: 3 },
    { name: 'Ground', count: 68 },
    { name: 'Things', count: 4 },
  ];
  expect(levels).toMatchObject([{ name: 'yard', tileSize: 16, layers }]);
  expect((await surefoot('info', fixture('yard.tmx'))).out).toMatch(/layer:Ground +solid/);
  expect((await surefoot('info', fixture('yard.tmx'), '--map', 'class:Owl=coin')).out).toMatch(/coin +2/);
});

test('render draws collision and entities in their places', async () => {
  const out = join(folder, 'yard.png');
  expect((await surefoot('render', fixture('yard.tmx'), '-o', out, '--scale', '2')).status).toBe(0);
  const { width, data } = PNG.sync.read(readFileSync(out));
  const colourAt = (x, y) => data.readUIntBE((2 * y * width + 2 * x) * 4, 3);
  expect(width).toBe(640);
  expect([
    colourAt(0, 0),
    colourAt(0, 144),
    colourAt(64, 80),
    colourAt(264, 143),
    colourAt(96, 128),
    colourAt(40, 140),
  ]).toEqual([colours.empty, colours.solid, colours.oneWay, colours.hazard, colours.coin, colours.spawn]);
});

test('convert loses nothing, and never writes over its input', async () => {
  const out = join(folder, 'house.json');
  await surefoot('convert', fixture('house.ldtk'), '--out', out);
  expect(await loadLevels(out)).toEqual(await loadLevels(fixture('house.ldtk')));
  expect(await surefoot('convert', out, '--out', out)).toMatchObject({ status: 2 });
});

function recording(ability) {
  const game = createGame({ level: parseAscii('P.....\n######'), abilities: [ability] });
  const recorder = record(game);
  for (let tick = 0; tick < 20; tick++) game.step({ moveX: 1 });
  return recorder.replay();
}

test('replay gives 0 for a match, and 1 with the first tick that differs', async () => {
  const replay = recording(dash);
  expect(await surefoot('replay', write('good.json', JSON.stringify(replay)))).toMatchObject({
    status: 0,
    out: expect.stringContaining('20 ticks'),
  });
  const changed = {
    ...replay,
    inputs: [
      [5, { moveX: 1 }],
      [15, { moveX: -1 }],
    ],
  };
  expect(await surefoot('replay', write('bad.json', JSON.stringify(changed)))).toMatchObject({
    status: 1,
    out: expect.stringContaining('Tick 6'),
  });
});

test('replay takes a game’s own abilities from --config', async () => {
  const file = write('own.json', JSON.stringify(recording(defineAbility({ name: 'idler' }))));
  expect(await surefoot('replay', file)).toMatchObject({
    status: 2,
    errors: [expect.stringMatching(/idler.*--config/)],
  });
  const config = fileURLToPath(new URL('../../fixtures/config.js', import.meta.url));
  expect((await surefoot('replay', file, '--config', config)).status).toBe(0);
});

copyFileSync(fixture('yard.tmx'), join(folder, 'alone.tmx'));
test.each(
  [
    [/Name a command/],
    [/Unknown command "inf"/, 'inf'],
    [/takes one file/, 'info'],
    [/Unknown option '--jsn'/, 'info', 'a', '--jsn'],
    [/nope\.tmx: There is no such file/, 'info', 'nope.tmx'],
    [/folder/, 'info', folder],
    [/alone\.tmx, .*"yard\.tsx" is missing/, 'info', join(folder, 'alone.tmx')],
    [/no level "Attic".*Porch, Cellar/, 'render', fixture('house.ldtk'), '--level', 'Attic'],
    [/--scale is "1000"/, 'render', fixture('yard.tmx'), '--scale', '1000'],
    [/could not be written/, 'convert', fixture('yard.tmx'), '-o', join(folder, 'no/such.json')],
    [/yard\.tmj: replay\.format/, 'replay', fixture('yard.tmj')],
    [/config module did not load/, 'replay', 'a', '--config', join(folder, 'no.mjs')],
  ].map(([message, ...args]) => [message, args]),
)('one message and status 2: %s', async (message, args) => {
  expect(await surefoot(...args)).toEqual({ status: 2, out: '', errors: [expect.stringMatching(message)] });
});
