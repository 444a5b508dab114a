import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, parseAscii } from '@surefoot/levels';
import { shippedLevel, shippedNumbers } from '@surefoot/levels/shipped';
import { expect, inject, test } from 'vitest';
import { autopilot } from '../../packages/demo/src/play/autopilot.js';
import { type Demo, useDemo } from './harness/index.js';

const open = useDemo();
const hud = (demo: Demo, part: string) => demo.page.locator(`.hud-${part}`).textContent();
const position = (demo: Demo) => demo.page.evaluate(() => ({ ...window.surefoot.game.player.position }));

test('real keys run, jump, take a coin, die and come back at a checkpoint', async () => {
  const demo = await open('?level=1-1');
  const { keyboard } = demo.page;
  const jumpWhen = async (condition) => {
    await demo.until(condition);
    await demo.hold('Space', 20);
  };
  expect([await hud(demo, 'level'), await hud(demo, 'coins'), await hud(demo, 'state')]).toEqual([
    '1-1 First Steps',
    '0 / 12',
    'idle',
  ]);

  await keyboard.down('ArrowRight');
  await demo.frames(10);
  expect(await hud(demo, 'state')).toBe('run');
  await jumpWhen(({ game }) => game.player.position.x > 112);
  expect(await hud(demo, 'state')).toBe('jump');
  await demo.until(({ game }) => game.player.grounded);
  expect(await hud(demo, 'coins')).toBe('1 / 12');

  await jumpWhen(({ game }) => game.player.position.x > 195);
  await jumpWhen(({ game }) => game.player.position.x > 380);
  await jumpWhen(({ game }) => game.player.position.x > 475);
  await demo.until(({ game }) => game.player.position.x > 570);
  expect(await hud(demo, 'message')).toBe('Checkpoint!');

  await keyboard.up('ArrowRight');
  await keyboard.down('KeyA');
  await demo.until(({ game }) => game.player.state === 'dead');
  await keyboard.up('KeyA');
  expect([await hud(demo, 'state'), await hud(demo, 'deaths')]).toEqual(['dead', '1']);
  await demo.until(({ game }) => game.player.state === 'idle');
  expect(await position(demo)).toEqual({ x: 568, y: 304 });

  await keyboard.press('KeyR');
  await demo.frames(1);
  expect([await hud(demo, 'coins'), await hud(demo, 'deaths'), await hud(demo, 'time')]).toEqual([
    '0 / 12',
    '0',
    '0:00.0',
  ]);
});

test('input recorded in Node finishes 1-1 as key presses, on the same tick', async () => {
  const game = createGame(gameOptionsFor(shippedLevel('1-1')));
  const drive = autopilot();
  const runs: { ArrowRight: boolean; Space: boolean; ticks: number }[] = [];
  while (!game.finished && game.time < 120) {
    const input = drive(game);
    const keys = { ArrowRight: input.moveX === 1, Space: input.jump === true };
    if (runs.at(-1)?.ArrowRight !== keys.ArrowRight || runs.at(-1)?.Space !== keys.Space)
      runs.push({ ...keys, ticks: 0 });
    runs[runs.length - 1].ticks++;
    game.step(input);
  }

  const demo = await open('?level=1-1');
  for (const { ticks, ...keys } of runs) {
    for (const [key, held] of Object.entries(keys)) await demo.page.keyboard[held ? 'down' : 'up'](key);
    await demo.frames(ticks);
  }
  const played = await demo.page.evaluate(() => [window.surefoot.game.finished, window.surefoot.game.time]);
  expect(played).toEqual([true, game.time]);
  expect(await position(demo)).toEqual(game.player.position);
});

test('the autopilot plays until a key is pressed', async () => {
  const demo = await open();
  await demo.frames(200);
  expect((await position(demo)).x).toBeGreaterThan(400);
  await demo.page.keyboard.press('Enter');
  await expect.poll(() => demo.page.evaluate(() => window.surefoot.driven)).toBe(false);
  await demo.frames(120);
  expect(await hud(demo, 'state')).toBe('idle');
});

