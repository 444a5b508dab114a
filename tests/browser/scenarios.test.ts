import { scenarios } from '@surefoot/scenarios';
import { expect, test } from 'vitest';
import { type Demo, useDemo } from './harness/index.js';

const open = useDemo();

async function captionOf(demo: Demo) {
  const caption = demo.page.getByRole('region', { name: 'Scenario' });
  await caption.waitFor();
  return caption;
}

test('?scenario=NAME plays one with its expectation, gives a verdict, and plays it again', async () => {
  const demo = await open('?scenario=slope-joins');
  const caption = await captionOf(demo);
  await demo.frames(46);
  expect(await caption.innerText()).toMatch(/Climb 26°.*No join slows it.*Tick \d+ of 176/s);
  await demo.frames(140);
  expect(await caption.innerText()).toContain('As expected');
  await demo.until((session) => session.game.world.tick === 1);
  await demo.frames(180);
  expect(await caption.innerText()).toContain('As expected');
  await demo.hold('ArrowRight', 2);
  expect(await caption.innerText()).toContain('You have the controls');
});

test('a run that goes wrong is called so', async () => {
  const demo = await open('?scenario=stand-still');
  const caption = await captionOf(demo);
  await demo.frames(5);
  await demo.page.evaluate(() => window.surefoot.game.player.impulse({ x: 0, y: -200 }));
  await demo.frames(600);
  expect(await caption.innerText()).toMatch(/Not as expected\. On tick \d+, state is jump, not idle/);
});

test('?scenario lists them all, and Escape comes back to the list', async () => {
  const demo = await open('?scenario');
  const list = demo.page.getByRole('dialog', { name: 'Scenarios' });
  await list.getByRole('heading', { name: 'Slopes' }).waitFor();
  const titles = Object.values(scenarios).flatMap((group) => group.map(({ title }) => title));
  expect(await list.getByRole('button').allTextContents()).toEqual(['Back', ...titles]);
  await list.getByRole('button', { name: 'A block comes down on the character', exact: true }).click();
  const caption = await captionOf(demo);
  await demo.frames(105);
  expect(await caption.innerText()).toContain('As expected');
  await demo.hold('Escape', 1);
  await list.waitFor();
  expect(await caption.count()).toBe(0);
});

test('an unknown name is said to be so, above the list', async () => {
  const demo = await open('?scenario=<b>nothing');
  expect(await demo.page.getByRole('alert').innerText()).toBe('No scenario is called "<b>nothing".');
});
