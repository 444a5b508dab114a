import { expect, it } from 'vitest';
import { useDemo } from './harness/index.js';
import { button, press, reload, reloadWith, sampleSave, screen, skipToGoal, stored } from './shell-player.js';

const open = useDemo();
const place = async (demo) => `${await screen(demo)} ${await demo.page.evaluate(() => location.search)}`.trim();

async function back(demo) {
  await demo.page.goBack();
  return place(demo);
}

it("goes back one screen for each of the browser's Back, after a reload too, and only then leaves", async () => {
  const demo = await open();
  await reloadWith(demo, { 'save.1': sampleSave });
  await press(demo, 'Enter', 'Enter');
  await button(demo, /^1-2/).click();
  await press(demo, 'Escape');
  await button(demo, 'Settings').click();
  await reload(demo);
  expect(await place(demo)).toBe('settings ?file=1&level=1-2&settings');
  expect(await back(demo)).toBe('paused ?file=1&level=1-2');
  await press(demo, 'Escape');
  expect([await back(demo), await back(demo), await back(demo)]).toEqual([
    'paused ?file=1&level=1-2',
    'levels ?file=1',
    'files ?file',
  ]);
  await demo.page.goForward();
  expect(await place(demo)).toBe('levels ?file=1');

  await press(demo, 'Escape', 'Escape');
  expect(await place(demo)).toBe('title');
  await demo.page.evaluate(() => history.back());
  await demo.page.waitForURL('about:blank');
});

it('forgets a link once it is left, so that a reload stays in the save', async () => {
  const demo = await open('?level=2-1&debug&from=a+friend');
  await press(demo, 'Escape');
  expect(await place(demo)).toBe('paused ?level=2-1&from=a%20friend');
  await button(demo, 'Quit to title').click();
  await press(demo, 'Enter');
  await reload(demo);
  expect(await place(demo)).toBe('playing ?file=1&level=1-1&from=a%20friend');
  await skipToGoal(demo);
  expect(JSON.parse(await stored(demo, 'save.1')).levels['1-1'].beaten).toBe(true);
  await reload(demo);
  expect(await screen(demo)).toBe('levels');
});

it("plays another player's address as a link", async () => {
  const demo = await open('?file=2&level=3-1');
  expect([await place(demo), await stored(demo, 'save.2')]).toEqual(['playing ?level=3-1', null]);
});

it('comes back to a level that a tool gave', async () => {
  const demo = await open('?moves=swim');
  await expect.poll(() => place(demo)).toBe('playing ?moves=swim');
  expect([await back(demo), await back(demo)]).toEqual(['paused ?moves=swim', 'title']);
});

it('names the open tools, and Back closes them a step at a time', async () => {
  const demo = await open();
  await button(demo, 'Scenarios').click();
  await demo.page.locator('.tool-dialog button').first().click();
  expect(await place(demo)).toMatch(/^previewing \?scenario=\w/);
  expect([await back(demo), await back(demo)]).toEqual(['open ?scenario', 'title']);
  await button(demo, 'Level editor').click();
  await button(demo, 'Shortcuts').waitFor();
  expect([await place(demo), await back(demo)]).toEqual(['open ?edit', 'title']);
  await press(demo, 'Backquote');
  expect(await place(demo)).toBe('title ?inspect');
});
