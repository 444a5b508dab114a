import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PNG } from 'pngjs';
import { build, defaultClientConditions } from 'vite';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchChromium } from './harness/chromium.js';
import { takeOverClock, takeOverFrames } from './harness/frames.js';
import { Demo } from './harness/index.js';
import { serve } from './harness/server.js';

const outDir = mkdtempSync(join(tmpdir(), 'surefoot-engines-'));
let browser;
let server;
let tab: Demo;

const inks = {
  red: 0xff0000,
  maroon: 0x800000,
  green: 0x00ff00,
  blue: 0x0000ff,
  cyan: 0x00ffff,
  yellow: 0xffff00,
  white: 0xffffff,
  sky: 0x102030,
};

/** Striped ground, a far post, a bush in front, and a lamp that blinks. */
function writeMap(): void {
  const image = new PNG({ width: 80, height: 16 });
  for (let at = 0; at < 80 * 16; at++) {
    const colour = [at % 2 ? inks.red : inks.maroon, inks.blue, inks.green, inks.cyan, inks.yellow][(at % 80) >> 4];
    image.data.writeUInt32BE(colour * 256 + 255, at * 4);
  }
  const layer = (name: string, cell: (x: number, y: number) => number, more = {}) => {
    const data = Array.from({ length: 400 }, (_, i) => cell(i % 40, Math.floor(i / 40)));
    return { type: 'tilelayer', name, width: 40, height: 10, data, ...more };
  };
  const animation = [3, 4].map((tileid) => ({ tileid, duration: 1000 }));
  const size = { tilewidth: 16, tileheight: 16 };
  const map = {
    ...size,
    type: 'map',
    orientation: 'orthogonal',
    width: 40,
    height: 10,
    backgroundcolor: '#102030',
    tilesets: [
      {
        ...size,
        firstgid: 1,
        name: 'tiles',
        image: 'my tiles #1.png',
        imagewidth: 80,
        imageheight: 16,
        columns: 5,
        tilecount: 5,
        tiles: [{ id: 3, animation }],
      },
    ],
    layers: [
      layer('Far', (x, y) => (x === 6 && y === 6 ? 2 : 0), { parallaxx: 0.5 }),
      layer('Background', (x, y) => (x === 12 && y === 8 ? 4 : 0)),
      layer('Ground', (_, y) => Number(y === 9)),
      layer('Foreground', (x, y) => (x === 15 && y === 8 ? 3 : 0)),
    ],
  };
  mkdirSync(join(outDir, 'maps'));
  writeFileSync(join(outDir, 'maps/map.tmj'), JSON.stringify(map));
  const next = { ...map, backgroundcolor: '#ffff00', layers: [layer('Ground', (_, y) => 2 * Number(y === 9))] };
  writeFileSync(join(outDir, 'maps/next.tmj'), JSON.stringify(next));
  const maps = ['map', 'next'].map((name, i) => ({
    fileName: `${name}.tmj`,
    x: 640 * i,
    y: 0,
    width: 640,
    height: 160,
  }));
  writeFileSync(join(outDir, 'maps/both.world'), JSON.stringify({ type: 'world', maps }));
  writeFileSync(join(outDir, 'maps', encodeURIComponent('my tiles #1.png')), PNG.sync.write(image));
}

beforeAll(async () => {
  const root = fileURLToPath(new URL('engines', import.meta.url));
  const resolve = { conditions: ['surefoot-source', ...defaultClientConditions] };
  await build({ root, base: './', resolve, logLevel: 'error', build: { outDir, emptyOutDir: true, target: 'es2022' } });
  writeMap();
  [browser, server] = await Promise.all([launchChromium(), serve(outDir)]);
});
afterEach(async () => {
  await tab.page.close();
  if (tab.problems.length > 0) throw new Error(tab.problems.join('\n'));
});
afterAll(async () => {
  await browser?.close();
  server?.close();
  rmSync(outDir, { recursive: true });
});