test('the game is the same at 30, 60, 144 and 240 Hz, and makes no leap after 30 s out of sight', async () => {
  const demo = await open('?level=1-1');
  const ends = [];
  for (const hertz of [30, 60, 144, 240]) {
    await demo.page.keyboard.press('KeyR');
    await demo.page.keyboard.down('KeyD');
    await demo.frames(hertz / 2, 1000 / hertz);
    await demo.page.keyboard.up('KeyD');
    ends.push(await position(demo));
  }
  expect(ends[0].x).toBeGreaterThan(100);
  expect(ends).toEqual([ends[0], ends[0], ends[0], ends[0]]);
  await demo.frames(1, 30_000);
  expect(await demo.page.evaluate(() => window.surefoot.game.world.tick)).toBe(36);
});

test('typing in a field inside a shadow root does not move the character', async () => {
  const demo = await open('?level=1-1');
  await demo.page.evaluate(() => {
    const field = document.createElement('input');
    document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }).append(field);
    field.focus();
  });
  await demo.hold('KeyD', 10);
  await demo.hold('Space', 10);
  expect(await position(demo)).toEqual({ x: 56, y: 304 });
  expect(await demo.page.locator('input:focus').inputValue()).toBe('d ');
});

test('a sign names the keys as they are bound, and shows markup as text', async () => {
  const demo = await open('?level=1-1');
  const level = parseAscii('[map]\n.P..\n####\n[entities]\nentity sign 2,0 text="<b>Hop</b> with {jump}"');
  await demo.page.evaluate((it) => {
    window.surefoot.controls.rebind('jump', { keys: ['KeyM'] });
    window.surefoot.load(it);
  }, level);
  await demo.frames(1);
  expect(await hud(demo, 'sign')).toBe('<b>Hop</b> with M');
});

test('coins and gems are counted in one form, and only where there are any', async () => {
  const demo = await open('?level=1-1');
  const tallies = () => demo.page.locator('.hud-coins:visible, .hud-gems:visible').allTextContents();
  expect(await tallies()).toEqual(['0 / 12', '0 / 3']);
  await demo.page.evaluate((it) => window.surefoot.load(it), parseAscii('[map]\n.P..\n####'));
  await demo.frames(1);
  expect(await tallies()).toEqual([]);
});

test('every shipped level draws in at most 12 calls, and a 1024 × 128 map in no more', async () => {
  const demo = await open('?level=1-1');
  const callsFor = async (level) => {
    await demo.page.evaluate((it) => window.surefoot.load(JSON.parse(it)), JSON.stringify(level));
    await demo.ready();
    return demo.frames(3);
  };
  const calls = [];
  for (const number of shippedNumbers) calls.push(await callsFor(shippedLevel(number)));
  expect(Math.max(...calls)).toBeLessThanOrEqual(12);

  const rows = Array.from({ length: 128 }, (_, row) =>
    (row % 4 === 3 ? '###=####' : row % 4 === 2 ? '..../#\\^' : '........').repeat(128),
  );
  rows[126] = `.P.o${rows[126].slice(4)}`;
  expect(await callsFor(parseAscii(rows.join('\n')))).toBeLessThanOrEqual(calls[0]);
});

test('the first load is at most 400 kB of gzipped JavaScript', async () => {
  const demo = await open();
  await demo.frames(60);
  const loaded = await demo.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  const folder = join(inject('demoFolder'), 'assets');
  const scripts = readdirSync(folder).filter(
    (file) => file.endsWith('.js') && loaded.some((url) => basename(url) === file),
  );
  const bytes = scripts.reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThanOrEqual(400_000);
});

test('without WebGL there is a plain message', async () => {
  const before = () => {
    const real = Reflect.get(HTMLCanvasElement.prototype, 'getContext');
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.includes('webgl') ? null : real.call(this, kind, ...rest);
    };
  };
  const demo = await open('', { before, waitForGame: false });
  expect(await demo.page.getByRole('alert').textContent()).toContain('Surefoot needs WebGL');
});

test('a jump makes a sound, unless the game is muted', async () => {
  const before = () => {
    window.tones = 0;
    window.OscillatorNode = class extends OscillatorNode {
      override start(when) {
        window.tones++;
        super.start(when);
      }
    };
  };
  const demo = await open('?level=1-1', { before });
  const tonesOfJump = async () => {
    await demo.page.evaluate(() => void (window.tones = 0));
    await demo.hold('Space', 50);
    await demo.frames(1);
    return demo.page.evaluate(() => window.tones);
  };
  await expect.poll(tonesOfJump, { timeout: 30_000 }).toBeGreaterThan(0);
  await demo.page.evaluate(() => void (window.surefoot.preferences.muted = true));
  expect(await tonesOfJump()).toBe(0);
});
