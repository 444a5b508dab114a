import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parseAscii, writeLevelJson } from '../../index.js';
import { run } from '../run.js';

let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'surefoot-check-'));
});
afterAll(() => rm(folder, { recursive: true }));

async function file(name, text) {
  await writeFile(join(folder, name), text);
  return join(folder, name);
}

async function surefoot(...args) {
  const [out, err] = [[], []];
  const status = await run(args, { log: (line) => out.push(line), error: (line) => err.push(line) });
  return { status, out: out.join('\n'), err: err.join('\n') };
}
const check = (path, ...args) => surefoot('check', path, '--budget', '40k', ...args);

const flat = '......\nP.o..G\n######';
/** Four tiles: too high for snappy, and not for starter. */
const wall = `.....G\n${'...###\n'.repeat(3)}P.o###\n######`;

test('prints a table, with progress apart from it', async () => {
  const { status, out, err } = await check(await file('flat.txt', flat));
  expect([status, err.split('\n')[0]]).toEqual([0, 'Checking flat…']);
  expect(out).toMatch(/goal-2 +5,1 +reached +in 0\.\d s\n +coin-1 +2,1 +reached/);
  expect(out).toContain('Reached 2 of 2.');
});

test('fails with the budget and the closest approach, and never says impossible', async () => {
  const { status, out } = await check(await file('wall.txt', wall));
  expect(status).toBe(1);
  expect(out).toMatch(/goal-1 +5,0 +not found +closest: 3\d px away, at cell 2,1/);
  expect(out).toMatch(/in 4\d,\d{3} ticks, of a budget of 40,000/);
  expect(out).not.toMatch(/impossible|unreachable/i);
});

test('prints JSON alone on standard output', async () => {
  const { passed, levels } = JSON.parse((await check(await file('wall.txt', wall), '--json')).out);
  expect(passed).toBe(false);
  expect(levels).toMatchObject([{ name: 'wall', reached: 1, targets: 2, budget: 40_000, abilities: [] }]);
  expect(levels[0].findings).toMatchObject([
    { id: 'goal-1', reached: false, closest: { position: { x: 43 } } },
    { id: 'coin-2', reached: true },
  ]);
});

test.each([
  ['', ['--preset', 'starter'], 0],
  ['tileSize: 64\n', ['--preset', 'starter'], 0],
  ['preset: starter\n', [], 0],
  ['preset: starter\n', ['--preset', 'snappy'], 1],
  ['', ['--set', 'jumpSpeed=400'], 0],
  ['abilities: doubleJump\n', [], 0],
  ['abilities: doubleJump\n', ['--abilities', 'none'], 1],
  ['', ['--abilities', 'ladder,doubleJump'], 0],
])('a level that says %j, checked with %j, exits %i', async (settings, args, status) => {
  expect((await check(await file('set.txt', `${settings}[map]\n${wall}`), ...args)).status).toBe(status);
});

test("takes a user's tuning and abilities from --config", async () => {
  const level = await file('wall.txt', wall);
  const tuned = await file('tuned.mjs', 'export default { tuning: { jumpSpeed: 400 } };');
  expect((await check(level, '--config', tuned)).status).toBe(0);
  const config = fileURLToPath(new URL('fixtures/jetpack.config.js', import.meta.url));
  const named = await file('named.txt', `abilities: jetpack\n[map]\n${wall}`);
  for (const path of [level, named]) {
    expect(await check(path, '--config', config)).toMatchObject({
      status: 0,
      out: expect.stringContaining('(with jetpack)'),
    });
  }
});

test('saves replays that the replay command verifies, and a picture', async () => {
  const [replays, picture] = [join(folder, 'new', 'replays'), join(folder, 'reach.png')];
  await check(await file('wall.txt', wall), '--replays', replays, '--picture', picture);
  expect(await readdir(replays)).toEqual(['wall.coin-2.replay.json']);
  expect((await surefoot('replay', join(replays, 'wall.coin-2.replay.json'))).status).toBe(0);
  const { data, width } = PNG.sync.read(await readFile(picture));
  const at = (x, y) => data.readUIntBE(4 * (y * width + x), 3).toString(16);
  expect([at(24, 40), at(64, 8), at(76, 8)]).toEqual(['1d5145', '161a26', 'ff3df2']);
});

