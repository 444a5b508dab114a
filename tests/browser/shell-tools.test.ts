import { expect, it } from 'vitest';
import { useDemo } from './harness/index.js';
import { button, focused, playerX, press, screen, skipToGoal, stored } from './shell-player.js';

const open = useDemo();
const scripts = ({ page }) =>
  page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length);

it('loads each tool of the title when it is chosen, and comes back to its button', async () => {
  const demo = await open();
  for (const [name, inside, exit] of [
    ['Level editor', 'Shortcuts', 'Exit'],
    ['Import a map', 'Choose files', 'Back'],
  ]) {
    const before = await scripts(demo);
    await button(demo, name).click();
    await button(demo, inside).waitFor();
    expect(await scripts(demo)).toBeGreaterThan(before);
    await button(demo, exit).click();
    expect([await screen(demo), await focused(demo)]).toEqual(['title', name]);
  }
  const x = await playerX(demo);
  await demo.frames(30);
  expect(await playerX(demo)).toBeGreaterThan(x);
});

it('goes from a scenario back to its list, and from there to the title and its autopilot', async () => {
  const demo = await open();
  await button(demo, 'Scenarios').click();
  await demo.page.locator('.tool-dialog button').first().click();
  await demo.frames(5);
  expect(await screen(demo)).toBe('previewing');
  await button(demo, 'Back').click();
  expect(await demo.page.getByRole('dialog', { name: 'Scenarios' }).isVisible()).toBe(true);
  await press(demo, 'Escape');
  expect([await screen(demo), await focused(demo)]).toEqual(['title', 'Scenarios']);
  expect(await demo.page.evaluate(() => [window.surefoot.level.name, window.surefoot.driven])).toEqual([
    'First Steps',
    true,
  ]);
});

it('puts a paused level back after a tool has played another, and still saves it', async () => {
  const demo = await open();
  await press(demo, 'Enter');
  await demo.hold('ArrowRight', 30);
  await press(demo, 'Escape');
  const snapshot = () => demo.page.evaluate(() => window.surefoot.game.snapshot());
  const paused = await snapshot();

  await button(demo, 'Edit this level').click();
  await button(demo, 'Play').click();
  await demo.hold('ArrowLeft', 10);
  expect(await screen(demo)).toBe('previewing');
  await press(demo, 'Escape');
  await button(demo, 'Exit').click();
  await button(demo, 'Check this level').click();
  await demo.page.getByRole('dialog', { name: 'Check this level' }).getByRole('progressbar').waitFor();
  await press(demo, 'Escape');
  expect([await screen(demo), await snapshot()]).toEqual(['paused', paused]);

  await press(demo, 'Escape');
  await skipToGoal(demo);
  expect(JSON.parse(await stored(demo, 'save.1')).levels['1-1'].beaten).toBe(true);
});

it('shows and hides the inspector by its button and its key, while the game goes on', async () => {
  const demo = await open('?level=1-1');
  const chart = demo.page.getByRole('region', { name: 'Statechart' });
  await button(demo, 'Inspector').click();
  await chart.waitFor();
  await demo.hold('Space', 3);
  expect(await demo.page.locator('.hud-state').innerText()).toBe('jump');
  // The panel's buttons take no focus, so it is still on the button that would close the panel.
  await demo.page.locator('.verdict').first().click();
  await press(demo, 'Space');
  expect(await chart.count()).toBe(1);
  await press(demo, 'Backquote');
  expect([await chart.count(), await button(demo, 'Inspector').getAttribute('aria-pressed')]).toEqual([0, 'false']);
});

it('says so when a tool cannot be fetched, and goes back', async () => {
  const demo = await open();
  await demo.page.route('**/*.js', (route) => route.abort());
  await button(demo, 'Import a map').click();
  await expect.poll(() => demo.page.locator('.notices').innerText()).toContain('"Import a map" could not open');
  expect(await screen(demo)).toBe('title');
  expect(demo.problems.splice(0).filter((problem) => !problem.includes('Failed to load resource'))).toEqual([]);
});