async function open(query: string): Promise<void> {
  tab = new Demo(await browser.newPage({ viewport: { width: 641, height: 301 } }));
  tab.page.on('pageerror', (error) => tab.problems.push(error.stack));
  await tab.page.addInitScript(takeOverFrames);
  await tab.page.addInitScript(takeOverClock);
  await tab.page.goto(server.url + query);
  await expect.poll(() => tab.page.evaluate('Boolean(window.page)'), { timeout: 60_000 }).toBe(true);
}

const ask = (code: string) => tab.page.evaluate(code);

/** The x of every pixel of each colour. */
async function picture() {
  const { data, width } = await tab.screenshot();
  const names = new Map(Object.entries(inks).map(([name, colour]) => [colour, name]));
  const nameAt = (at: number): string => names.get(data.readUIntBE(at * 4, 3)) ?? 'other';
  const xs: Record<string, number[]> = {};
  for (let at = 0; at < data.length / 4; at++) (xs[nameAt(at)] ??= []).push(at % width);
  return { xs, bottom: Array.from({ length: width }, (_, x) => nameAt(290 * width + x)[0]).join('') };
}

test.each(['orthographic', 'perspective'])(
  'Babylon.js draws a map crisply for the %s camera, in its layers',
  async (camera) => {
    await open(`?${camera}`);
    await expect
      .poll(async () => Object.keys((await picture()).xs))
      .toEqual(expect.arrayContaining(['white', 'red', 'green']));
    const first = await picture();
    // Three device pixels to one of the map's. The hero hides part of the lamp.
    expect([first.xs.other, first.xs.blue.length, first.xs.green.length]).toEqual([undefined, 48 * 48, 48 * 48]);
    expect(first.xs.cyan.length).toBeLessThan(48 * 48 - 1000);

    await ask('page.hero.teleport({ x: 248, y: 144 })');
    await tab.frames(70);
    const { xs } = await picture();
    expect([first.xs.green[0] - xs.green[0], first.xs.blue[0] - xs.blue[0]]).toEqual([144, 72]);
    expect([xs.white, xs.cyan, xs.yellow.length]).toEqual([undefined, undefined, 48 * 48]);

    await tab.page.keyboard.down('ArrowRight');
    for (let i = 0; i < 4; i++) {
      await tab.frames(3, 7);
      expect((await picture()).bottom).toMatch(/^r{0,3}m{0,3}(rrrmmm)+r{0,3}m{0,3}$/);
    }

    await ask('void (window.hide = page.collision())');
    await expect.poll(async () => (await picture()).xs.red).toBeUndefined();
    await ask('hide()');
    expect((await picture()).xs.other).toBeUndefined();
    await expect(ask("page.draw('elsewhere/map.tmj')")).rejects.toThrow(
      /image "my tiles #1.png" could not be read .* 404/,
    );
    await ask('page.scene.dispose()');
  },
);

test('Babylon.js draws the rooms in view, and shows two only while the camera glides', async () => {
  await open('?orthographic&rooms');
  await ask('page.hero.teleport({ x: 630, y: 144 })');
  await expect.poll(async () => (await tab.frames(5), await picture()).bottom).toMatch(/^[rm]+$/);
  await tab.hold('ArrowRight', 14);
  expect((await picture()).bottom).toMatch(/^[rm]+b+$/);
  await tab.frames(30);
  const { bottom, xs } = await picture();
  expect([bottom, Object.keys(xs).sort()]).toEqual(['b'.repeat(641), ['blue', 'white', 'yellow']]);
});

