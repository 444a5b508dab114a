import { parseAscii, writeLevelJson } from '@surefoot/levels';
import { expect, test } from 'vitest';
import { useDemo } from './harness/index.js';

const open = useDemo();
const patience = { timeout: 120_000 };

async function pausedIn(level) {
  const demo = await open(`?level=${level}`);
  await demo.hold('ArrowRight', 20);
  await demo.page.keyboard.press('Escape');
  await demo.frames(1);
  return demo;
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

test('checks a level in a worker, tints what is reachable and plays the solution', patience, async () => {
  const demo = await pausedIn('1-1');
  const { page } = demo;
  const pausedAt = await page.evaluate(() => window.surefoot.game.player.position);
  const started = page.waitForEvent('worker');
  await press(page, 'Check this level');
  await started;
  await page.getByText('This level can be finished. Everything in it was reached.').waitFor(patience);
  await expect.poll(() => page.workers().length, patience).toBe(0);
  expect(
    await page
      .getByRole('row')
      .filter({ hasText: /^Coin at .*Reached in/ })
      .count(),
  ).toBe(12);
  await expect.poll(() => page.evaluate(() => document.activeElement.textContent)).toBe('Watch the solution');

  await press(page, 'Watch the solution');
  const tinted = await demo.screenshot();
  await page.evaluate(() => window.surefoot.renderer.overlays.clear());
  const plain = await demo.screenshot();
  const change = await page
    .evaluate(() => {
      const { view, stage } = window.surefoot.renderer;
      const { x, y } = window.surefoot.game.player.position;
      const { left, top } = stage.canvas.getBoundingClientRect();
      return [30, 100].map((up) => [left + (x - 20 - view.x) * view.scale, top + (y - up - view.y) * view.scale]);
    })
    .then((places) =>
      places.map(([x, y]) => {
        const green = 4 * (Math.round(y) * plain.width + Math.round(x)) + 1;
        return tinted.data[green] - plain.data[green];
      }),
    );
  // The air within a jump turns greener, and the sky above it darker.
  expect(change[0]).toBeGreaterThan(0);
  expect(change[1]).toBeLessThan(-20);

  await demo.until((session) => session.game.finished);
  expect(await page.evaluate(() => window.surefoot.game.deaths)).toBe(0);

  await page.keyboard.press('Escape');
  await demo.frames(1);
  await page.getByRole('button', { name: 'Watch: Gem at 58, 5' }).click();
  await demo.until((session) => !session.driven);
  const gems = await page.evaluate(() =>
    window.surefoot.game.entities.filter(({ type }) => type === 'gem').map(({ state }) => state),
  );
  expect(gems[0]).toBe('collected');

  await page.keyboard.press('Escape');
  await demo.frames(1);
  const onLine = await page.evaluate(() => {
    const jumps = document.querySelector<SVGPathElement>('.graph .easy');
    const { x, y } = jumps.getPointAtLength(30).matrixTransform(jumps.getScreenCTM());
    jumps.closest('svg').dispatchEvent(new MouseEvent('click', { clientX: x, clientY: y }));
    const { x: worldX, y: worldY } = jumps.getPointAtLength(30);
    return { x: worldX, y: worldY };
  });
  // A click on a jump's line plays that jump.
  await demo.until(
    `({ game: { player: { position: { x, y } } } }) => Math.hypot(x - ${onLine.x}, y - ${onLine.y}) < 10` as never,
    300,
  );

  await page.keyboard.press('Escape');
  await demo.frames(1);
  await page.getByRole('dialog', { name: 'Check this level' }).getByRole('button', { name: 'Back' }).click();
  expect(await page.evaluate(() => window.surefoot.renderer.overlays.size)).toBe(0);
  expect(await page.evaluate(() => window.surefoot.game.player.position)).toEqual(pausedAt);
});

test('shows progress, and stops its worker when cancelled or closed', patience, async () => {
  const { page } = await pausedIn('2-3');
  // From inside the page, so that the check cannot end between seeing its progress and pressing.
  const pressOnProgress = (name) =>
    page.evaluate((label) => {
      new MutationObserver((_, observer) => {
        const dialog = document.querySelector('[role=dialog][aria-label="Check this level"]');
        if (!/Reached \d+ of \d+\. [\d,]+ states/.test(dialog?.textContent)) return;
        observer.disconnect();
        [...dialog.querySelectorAll('button')].find(({ textContent }) => textContent === label).click();
      }).observe(document.body, { subtree: true, childList: true });
    }, name);

  await pressOnProgress('Cancel');
  await press(page, 'Check this level');
  await page.getByText('The check was cancelled.').waitFor(patience);
  await expect.poll(() => page.workers().length, patience).toBe(0);

  await pressOnProgress('Back');
  await press(page, 'Check again');
  await page.getByRole('dialog', { name: 'Check this level' }).waitFor({ state: 'detached', ...patience });
  await expect.poll(() => page.workers().length, patience).toBe(0);
});

test('in a world it checks all the rooms, and plays the way into a trap in another room', patience, async () => {
  const demo = await open('?level=1-1');
  const { page } = demo;
  const sky = Array(5).fill('.'.repeat(12));
  const rooms = [
    ['name: Yard', 'place: 0,0', '[map]', ...sky, '.P..........', ...Array(7).fill('#'.repeat(12))],
    ['name: Moat', 'place: 12,0', '[map]', ...sky, '..........G.', ...Array(6).fill('####...#####'), '#'.repeat(12)],
  ];
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'castle.json'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    writeLevelJson(rooms.map((lines) => parseAscii(lines.join('\n')))),
  );
  await expect.poll(() => page.evaluate(() => window.surefoot.level.name)).toBe('Yard');
  await demo.hold('ArrowRight', 5);
  await page.keyboard.press('Escape');
  await demo.frames(1);
  await press(page, 'Check this level');
  await page.getByText('This world can be finished. Everything in it was reached.').waitFor(patience);
  await page.getByRole('button', { name: /^Watch: Trap at [456], 11 in Moat$/ }).click(patience);
  await demo.until((session) => !session.driven);
  const end = await page.evaluate(() => [window.surefoot.game.level.name, window.surefoot.game.player.position.y]);
  expect(end).toEqual(['Moat', 192]);
});
