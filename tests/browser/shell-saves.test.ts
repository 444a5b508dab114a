import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { useDemo } from './harness/index.js';
import {
  button,
  focused,
  playerX,
  playFirstLevel,
  press,
  reloadWith,
  sampleSave as sample,
  screen,
  skipToGoal,
  stored,
} from './shell-player.js';

const open = useDemo();
const dialog = (demo) => demo.page.getByRole('dialog').innerText();
const notice = (demo) => demo.page.locator('.notices').innerText();
const beaten = async (demo) =>
  Object.entries(JSON.parse(await stored(demo, 'save.1')).levels).flatMap(([number, it]) =>
    it.beaten ? [number] : [],
  );

async function exported(demo, slot) {
  const [download] = await Promise.all([
    demo.page.waitForEvent('download'),
    button(demo, `Export file ${slot}`).click(),
  ]);
  return readFileSync(await download.path(), 'utf8');
}

async function importText(demo, slot, text) {
  const [chooser] = await Promise.all([
    demo.page.waitForEvent('filechooser'),
    button(demo, `Import file ${slot}`).click(),
  ]);
  await chooser.setFiles({ name: '<b>mine.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

it('takes a new file through 1-1, and still has the progress and the ghost after a reload', async () => {
  const demo = await open();
  await press(demo, 'Enter');
  expect(await demo.page.locator('.hud-number').innerText()).toBe('1-1');
  const time = await playFirstLevel(demo);
  expect(await dialog(demo)).toMatch(/Level clear![^]*New best!/);
  expect(await focused(demo)).toBe('Next level');

  await reloadWith(demo);
  expect(JSON.parse(await stored(demo, 'save.1')).levels['1-1'].best.time).toBeCloseTo(time, 2);
  await press(demo, 'Enter');
  expect(await focused(demo)).toMatch(/^File 1 [1-9]\d?%/);
  await press(demo, 'Enter');
  expect(await button(demo, /^1-1/).innerText()).toContain(`Best 0:${Math.floor(time)}`);
  expect(await focused(demo)).toMatch(/^1-2/);
  expect([await button(demo, /^1-3/).isEnabled(), await button(demo, /^2-1/).isEnabled()]).toEqual([false, false]);

  await press(demo, 'ArrowUp', 'Enter');
  await demo.frames(30);
  const ghost = await demo.page.evaluate(() => window.surefoot.renderer.ghost.position);
  expect(ghost.x).toBeGreaterThan((await playerX(demo)) + 40);
});

it('reports a damaged save and a newer one, and keeps both while a third is played', async () => {
  const demo = await open();
  const [damaged, newer] = [sample.slice(0, 200), '{"format":"surefoot-save","version":7}'];
  await reloadWith(demo, { 'save.1': damaged, 'save.2': newer });
  await press(demo, 'Enter');
  expect(await dialog(demo)).toMatch(/Damaged\s+It is cut short[^]*Too new to open[^]*version 7/);
  await button(demo, /^File 1/).click();
  expect(await notice(demo)).toContain('File 1 cannot be played');
  expect(await exported(demo, 1)).toBe(damaged);

  await button(demo, /^File 3/).click();
  await skipToGoal(demo);
  expect(JSON.parse(await stored(demo, 'save.3')).levels['1-1'].beaten).toBe(true);
  expect([await stored(demo, 'save.1'), await stored(demo, 'save.2')]).toEqual([damaged, newer]);
});

it('copies, exports, imports, and deletes only when told twice', async () => {
  const demo = await open();
  await reloadWith(demo, { 'save.1': sample });
  await press(demo, 'Enter');
  await button(demo, 'Copy file 1').click();
  const text = await exported(demo, 2);
  expect(JSON.parse(text)).toEqual(JSON.parse(sample));

  await importText(demo, 3, '{"tiles":[]}');
  await expect.poll(() => notice(demo)).toBe('<b>mine.json was not imported. It is not a Surefoot save.');
  await importText(demo, 3, text);
  await expect.poll(() => stored(demo, 'save.3')).toBe(text);

  await button(demo, 'Delete file 2').click();
  await press(demo, 'Enter');
  expect(await stored(demo, 'save.2')).toBe(text);
  await press(demo, 'Enter', 'ArrowRight', 'Enter');
  expect([await stored(demo, 'save.1'), await stored(demo, 'save.2')]).toEqual([sample, null]);
});

function blockStorage() {
  Object.defineProperty(window, 'localStorage', {
    get() {
      throw new DOMException('Access is denied.', 'SecurityError');
    },
  });
}

function fillStorage() {
  for (let size = 2 ** 22, key = 0; size >= 1; ) {
    try {
      localStorage.setItem(String(key++), 'x'.repeat(size));
    } catch {
      size /= 2;
    }
  }
}

it.each([
  ['blocked', blockStorage],
  ['full', fillStorage],
])('plays on when storage is %s, says so, and can still export', async (trouble, before) => {
  const demo = await open('', { before });
  await press(demo, 'Enter');
  expect(await notice(demo)).toContain(`storage is ${trouble}`);
  await skipToGoal(demo);
  expect(await dialog(demo)).toContain(`storage is ${trouble}`);
  await button(demo, 'Level select').click();
  expect(await button(demo, /^1-2/).isEnabled()).toBe(true);
  await press(demo, 'Escape');
  expect(JSON.parse(await exported(demo, 1)).levels['1-1'].beaten).toBe(true);
});

it("does not let one tab erase another's progress", async () => {
  const slow = await open();
  await press(slow, 'Enter');
  const quick = await open('', { beside: slow });
  await press(quick, 'Enter', 'Enter', 'Enter');
  await skipToGoal(quick);
  await press(quick, 'Enter');
  await skipToGoal(quick);

  await expect.poll(() => beaten(slow)).toEqual(['1-1', '1-2']);
  await skipToGoal(slow);
  expect(await screen(slow)).toBe('results');
  expect(await beaten(slow)).toEqual(['1-1', '1-2']);
});

it('imports a save for a player who has none', async () => {
  const demo = await open();
  await button(demo, 'Import a save').click();
  await importText(demo, 1, sample);
  await expect.poll(() => focused(demo)).toMatch(/^File 1 \d+%/);
});

it('does not bring back a file that another tab has deleted', async () => {
  const playing = await open();
  await press(playing, 'Enter');
  await playing.frames(30);
  const choosing = await open('?file=1', { beside: playing });
  const deleting = await open('?file', { beside: playing });
  await button(deleting, 'Delete file 1').click();
  await button(deleting, 'Delete it').click();
  await expect.poll(() => notice(playing)).toContain('File 1 was deleted in another tab');
  await expect.poll(() => screen(choosing)).toBe('files');
  await skipToGoal(playing);
  await press(playing, 'Enter');
  await playing.frames(30);
  await press(playing, 'Escape');
  expect([await screen(playing), await stored(playing, 'save.1')]).toEqual(['paused', null]);
});

it('keeps a held key down while another tab saves', async () => {
  const playing = await open('?level=1-1');
  const other = await open('?debug', { beside: playing });
  await playing.page.keyboard.down('ArrowRight');
  await playing.frames(2);
  await playing.page.evaluate(() => addEventListener('storage', () => (window.heard = true)));
  await other.page.getByLabel('1-1 beaten').click();
  await expect.poll(() => playing.page.evaluate(() => window.heard)).toBe(true);
  expect(await playing.page.evaluate(() => window.surefoot.controls.read().moveX)).toBe(1);
});

it('sets levels, times and gems on the debug page', async () => {
  const demo = await open('?debug');
  const time = demo.page.getByLabel('1-3 best time in seconds');
  await demo.page.getByLabel('1-3 beaten').click();
  await demo.page.getByLabel('1-3 gem 2').click();
  await time.click();
  await demo.page.keyboard.type('soon\n');
  expect(await notice(demo)).toContain('not "soon"');
  await press(demo, 'Escape');
  expect([await screen(demo), await time.inputValue()]).toEqual(['debug', '']);
  await demo.page.keyboard.type('12,5');
  await demo.page.getByLabel('1-2 best time in seconds').click();
  await demo.page.keyboard.type('21.5', { delay: 120 });
  await press(demo, 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft');
  expect(await demo.page.evaluate(() => document.activeElement.ariaLabel)).toBe('1-2 under par');
  expect(JSON.parse(await stored(demo, 'save.1')).levels).toEqual({
    '1-2': { beaten: false, coins: 0, gems: [], best: { time: 21.5 } },
    '1-3': { beaten: true, coins: 0, gems: [1], best: { time: 12.5 } },
  });
  await press(demo, 'Escape', 'Enter', 'Enter');
  expect(await button(demo, /^2-1/).isEnabled()).toBe(true);
});
