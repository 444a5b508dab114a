import { describe, expect, it } from 'vitest';
import { useDemo } from './harness/index.js';
import { button, playerX, screen, skipToGoal } from './shell-player.js';

const open = useDemo();
const touchScreen = { hasTouch: true, isMobile: true, deviceScaleFactor: 2, reducedMotion: 'reduce' };

/** What sticks out of the window sideways, and the buttons that a finger could not reach or hit. */
function misfits({ page }) {
  return page.evaluate(() =>
    [...document.querySelectorAll('#game :is(button, canvas, h1, .card, .touch-pad, .touch-button)')].flatMap(
      (element) => {
        if (element.getClientRects().length === 0) return [];
        element.scrollIntoView({ block: 'nearest' });
        const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
        const inside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const hit = element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        const usable = !element.matches('button, .touch-button') || (hit && height >= 40);
        return inside && usable ? [] : [element.textContent || element.tagName];
      },
    ),
  );
}

/** The parts of a level's screen that lie over each other, are cut short, or have letters under 12 px. */
function clashes({ page }) {
  return page.evaluate(() => {
    const { game, renderer } = window.surefoot;
    const [picture, { view }, { body }] = [renderer.stage.canvas.getBoundingClientRect(), renderer, game.player];
    const zoom = picture.width / view.width;
    const [x, y] = [picture.x + (body.x - view.x) * zoom, picture.y + (body.y - view.y) * zoom];
    const parts = [
      ...document.querySelectorAll(
        '.hud-item, .hud-sign, .hud-message:not(:empty), .touch-pad, .touch-button, .corner',
      ),
    ].filter((it) => it.getClientRects().length > 0);
    const boxes: [string, DOMRect][] = [
      ['hero', new DOMRect(x, y, body.width * zoom, body.height * zoom)],
      ...parts.map((it): [string, DOMRect] => [it.className, it.getBoundingClientRect()]),
    ];
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const name = document.querySelector('.hud-name');
    return [
      ...boxes.flatMap(([one, a], at) =>
        boxes.slice(at + 1).flatMap(([two, b]) => (meet(a, b) ? `${one} × ${two}` : [])),
      ),
      ...parts
        .filter((it) => Number.parseFloat(getComputedStyle(it).fontSize) < 12)
        .map((it) => `small ${it.className}`),
      ...(name.scrollWidth > name.clientWidth ? ['cut name'] : []),
    ];
  });
}

async function middleOf({ page }, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

describe.each([
  ['upright', { width: 360, height: 640 }],
  ['on its side', { width: 740, height: 340 }],
])('a phone held %s', (_, viewport) => {
  const phone = { ...touchScreen, viewport };

  it('starts with a tap, and runs and jumps with two thumbs', async () => {
    const demo = await open('', phone);
    await button(demo, 'Play').tap();
    const start = await playerX(demo);
    const cdp = await demo.page.context().newCDPSession(demo.page);
    const right = { ...(await middleOf(demo, '.touch-pad :nth-child(2)')), id: 1 };
    const jump = { ...(await middleOf(demo, '.touch-button.jump')), id: 2 };
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [right] });
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [right, jump] });
    await demo.frames(12);
    expect(await demo.page.locator('.hud-state').innerText()).toBe('jump');
    expect(await playerX(demo)).toBeGreaterThan(start + 10);
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await demo.until(({ game }) => game.player.state === 'idle', 90);
  });

  it('fits every screen', async () => {
    const demo = await open('', phone);
    const way = [
      'Play',
      'Pause',
      'Settings',
      'Sound and picture',
      'Controls',
      'Back',
      'Level select',
      'Back',
      'Delete file 1',
      'Keep it',
      /^File 1/,
      /^1-1/,
    ];
    expect(await misfits(demo)).toEqual([]);
    for (const name of way) {
      // Any sooner, a tap on the same spot as the last would be dropped as half of a double tap.
      await demo.page.waitForTimeout(400);
      await button(demo, name).tap();
      await demo.page.evaluate(() => window.runFrames(1, 0, false));
      expect(await misfits(demo), `after ${name}`).toEqual([]);
    }
    await skipToGoal(demo);
    expect([await screen(demo), await misfits(demo)]).toEqual(['results', []]);
  });

  it('pauses for a second finger', async () => {
    const demo = await open('?level=1-1', phone);
    const cdp = await demo.page.context().newCDPSession(demo.page);
    const right = { ...(await middleOf(demo, '.touch-pad :nth-child(2)')), id: 1 };
    const pause = { ...(await middleOf(demo, '.leave')), id: 2 };
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [right] });
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [right, pause] });
    await cdp.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [pause] });
    await expect.poll(() => screen(demo)).toBe('paused');
  });

  it('keeps Run on through a pause, in a level that has it', async () => {
    const demo = await open('?level=2-2', phone);
    expect(await demo.page.locator('.touch-button:visible').allInnerTexts()).toEqual(['Run', 'Jump']);
    const running = () => demo.page.evaluate(() => window.surefoot.controls.read().run);
    await demo.page.getByRole('switch', { name: 'Run' }).tap();
    await button(demo, 'Pause').tap();
    await button(demo, 'Resume').tap();
    expect([await running(), await running()]).toEqual([true, true]);
    await demo.page.getByRole('switch', { name: 'Run' }).tap();
    expect(await running()).toBe(false);
  });
});

it.each([
  [390, 720],
  [740, 340],
  [640, 360],
])('at %d × %d shows the hero, the name, a sign and a message, each clear of the rest', async (width, height) => {
  const demo = await open('?level=2-3', { ...touchScreen, viewport: { width, height } });
  await demo.page.evaluate(() => {
    window.surefoot.game.player.teleport({ x: 104, y: window.surefoot.game.player.position.y });
    window.surefoot.hud.say('Checkpoint!');
  });
  await demo.frames(2);
  expect([await clashes(demo), await demo.page.locator('.hud-sign').isVisible()]).toEqual([[], true]);
  await demo.page.evaluate(() => window.surefoot.restart());
  await demo.hold('ArrowLeft', 60);
  await demo.page.touchscreen.tap(width / 2, 100);
  // The controls have come back, and are measured when the browser next paints.
  await demo.screenshot();
  await demo.frames(90);
  expect([await clashes(demo), await demo.page.locator('.hud-message').innerText()]).toEqual([[], '']);
});
