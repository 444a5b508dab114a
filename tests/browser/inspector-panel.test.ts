import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, defaultClientConditions } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from './harness/chromium.js';
import { takeOverFrames } from './harness/frames.js';
import { serve } from './harness/server.js';

const outDir = mkdtempSync(join(tmpdir(), 'surefoot-panel-'));
let browser;
let site;

beforeAll(async () => {
  const root = fileURLToPath(new URL('inspector-page', import.meta.url));
  const resolve = { conditions: ['surefoot-source', ...defaultClientConditions] };
  await build({ root, base: './', resolve, logLevel: 'error', build: { outDir, emptyOutDir: true, minify: false } });
  [browser, site] = await Promise.all([launchChromium(), serve(outDir)]);
});
afterAll(async () => {
  await browser?.close();
  site?.close();
  rmSync(outDir, { recursive: true });
});

/** The panel on a bare page with a strict content security policy. Anything that the policy blocks fails the test. */
async function openPanel(query = '', viewport = { width: 1280, height: 720 }) {
  const page = await browser.newPage({ viewport });
  const problems = [];
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.stack));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.addInitScript(takeOverFrames);
  await page.goto(site.url + query);
  const frames = (count) => page.evaluate((n) => window.runFrames(n, 1000 / 60, true), count);
  const hold = async (key, count) => {
    await page.keyboard.down(key);
    await frames(count);
    await page.keyboard.up(key);
  };
  const x = () => page.evaluate(() => window.surefoot.game.player.position.x);
  await frames(2);
  return {
    page,
    frames,
    hold,
    chart: page.getByRole('region', { name: 'Statechart' }),
    tuning: () => page.evaluate(() => window.surefoot.game.player.tuning),
    async gameHasKeys() {
      await page.evaluate(() => window.surefoot.game.restart());
      const before = await x();
      await hold('ArrowRight', 6);
      return (await x()) > before;
    },
  };
}

test('a number applies when it is whole, and a refused or cancelled one leaves the old value', async () => {
  const { page, tuning, gameHasKeys } = await openPanel();
  const box = page.getByLabel('coyoteTime');
  const enter = async (text, key) => {
    await box.click({ clickCount: 3 });
    await page.keyboard.type(text);
    await page.keyboard.press(key);
    return [(await tuning()).coyoteTime, await box.inputValue(), await page.getByRole('alert').allInnerTexts()];
  };
  expect(await enter('0.15', 'Enter')).toEqual([0.15, '0.15', []]);
  expect(await gameHasKeys()).toBe(true);
  expect(await enter('100', 'Enter')).toEqual([0.15, '100', ['Give a number from 0 to 60, not "100".']]);
  expect(await enter('1e', 'Tab')).toEqual([0.15, '0.15', ['Give a number from 0 to 60, not "1e".']]);
  expect(await enter('0.5', 'Escape')).toEqual([0.15, '0.15', []]);
  expect(await gameHasKeys()).toBe(true);
  expect(await enter('0,2', 'Tab')).toEqual([0.2, '0.2', []]);
  expect(await enter('0.3', 'ArrowUp')).toEqual([0.31, '0.31', []]);

  await page.keyboard.type('5');
  await page.getByRole('button', { name: 'Pause', exact: true }).click();
  expect((await tuning()).coyoteTime).toBe(0.315);
});

test('after a pick or a click in the panel, the keys are the game’s', async () => {
  const { page, chart, tuning, gameHasKeys } = await openPanel();
  const pick = async (label, ...keys) => {
    await page.getByLabel(label, { exact: true }).click();
    for (const key of keys) await page.keyboard.press(key);
  };
  for (const [way, act] of Object.entries({
    preset: () => pick('Preset', 'ArrowDown', 'Enter'),
    noPick: () => pick('Preset', 'Escape'),
    breakOn: () => pick('Break on', 'End', 'ArrowUp', 'Enter'),
    speed: () => pick('Speed', 'ArrowDown', 'Enter'),
    slider: () => page.locator('.field input[type=range]').first().click(),
    tickBox: () => pick('autoJump'),
    chart: () => chart.locator('.scroll').click({ position: { x: 3, y: 3 } }),
    layer: async () => (await page.getByText('Overlay', { exact: true }).click(), pick('Trail')),
    timeline: () => pick('Tick', 'Space'),
    keyboardAlone: async () => {
      await page.getByLabel('Preset').focus();
      for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    },
  })) {
    await act();
    const before = await tuning();
    expect([await gameHasKeys(), await tuning()], way).toEqual([true, before]);
  }
  expect(await page.evaluate(() => window.surefoot.loop.speed)).toBe(0.5);
  expect(await tuning()).toMatchObject({ coyoteTime: expect.any(Number), runSpeed: expect.not.closeTo(120) });
});

