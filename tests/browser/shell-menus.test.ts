import { describe, expect, it } from 'vitest';
import { useDemo } from './harness/index.js';
import { button, focused, playerX, press, reload, reloadWith, screen, skipToGoal, stored } from './shell-player.js';

const open = useDemo();
const session = (demo, read) => demo.page.evaluate(`(${read})(window.surefoot)`);
const toggle = (demo, name) => demo.page.getByRole('switch', { name }).click();

describe('the address', () => {
  it('shows the title over the autopilot, and a click anywhere starts', async () => {
    const demo = await open();
    expect(await demo.page.getByRole('heading', { level: 1 }).innerText()).toBe('Surefoot');
    const start = await playerX(demo);
    await demo.frames(60);
    expect(await playerX(demo)).toBeGreaterThan(start + 60);
    await demo.page.mouse.click(100, 300);
    await demo.frames(30);
    expect([await screen(demo), await playerX(demo)]).toEqual(['playing', start]);
  });

  it('opens a level with no menu, and saves nothing', async () => {
    const demo = await open('?level=2-1');
    expect(await demo.page.locator('.menus').isVisible()).toBe(false);
    expect(await demo.page.locator('.hud-number').innerText()).toBe('2-1');
    await skipToGoal(demo);
    expect(await demo.page.getByRole('dialog').innerText()).toContain('nothing is saved');
    expect(await demo.page.evaluate(() => localStorage.length)).toBe(0);
  });

  it('says that a level is unknown', async () => {
    const demo = await open('?level=<i>9-9');
    expect(await demo.page.locator('.notices').innerText()).toMatch(
      /^There is no level "<i>9-9"\. The levels are 1-1, /,
    );
    expect(await screen(demo)).toBe('title');
  });
});

it('stops the clock while paused, and comes back to the same button from the settings', async () => {
  const demo = await open('?level=1-1');
  await demo.frames(10);
  await press(demo, 'Escape');
  await demo.frames(50);
  await press(demo, 'ArrowDown', 'KeyS', 'Space');
  expect(await screen(demo)).toBe('settings');
  await press(demo, 'Escape');
  expect(await focused(demo)).toBe('Settings');
  expect(await demo.page.evaluate(() => getComputedStyle(document.activeElement).outlineColor)).toBe(
    'rgb(255, 210, 63)',
  );
  await press(demo, 'KeyP');
  await demo.frames(5);
  expect(await session(demo, ({ game }) => game.world.tick)).toBe(15);
});

it('does not let a held jump press a button of the results', async () => {
  const demo = await open('?level=1-1');
  await demo.page.keyboard.down('Space');
  await skipToGoal(demo);
  await demo.page.keyboard.down('Space');
  await demo.page.keyboard.up('Space');
  expect(await screen(demo)).toBe('results');
});

it('works by gamepad', async () => {
  const demo = await open('', {
    before: () => {
      window.pad = {
        id: 'Pad',
        mapping: 'standard',
        index: 0,
        connected: true,
        axes: [0, 0],
        buttons: Array.from({ length: 16 }, () => ({ pressed: false })),
      };
      navigator.getGamepads = () => [window.pad];
    },
  });
  const [a, b, start, up, down] = [0, 1, 9, 12, 13];
  async function push(...buttons) {
    for (const index of buttons) {
      for (const pressed of [true, false]) {
        await demo.page.evaluate(
          ([i, it]) => ((window.pad.buttons[i].pressed = it), window.runFrames(1, 1000 / 60, false)),
          [index, pressed],
        );
      }
    }
  }
  await push(a);
  expect([await screen(demo), await session(demo, ({ game }) => game.player.state)]).toEqual(['playing', 'idle']);
  await push(start, down, down, a, down, down, a);
  expect(JSON.parse(await stored(demo, 'settings')).coyoteTime).toBe(false);
  await push(b, start, start, up, a);
  expect(await demo.page.getByRole('dialog').innerText()).not.toContain('Changed feel');
  await push(down, down);
  await demo.page.evaluate(() => (window.pad.axes[1] = 1));
  await demo.frames(1);
  expect(await focused(demo)).toBe('Level select');
  await push(a, b);
  expect(await screen(demo)).toBe('files');
});

describe('the settings', () => {
  it('change the feel in the middle of a level, and the results say what that costs', async () => {
    const demo = await open();
    await press(demo, 'Enter', 'Escape');
    await button(demo, 'Settings').click();
    const tuning = () => session(demo, ({ game }) => game.player.tuning);
    const standard = await tuning();
    await button(demo, 'Classic').click();
    expect((await tuning()).autoJump).toBe(true);
    await button(demo, "Level's own").click();
    const switches = ['Coyote time', 'Jump buffer', 'Ledge push-off'];
    for (const name of switches) await toggle(demo, name);
    expect(await tuning()).toEqual({ ...standard, coyoteTime: 0, jumpBufferTime: 0, cornerCorrection: 0 });

    await press(demo, 'Escape', 'Escape');
    await skipToGoal(demo);
    expect(await demo.page.getByRole('dialog').innerText()).toContain('The feel was changed');
    expect(JSON.parse(await stored(demo, 'save.1')).levels['1-1'].beaten).toBe(true);
  });

  it('keep mute and a new key through a reload', async () => {
    const demo = await open('?level=1-1');
    await press(demo, 'Escape');
    await button(demo, 'Settings').click();
    await button(demo, 'Sound and picture').click();
    await toggle(demo, 'Sound');
    await button(demo, 'Controls').click();
    await button(demo, /^jump on the keyboard/).click();
    await press(demo, 'KeyP', 'KeyM');
    expect(await focused(demo)).toBe('M');

    await reload(demo);
    await press(demo, 'Escape', 'Escape');
    expect(await session(demo, ({ preferences }) => preferences.muted)).toBe(true);
    await demo.hold('Space', 3);
    expect(await session(demo, ({ game }) => game.player.state)).toBe('idle');
    await demo.hold('KeyM', 3);
    expect(await session(demo, ({ game }) => game.player.state)).toBe('jump');
  });

  it("follow the system's reduced motion until told otherwise", async () => {
    const demo = await open('', { reducedMotion: 'reduce' });
    const reduced = () => session(demo, ({ preferences }) => preferences.reducedMotion);
    expect([await reduced(), await demo.page.evaluate(() => document.getAnimations().length)]).toEqual([true, 0]);
    await demo.page.emulateMedia({ reducedMotion: 'no-preference' });
    await expect.poll(reduced).toBe(false);
    await button(demo, 'Settings').click();
    await button(demo, 'Sound and picture').click();
    await button(demo, 'Reduced').click();
    expect(await reduced()).toBe(true);
  });

  it('that cannot be read are kept until they are replaced on purpose', async () => {
    const demo = await open();
    await reloadWith(demo, { settings: '{"muted' });
    expect(await demo.page.locator('.notices').innerText()).toContain('The settings file could not be read');
    await button(demo, 'Settings').click();
    await toggle(demo, 'Coyote time');
    expect(await stored(demo, 'settings')).toBe('{"muted');
    await button(demo, 'Replace it with the defaults').click();
    expect(await stored(demo, 'settings')).toBeNull();
  });
});