test('checks each level of a file, and keeps their outputs apart and inside the folder', async () => {
  const levels = [flat, wall].map((text) => ({ ...parseAscii(text), name: '../same' }));
  const replays = join(folder, 'both');
  const { status, out } = await check(await file('two.surefoot.json', writeLevelJson(levels)), '--replays', replays);
  expect([status, out.split('\n').at(-1)]).toEqual([1, '1 of 2 levels pass.']);
  expect(await readdir(replays)).toEqual(
    ['1-same.coin-1', '1-same.goal-2', '2-same.coin-2'].map((name) => `${name}.replay.json`),
  );
});

test('checks a shipped level by its number', async () => {
  expect(await surefoot('check', '1-1')).toMatchObject({ status: 0, out: expect.stringMatching(/^1-1 First Steps/) });
});

test.each([
  [['--preset', 'bouncy'], 'The preset "bouncy" is unknown'],
  [['--budget', 'lots'], '--budget is "lots"'],
  [['--min-window', '2.5'], '--min-window is "2.5"'],
  [['--set', 'gravity'], 'Write FIELD=VALUE'],
  [['--set', 'gravity=-1'], 'tuning.gravity'],
  [['--abilities', 'fly'], 'The ability "fly" is unknown'],
  [['--collect', 'stra'], 'no entity of the type "stra"'],
  [['--picture', 'reach.jpg'], 'end it in .png'],
  [['--picture', 'no/such/folder.png'], 'its folder does not exist'],
])('refuses %j', async (args, message) => {
  expect(await check(await file('flat.txt', flat), ...args)).toMatchObject({
    status: 2,
    out: '',
    err: expect.stringContaining(message),
  });
});

test('refuses a level with nothing to check, and a config of the wrong shape', async () => {
  expect(await check(await file('bare.txt', 'P.\n##'))).toMatchObject({
    status: 2,
    err: expect.stringContaining('nothing to check'),
  });
  const config = await file('wrong.mjs', 'export const tuning = 3;');
  expect((await check(await file('flat.txt', flat), '--config', config)).err).toContain('"tuning" must be an object');
});

test('a level with ladders and no ladder ability is told so', async () => {
  const path = await file('ladder.txt', `...G\n${'..H#\n'.repeat(6)}P.H#\n####`);
  expect(await check(path)).toMatchObject({ status: 1, out: expect.stringContaining('try --abilities ladder') });
  expect(await check(path, '--abilities', 'ladder')).toMatchObject({ status: 0 });
  expect((await check(await file('no-ladder.txt', wall))).out).not.toContain('--abilities');
});

test('warns of a misspelt export in a config, and of no other', async () => {
  const level = await file('flat.txt', flat);
  const config = await file('typo.mjs', 'export const tunning = {}, hero = 1; export default { entitys: [] };');
  const { status, err } = await check(level, '--config', config);
  expect(status).toBe(0);
  expect(err.match(/Did you mean "\w+"/g).sort()).toEqual(['Did you mean "entities"', 'Did you mean "tuning"']);
});

test('takes a config in JSON', async () => {
  const config = await file('config.json', '\uFEFF{ "preset": "starter" }');
  expect((await check(await file('wall.txt', wall), '--config', config)).status).toBe(0);
});

test('--traps fails a level with a pit, says what is proved, and saves the way in', async () => {
  const path = await file('pit.txt', `........\nP......G\n${'###..###\n'.repeat(5)}########`);
  const replays = join(folder, 'traps');
  const { status, out } = await surefoot('check', path, '--traps', '--replays', replays);
  expect([status, (await check(path)).status]).toEqual([1, 0]);
  expect(out).toMatch(/Trap 1: entered at cell [34],6\..*cells 3,6 to 4,6\.\n +Proved: .*\n +Suspected: /);
  expect((await surefoot('replay', join(replays, 'pit.stuck-1.replay.json'))).status).toBe(0);
  expect((await check(await file('flat.txt', flat), '--traps')).status).toBe(0);
});

test('--min-window fails a level whose best way is tighter, and names the place', async () => {
  const path = await file('gap.txt', `${'.............\n'.repeat(4)}P...........G\n#####.....###`);
  const { status, out } = await surefoot('check', path, '--min-window', '12');
  expect([status, (await surefoot('check', path, '--min-window', '4')).status]).toEqual([1, 0]);
  expect(out).toMatch(/Too tight: the jump at cell [45],4 has a window of \d ticks, and --min-window is 12/);
  const { passed, levels } = JSON.parse((await surefoot('check', path, '--min-window', '12', '--json')).out);
  expect([passed, levels[0].tightJumps[0].targets]).toEqual([false, ['goal-1']]);
});