/** What a reader would wince at in a chart: small type, and arrows through text. */
function faultsOf(chart) {
  const faults = new Set();
  const texts = [...chart.querySelectorAll('.name, .rule')].filter((it) => it.checkVisibility());
  const boxes = texts.map((text) => {
    const size = Number.parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM?.().a ?? 1);
    if (size < 10.99) faults.add(`${text.textContent} is ${size} px`);
    return text.getBoundingClientRect();
  });
  const paths = chart.querySelectorAll('.edge path');
  if (paths.length === 0) faults.add('no arrows');
  for (const path of paths) {
    for (let along = 0; along < path.getTotalLength(); along += 2) {
      const { x, y } = path.getPointAtLength(along).matrixTransform(path.getScreenCTM());
      const hit = boxes.findIndex(
        (box) => x > box.left + 1 && x < box.right - 1 && y > box.top + 2 && y < box.bottom - 2,
      );
      if (hit >= 0) faults.add(`an arrow crosses ${texts[hit].textContent}`);
    }
  }
  return [...faults];
}

const litInView = (chart) => {
  const room = chart.querySelector('.scroll').getBoundingClientRect();
  const shows = ({ left, top, right, bottom }) =>
    left >= room.left && top >= room.top && right <= room.right && bottom <= Math.min(room.bottom, innerHeight);
  const lit = [...chart.querySelectorAll('[aria-current=true]')];
  return lit.filter((state) => shows(state.getBoundingClientRect())).map((state) => state.dataset.state);
};

test.each([
  [1280, 720],
  [1920, 1080],
  [390, 720],
])('with every ability, the chart and the tuning can be read at %i × %i', async (width, height) => {
  const { page, chart, hold, frames } = await openPanel('?all', { width, height });
  expect(await chart.evaluate(litInView)).toEqual(expect.arrayContaining(['idle', 'loaded']));
  await hold('Space', 5);
  expect(await chart.evaluate(litInView)).toEqual(expect.arrayContaining(['jump', 'loaded']));
  expect(await chart.evaluate(faultsOf)).toEqual([]);
  await frames(60);
  await chart.getByText('dash', { exact: true }).click();
  expect(await chart.getByRole('list').first().innerText()).toMatch(/^in dash\n.*dashOver → airborne/s);
  expect(await chart.evaluate(faultsOf)).toEqual([]);
  const cut = await page
    .locator('.field label')
    .evaluateAll((labels) => labels.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent));
  expect(cut).toEqual([]);
});

test('the whole chart shows where it fits and in the full window, which Escape leaves', async () => {
  const roomy = await openPanel('', { width: 1920, height: 1080 });
  await roomy.chart.locator('svg.chart').waitFor();
  expect(await roomy.chart.evaluate(faultsOf)).toEqual([]);

  const { page, chart, gameHasKeys } = await openPanel('?all');
  await page.getByRole('button', { name: 'Fill the window' }).click();
  await chart.locator('svg.chart').waitFor({ timeout: 90_000 });
  expect([(await chart.boundingBox()).width, await chart.evaluate(faultsOf)]).toEqual([1280, []]);
  await page.keyboard.press('Escape');
  expect([(await chart.boundingBox()).width, await gameHasKeys()]).toEqual([639, true]);
});

test('on a phone, a list leads to the regions that are out of sight', async () => {
  const { page } = await openPanel('', { width: 390, height: 720 });
  await page.getByLabel('Go to').selectOption('Tuning');
  const [bar, tuning] = [await page.locator('.bar').boundingBox(), await page.locator('.tuning').boundingBox()];
  expect([bar.height, tuning.y]).toEqual([34, bar.y + 34]);
});

test('a message covers no control', async () => {
  const { page, chart } = await openPanel();
  const file = { name: 'notes.json', mimeType: 'text/plain', buffer: Buffer.from('<html>') };
  await page.locator('input[type=file]').setInputFiles(file);
  expect(await page.getByRole('alert').innerText()).toMatch(/^Could not open notes.json. It is not a recording./);
  const notice = await page.locator('.notice').boundingBox();
  expect(notice.y + notice.height).toBeLessThanOrEqual((await chart.boundingBox()).y);
});

test('it follows the player that is chosen, and shows what is switched off and modified', async () => {
  const { page, frames, hold } = await openPanel('?two');
  const text = (name) => page.getByRole('region', { name }).textContent();
  await hold('Space', 5);
  await page.evaluate(() => window.surefoot.game.players[1].setModifier('mud', { runSpeed: 40 }));
  await frames(60);
  expect(await text('Jump log')).toContain('1 verdict');
  expect(await text('Tuning')).not.toContain('mud');
  await page.getByLabel('Follow').selectOption('Player 2');
  await frames(1);
  expect(await text('Jump log')).not.toContain('1 verdict');
  expect(await text('Tuning')).toContain('Switched off: dash\nModifier mud: runSpeed 40');
  await page.getByLabel('Follow').selectOption('Player 1');
  await frames(1);
  expect(await text('Jump log')).toContain('1 verdict');
});
