import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, inject, it } from 'vitest';
import { launchFirefox } from './harness/firefox.js';
import { takeOverFrames } from './harness/frames.js';
import { serve } from './harness/server.js';
import { playFirstLevel } from './shell-player.js';

let firefox: Awaited<ReturnType<typeof launchFirefox>>;
let server: Awaited<ReturnType<typeof serve>>;
let page: Page;
const problems: string[] = [];

const frames = (count: number, milliseconds = 1000 / 60) =>
  page.evaluate((n, ms) => window.runFrames(n, ms, true), count, milliseconds);
const text = (selector: string) => page.$eval(selector, (it) => it.textContent);
const screen = () => page.$eval('#game', (it) => it.dataset.screen);
const click = async (label: string) => (await page.waitForSelector(`button::-p-text(${label})`)).click();

beforeAll(async () => {
  server = await serve(inject('demoFolder'));
  firefox = await launchFirefox();
  page = await firefox.browser.newPage();
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(String(error)));
  await page.evaluateOnNewDocument(takeOverFrames);
});

afterAll(async () => {
  await firefox?.close();
  server?.close();
});

it('plays a level, and opens the inspector and the editor, in Firefox', async () => {
  await page.goto(server.url);
  expect(await text('#stage')).not.toContain('needs WebGL');
  await expect.poll(() => frames(1, 0)).toBeGreaterThan(1);
  await page.keyboard.press('Enter');
  const time = await playFirstLevel({ page, frames });
  expect(await text('[role=dialog]')).toContain('Level clear!');
  const { levels } = JSON.parse(await page.evaluate(() => localStorage.getItem('surefoot.save.1')));
  expect(levels['1-1'].best.time).toBeCloseTo(time, 2);

  await page.keyboard.press('Enter');
  await page.keyboard.press('Backquote');
  const chart = () => frames(1).then(() => text('>>> [aria-label=Statechart]').catch(() => ''));
  await expect.poll(chart).toContain('idle');
  await page.keyboard.press('Backquote');

  await page.keyboard.press('Escape');
  await click('Edit this level');
  await page.waitForSelector('.tool-page canvas');
  await frames(2);
  await click('Play');
  await frames(5);
  expect([await screen(), await text('.hud-number')]).toEqual(['previewing', '1-2']);
  await page.evaluate(() => history.go(-2));
  await expect.poll(screen).toBe('paused');
  expect(problems).toEqual([]);
});