test('Phaser: objects turn and crumble with platforms, a crate is pushed, and a sprite follows gravity', async () => {
  await open('?phaser');
  await expect.poll(async () => (await tab.frames(1), ask('page.runs.length'))).toBe(1);
  const run = (code: string) => ask(`(({ hero, sprite, bar, slab, crate, box }) => ${code})(page.runs[0])`);
  await tab.frames(30);
  expect(await run('[bar.getCenter().x, bar.getCenter().y, bar.angle - hero.world.platforms[1].angle]')).toEqual([
    expect.closeTo(830),
    expect.closeTo(24),
    expect.closeTo(0, -0.3),
  ]);

  await run('hero.teleport({ x: 915, y: 40 })');
  await tab.frames(20);
  expect(await run('slab.visible')).toBe(false);
  await tab.frames(60);
  expect(await run('slab.visible')).toBe(true);

  await run('hero.teleport({ x: 1000, y: 100 })');
  await tab.hold('ArrowRight', 60);
  expect(await run('[box.x > 1050, Math.round(box.x - sprite.x)]')).toEqual([true, expect.closeTo(10, -0.5)]);

  for (const [gravity, head, key, nose] of [
    ['up', [0, 1], 'ArrowRight', [1, 0]],
    ['left', [1, 0], 'ArrowUp', [0, -1]],
    ['right', [-1, 0], 'ArrowDown', [0, 1]],
    ['down', [0, -1], 'ArrowLeft', [-1, 0]],
  ] as const) {
    await run(`(hero.teleport({ x: 300, y: 50 }), hero.setGravityDirection('${gravity}'))`);
    await tab.hold(key, 6);
    expect(await run('[hero.state, hero.gravityDirection]')).toEqual(['fall', gravity]);
    const ways = `[[0, -1], [sprite.flipX ? -1 : 1, 0]].flatMap(([x, y]) => {
      const { a, b, c, d } = sprite.getLocalTransformMatrix();
      return [(a * x + c * y) / 2, (b * x + d * y) / 2];
    })`;
    expect(await run(ways), gravity).toEqual([...head, ...nose].map((each) => expect.closeTo(each)));
  }
});

test('Phaser: a sprite follows and animates, waits while the scene is paused, and lets go when it restarts', async () => {
  await open('?phaser');
  await expect.poll(async () => (await tab.frames(1), ask('page.runs.length'))).toBe(1);
  const look = (run = 0) =>
    ask(`(({ hero, sprite, lift, completed }) => ({ state: hero.state, tick: hero.world.tick, x: sprite.x, y: sprite.y,
      flipped: sprite.flipX, frame: sprite.frame.name, lift: lift.y, completed }))(page.runs[${run}])`);
  await tab.frames(5);
  expect(await look()).toMatchObject({ state: 'idle', x: 40, y: 84, frame: 0, flipped: false });
  await tab.page.keyboard.down('ArrowRight');
  await tab.frames(10);
  const frames = [];
  for (let i = 0; i < 4; i++) frames.push((await tab.frames(6), await look()).frame);
  expect(frames.join('')).toMatch(/1212|2121/);
  await tab.page.keyboard.up('ArrowRight');
  await tab.hold('ArrowLeft', 10);
  await tab.hold('Space', 20);
  expect(await look()).toMatchObject({ flipped: true, frame: 3, completed: ['air'] });

  await ask('page.runs[0].hero.teleport({ x: 600, y: 56 })');
  await tab.frames(5);
  await ask("void page.runs[0].scene.events.on('update', () => (page.runs[0].lift.y -= 0.7))");
  await tab.frames(20);
  const riding = await look();
  expect(riding.lift - riding.y).toBeCloseTo(20);

  await ask('void page.runs[0].scene.sys.pause()');
  await tab.hold('Space', 100);
  expect(await look()).toEqual(riding);
  await ask('void page.runs[0].scene.sys.resume()');
  await tab.frames(3);
  expect(await look()).toMatchObject({ state: 'idle', tick: riding.tick + 3 });

  await ask('void page.runs[0].scene.scene.restart()');
  await tab.frames(2);
  const { tick } = await look(1);
  await tab.hold('Space', 10);
  expect(await look(1)).toMatchObject({ state: 'jump', tick: tick + 10 });
  expect(await ask('page.runs[0].hero.world.tick')).toBe(riding.tick + 3);
});
