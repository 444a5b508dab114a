import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchChromium } from './harness/chromium.js';
import { takeOverClock, takeOverFrames } from './harness/frames.js';
import { Demo } from './harness/index.js';
import { serve } from './harness/server.js';

const outDir = mkdtempSync(join(tmpdir(), 'surefoot-examples-'));
let browser;
let server;
let tab: Demo;

beforeAll(async () => {
  const root = fileURLToPath(new URL('../../examples', import.meta.url));
  await build({ root, logLevel: 'warn', build: { outDir, emptyOutDir: true } });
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

const status = (): Promise<string> => tab.page.locator('output').textContent();

/** The state and place that the page prints. */
async function pose() {
  const [, state, x, y] = /^(\w+) at (\S+), (\S+)/.exec(await status());
  return { state, x: Number(x), y: Number(y) };
}

/** Follows an example's link from the index page, and waits for its first frame. */
async function open(name: string): Promise<void> {
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 } });
  tab = new Demo(page);
  page.on('console', (message) => message.type() === 'error' && tab.problems.push(message.text()));
  page.on('pageerror', (error) => tab.problems.push(error.stack));
  await page.addInitScript(takeOverFrames);
  await page.addInitScript(takeOverClock);
  await page.goto(server.url);
  await page.goto(await page.getByRole('link', { name }).evaluate((link) => link.href));
  await expect.poll(async () => (await tab.frames(1), status()), { timeout: 60_000 }).not.toBe('');
}

/** How many pixels of the canvases have the hero's yellow, lit or not. */
async function yellowPixels(): Promise<number> {
  const { data, width } = await tab.screenshot();
  const box = await tab.page.locator('canvas').first().boundingBox();
  let count = 0;
  for (let i = Math.ceil(box.y) * width * 4; i < (box.y + box.height) * width * 4; i += 4) {
    if (data[i] > 180 && data[i + 1] > 0.68 * data[i] && data[i + 2] < 0.42 * data[i]) count++;
  }
  return count;
}

test('bare canvas: runs, jumps the pit, and comes back from a fall', async () => {
  await open('Bare canvas');
  expect(await pose()).toEqual({ state: 'idle', x: 19, y: 98 });
  expect(await yellowPixels()).toBeGreaterThan(1000);
  await tab.hold('ArrowRight', 42);
  await tab.frames(70);
  expect(await pose()).toEqual({ state: 'idle', x: 19, y: 98 });
  await tab.page.keyboard.down('ArrowRight');
  await tab.frames(36);
  await tab.hold('Space', 25);
  await tab.frames(10);
  expect(await pose()).toMatchObject({ state: 'run', y: 50 });
});

test("Phaser: walks the tilemap's slopes, and falls into a tile that Phaser removed", async () => {
  await open('Phaser');
  // The sprite has 37 yellow pixels, each 3 × 3 on the page.
  expect(await yellowPixels()).toBe(333);
  await tab.page.keyboard.down('ArrowRight');
  await tab.frames(49);
  expect(await pose()).toMatchObject({ state: 'run', y: 82 });
  await tab.page.keyboard.up('ArrowRight');
  await tab.frames(10);
  await tab.hold('KeyX', 30);
  expect(await pose()).toMatchObject({ state: 'idle', y: 98 });
  await tab.hold('Space', 10);
  expect((await pose()).state).toBe('jump');
});

test('Babylon.js: runs through two coins, up the hill, off the island, and comes back', async () => {
  await open('Babylon.js');
  await expect.poll(yellowPixels, { timeout: 120_000 }).toBeGreaterThan(300);
  await tab.hold('ArrowRight', 85);
  expect(await pose()).toMatchObject({ state: 'run', y: 1 });
  expect(await tab.page.locator('.score').textContent()).toBe('Coins 2 / 12');
  await tab.hold('ArrowRight', 20);
  await tab.frames(120);
  expect(await pose()).toEqual({ state: 'idle', x: 0, y: 0 });
});

test('a custom ability: the gap is crossed by gliding, and not by a jump', async () => {
  await open('A custom ability');
  await tab.page.keyboard.down('ArrowRight');
  await tab.hold('Space', 20);
  await tab.frames(30);
  expect((await pose()).state).toBe('respawning');
  await tab.frames(10);
  await tab.page.keyboard.down('Space');
  await tab.frames(60);
  expect((await pose()).state).toBe('glide');
  await tab.frames(120);
  expect(await pose()).toEqual({ state: 'idle', x: 310, y: 82 });
});

test('rollback: both machines guess wrong, and end in the same state', async () => {
  await open('Rollback');
  const pictures = () => tab.page.$$eval('canvas', (canvases) => canvases.map((canvas) => canvas.toDataURL()));
  /** The left edge of the crate on each machine. */
  const crates = () =>
    tab.page.$$eval('canvas', (canvases) =>
      canvases.map((canvas) => canvas.getContext('2d').getImageData(0, 97, 224, 1).data.indexOf(0xe0) / 4),
    );
  await tab.hold('KeyD', 6);
  expect([new Set(await pictures()).size, await crates()]).toEqual([2, [64, 64]]);
  await tab.hold('KeyD', 30);
  await tab.frames(30);
  const [pushed, copy] = await crates();
  expect([pushed > 70, copy]).toEqual([true, pushed]);
  // Yellow steps back, or it would block the crate.
  await tab.hold('KeyA', 20);
  await tab.hold('ArrowLeft', 40);
  await tab.frames(30);
  expect(Math.max(...(await crates()))).toBeLessThan(pushed);
  for (const [run, jump] of [
    ['KeyD', 'ArrowUp'],
    ['ArrowRight', 'KeyW'],
    ['ArrowRight', 'ArrowUp'],
    ['KeyD', 'KeyW'],
  ]) {
    await tab.page.keyboard.down(run);
    await tab.hold(jump, 17);
    await tab.frames(20);
    await tab.page.keyboard.up(run);
  }
  await tab.frames(100);
  const [, ticks, ...rollbacks] = /^The same state for (\d+) ticks, after (\d+) and (\d+) rollbacks$/.exec(
    await status(),
  );
  expect(Number(ticks)).toBeGreaterThan(240);
  for (const count of rollbacks) expect(Number(count)).toBeGreaterThan(2);
  expect(new Set(await pictures()).size).toBe(1);
});

test.each(['Bare canvas', 'Phaser', 'Babylon.js'])(
  '%s: the inspector explains a jump and rewinds to it',
  async (name) => {
    await open(name);
    const { page } = tab;
    await page.setViewportSize({ width: 1280, height: 720 });
    await page.getByRole('link', { name: 'Open the inspector' }).click();
    const log = page.getByRole('region', { name: 'Jump log' });
    await expect.poll(async () => (await tab.frames(1), log.count()), { timeout: 60_000 }).toBe(1);
    const game = await page.locator('canvas').first().boundingBox();
    const timeline = await page.getByRole('region', { name: 'Timeline' }).boundingBox();
    expect([game.y >= 0, game.y + game.height <= timeline.y]).toEqual([true, true]);
    await tab.frames(5);
    await tab.hold('Space', 60);
    expect((await pose()).state).toBe('idle');
    await log.getByText('jumped from the ground').click();
    await tab.frames(2);
    expect((await pose()).state).toBe('jump');
  },
);
