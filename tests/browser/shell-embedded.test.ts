import { expect, it } from 'vitest';
import { useDemo } from './harness/index.js';
import { button, playerX, press } from './shell-player.js';

// The browser reports whatever it blocks as an error, and any error fails the test.
const open = useDemo([], { 'content-security-policy': "default-src 'self'", 'permissions-policy': 'gamepad=()' });

it('fills the window, plays and opens its tools on a page with strict policies', async () => {
  const demo = await open();
  expect(await demo.page.locator('#stage canvas').boundingBox()).toEqual({ x: 0, y: 0, width: 1280, height: 720 });
  await press(demo, 'Enter');
  const start = await playerX(demo);
  await demo.hold('ArrowRight', 10);
  expect(await playerX(demo)).toBeGreaterThan(start);
  await press(demo, 'Backquote');
  await demo.page.getByRole('region', { name: 'Statechart' }).getByText('idle').first().waitFor();
  await press(demo, 'Backquote', 'Escape');
  await button(demo, 'Check this level').click();
  await demo.page.getByRole('progressbar').waitFor();
  await press(demo, 'Escape');
  await button(demo, 'Edit this level').click();
  await button(demo, 'Shortcuts').waitFor();
  await demo.frames(2);
});
