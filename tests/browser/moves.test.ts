import { expect, test } from 'vitest';
import { useDemo } from './harness/index.js';

const open = useDemo();

test.each([
  ['Ledge grab', 'hang', ['ArrowRight', 'Space']],
  ['Crouch and slide', 'crawl', ['ArrowRight', 'ArrowDown']],
  ['Swim', 'swim', ['ArrowRight']],
  ['Wall climb', 'wallClimb', ['ArrowRight', 'ArrowUp', 'KeyV']],
  ['Glide', 'glide', ['ArrowRight', 'Space']],
])('"%s" opens a level in which the keys reach the state %s', async (label, state, [first, ...keys]) => {
  const demo = await open('?moves');
  await demo.page.getByRole('button', { name: label }).click();
  await demo.until((session) => session.game.world.tick > 5);
  await demo.page.keyboard.down(first);
  await demo.frames(20);
  for (const key of keys) await demo.page.keyboard.down(key);
  await demo.until(Function(`return (session) => session.game.player.state === '${state}'`)(), 200);
  await demo.frames(state==='glide'?70:state==='crawl'?120:state==='swim'?8:20); await demo.screenshot(`/tmp/moves-py/${state}.png`);
  expect(await demo.page.evaluate(() => window.surefoot.game.player.state)).toBe(state);
});
