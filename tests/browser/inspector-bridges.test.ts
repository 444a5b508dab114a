import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { useDemo } from './harness/index.js';
import { serve } from './harness/server.js';
import { buildReceivers, expectToFollow, heardOf } from './inspector-receivers.js';

const open = useDemo();
const folder = mkdtempSync(join(tmpdir(), 'surefoot-receivers-'));
let server;

beforeAll(async () => {
  server = await serve(await buildReceivers(folder));
});
afterAll(() => {
  server?.close();
  rmSync(folder, { recursive: true });
});

test.each(['xstate', 'stately'])('?inspect=%s sends the chart, and the states follow the game', async (name) => {
  const demo = await open(`?level=1-1&inspect=${name}&receiver=${server.url}${name}.html`);
  const { page } = demo;
  await expectToFollow(page, async () => {
    await demo.hold('Space', 10);
    await demo.frames(120);
  });

  if (name === 'xstate') {
    const [{ sessionId }] = await heardOf(page, 'player');
    const event = JSON.stringify({ name: 'kill', data: { type: 'kill' }, origin: sessionId, $$type: 'scxml' });
    await page.frames()[1].evaluate((text) => window.receiver.send({ type: 'xstate.event', event: text }), event);
    await expect.poll(() => page.evaluate(() => window.surefoot.game.deaths)).toBe(1);
  }

  await page.evaluate(() => window.surefoot.load(window.surefoot.level));
  const turnedOver = async () =>
    (await heardOf(page, 'player')).slice(-4).flatMap((it) => (it.stopped ? 'old' : it.chart ? 'new' : []));
  await expect.poll(turnedOver, { timeout: 30_000 }).toEqual(['old', 'new']);
});
