import { describe, expect, it } from 'vitest';
import { useDemo } from './harness/index.js';
import {
  button,
  focused,
  playerX,
  press,
  reloadWith,
  sampleSave,
  screen,
  skipToGoal,
  stopMenuTime,
  stored,
  wait,
} from './shell-player.js';

const open = useDemo();
const tick = ({ page }) => page.evaluate(() => window.surefoot.game.world.tick);

describe('a press that was meant for the screen before', () => {
  it('does not start a new game in a file that was just deleted', async () => {
    const demo = await open('', { before: stopMenuTime });
    await reloadWith(demo, { 'save.1': sampleSave, 'save.2': sampleSave });
    await button(demo, 'Continue').dblclick();
    expect(await screen(demo)).toBe('files');
    await button(demo, 'Delete file 2').click();
    await button(demo, 'Delete it').dblclick();
    expect([await screen(demo), await stored(demo, 'save.2')]).toEqual(['files', null]);
    await button(demo, 'Delete file 1').click();
    await press(demo, 'ArrowRight', 'Enter', 'ArrowUp', 'Enter');
    expect([await screen(demo), await stored(demo, 'save.1')]).toEqual(['files', null]);
  });

  it('does not skip the results, for as long as jump is hammered', async () => {
    const demo = await open('?level=1-1', { before: stopMenuTime });
    await demo.page.keyboard.down('ArrowRight');
    await skipToGoal(demo);
    await demo.page.keyboard.down('ArrowRight');
    for (const key of ['Space', 'KeyZ', 'Space', 'Space', 'Space']) {
      await wait(demo, 300);
      await press(demo, key);
    }
    expect([await screen(demo), await focused(demo)]).toEqual(['results', 'Next level']);
    await wait(demo, 500);
    await press(demo, 'Space');
    expect(await demo.page.locator('.hud-number').innerText()).toBe('1-2');
  });
});

it("gives the game its keys in a level, whatever has the focus, and Enter to what's focused", async () => {
  const demo = await open('?level=1-1');
  await press(demo, 'Tab');
  await demo.hold('Space', 3);
  expect([await demo.page.locator('.hud-state').innerText(), await screen(demo)]).toEqual(['jump', 'playing']);
  expect(await button(demo, 'Inspector').getAttribute('aria-pressed')).toBe('false');
  await button(demo, 'Pause').focus();
  await press(demo, 'Enter');
  expect(await screen(demo)).toBe('paused');
});

it("leaves an imported map's lists alone when the arrows are pressed", async () => {
  const demo = await open('?import');
  const map = (name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from('..P.......\n##########\n') });
  await demo.page
    .locator('input[type=file]')
    .first()
    .setInputFiles([map('a.txt'), map('b.txt')]);
  const list = demo.page.getByRole('combobox', { name: 'Map' });
  await expect.poll(() => screen(demo)).toBe('playing');
  await list.focus();
  const start = await playerX(demo);
  await demo.hold('ArrowRight', 10);
  expect(await playerX(demo)).toBeGreaterThan(start);

  await press(demo, 'Escape');
  await button(demo, 'Import a map').click();
  await demo.page.getByRole('dialog').getByRole('combobox').focus();
  await press(demo, 'ArrowDown');
  expect([await screen(demo), await list.first().inputValue(), await focused(demo)]).toEqual(['open', 'a.txt', 'Back']);
});

describe('the clock', () => {
  it('stops when the window loses the focus', async () => {
    const demo = await open('?level=1-1');
    await demo.frames(10);
    await demo.page.evaluate(() => dispatchEvent(new Event('blur')));
    await demo.frames(10);
    expect([await screen(demo), await tick(demo)]).toEqual(['paused', 10]);
    await press(demo, 'Enter');
    await demo.frames(10);
    expect(await tick(demo)).toBe(20);
  });

  it('stops until a lost picture is back', async () => {
    const demo = await open('?level=1-1');
    await demo.page.evaluate(() => {
      window.loser = window.surefoot.renderer.stage.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      window.loser.loseContext();
    });
    await expect.poll(() => screen(demo)).toBe('paused');
    await press(demo, 'Enter');
    await demo.frames(10);
    expect([await tick(demo), await demo.page.locator('.notices').innerText()]).toEqual([
      0,
      expect.stringContaining('picture'),
    ]);
    await demo.page.evaluate(() => window.loser.restoreContext());
    await expect.poll(() => demo.page.locator('.notices').innerText()).toBe('');
    await demo.frames(10);
    expect(await tick(demo)).toBe(10);
  });
});

it('takes the results away when the inspector rewinds, and shows them again at the goal', async () => {
  const demo = await open('?level=1-1&inspect');
  const timeline = demo.page.getByRole('slider', { name: 'Tick' });
  await timeline.waitFor();
  await demo.frames(5);
  await skipToGoal(demo);
  expect(await screen(demo)).toBe('results');
  await timeline.focus();
  await press(demo, 'Home');
  await demo.frames(5);
  expect([await screen(demo), await tick(demo)]).toEqual(['playing', 0]);
  await button(demo, 'Resume').click();
  await skipToGoal(demo);
  expect(await screen(demo)).toBe('results');
});
