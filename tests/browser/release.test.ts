import { expect, test } from 'vitest';
import { losses, readArchive } from '../release/archive.js';
import { useDemo } from './harness/index.js';
import { button, press, reload } from './shell-player.js';

const open = useDemo();
const { entries } = readArchive('browser');
const storage = ({ page }) => page.evaluate(() => Object.fromEntries(Object.entries(localStorage)));

async function returningPlayer() {
  const demo = await open();
  await demo.page.evaluate((items) => void Object.assign(localStorage, items), entries);
  await reload(demo);
  return demo;
}

test("the release's saves and settings show in the menus, and nothing stored is lost", async () => {
  const demo = await returningPlayer();
  const settings = JSON.parse(entries['surefoot.settings']);
  expect(Object.keys(settings.bindings)).not.toEqual([]);
  expect(await demo.page.evaluate(() => window.surefoot.controls.bindings)).toMatchObject(settings.bindings);
  await press(demo, 'Enter');
  await button(demo, /^File 2/).click();
  expect(await button(demo, /^3-3/).innerText()).toContain('Best 0:31.2');

  const now = await storage(demo);
  for (const [key, text] of Object.entries<string>(entries).filter(([key, text]) => now[key] !== text)) {
    const { version: _, ...content } = JSON.parse(text);
    expect(losses(content, JSON.parse(now[key])), key).toEqual([]);
  }
});

test("the release's ?level= opens a locked level with no menu, and saves nothing", async () => {
  const demo = await open('?level=3-3');
  await demo.hold('ArrowRight', 20);
  expect(await demo.page.locator('.hud-number').innerText()).toBe('3-3');
  expect(await demo.page.evaluate(() => window.surefoot.game.player.velocity.x)).toBeGreaterThan(0);
  expect(Object.keys(await storage(demo)).filter((key) => key.startsWith('surefoot.save'))).toEqual([]);
});
