import { expect, test } from 'vitest';
import { useDemo } from './harness/index.js';

const open = useDemo();

test('the debug page opens a level for a move, and the keys reach its state', async () => {
  const demo = await open('?debug');
  const { page } = demo;
  const moves = page.getByRole('group', { name: 'Try a move' }).getByRole('button');
  expect(await moves.allInnerTexts()).toEqual(['Ledge grab', 'Crouch and slide', 'Swim', 'Wall climb', 'Glide']);
  await moves.nth(3).click();
  await expect.poll(() => page.evaluate(() => window.surefoot.level.name)).toBe('Wall climb');
  await demo.frames(2);
  for (const key of ['ArrowRight', 'ArrowUp', 'KeyV']) await page.keyboard.down(key);
  await demo.until((session) => session.game.player.state === 'wallClimb', 200);
});
