import { readFileSync } from 'node:fs';
import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { shippedLevel } from '@surefoot/levels/shipped';
import { autopilot } from '../../packages/demo/src/play/autopilot.js';
import type { Demo } from './harness/index.js';

export const button = ({ page }: Demo, name: string | RegExp) => page.getByRole('button', { name, exact: true });

export const screen = ({ page }: Demo) => page.locator('#game').getAttribute('data-screen');

export const focused = ({ page }: Demo) => page.evaluate(() => document.activeElement?.textContent);

export const stored = ({ page }: Demo, key: string) =>
  page.evaluate((it) => localStorage.getItem(`surefoot.${it}`), key);

export const playerX = ({ page }: Demo) => page.evaluate(() => window.surefoot.game.player.position.x);

export async function press({ page }: Demo, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Puts documents in storage, as `{ 'save.1': text }`, and loads the page again at its title. */
export async function reloadWith(demo: Demo, items: Record<string, string> = {}): Promise<void> {
  await demo.page.evaluate((entries) => {
    for (const [key, text] of entries) localStorage.setItem(`surefoot.${key}`, text);
  }, Object.entries(items));
  await demo.page.goto(demo.page.url().split('?')[0]);
  await demo.ready();
}

export async function reload(demo: Demo): Promise<void> {
  await demo.page.reload();
  await demo.ready();
}

/** Runs in the page before its scripts. The menus' sense of time then moves only by `wait`. */
export function stopMenuTime(): void {
  window.menuTime = 0;
  performance.now = () => window.menuTime;
}

export const wait = ({ page }: Demo, milliseconds: number) =>
  page.evaluate((it) => void (window.menuTime += it), milliseconds);

export const sampleSave = readFileSync(
  new URL('../../packages/demo/src/saves/fixtures/save-v1.json', import.meta.url),
  'utf8',
);

/** Plays 1-1 from its start to the results on the keyboard, pressing what the autopilot would. Returns the time. */
export async function playFirstLevel(demo: Demo): Promise<number> {
  const game = createGame(gameOptionsFor(shippedLevel('1-1')));
  const pilot = autopilot();
  const held = { ArrowRight: false, KeyZ: false };
  let owed = 0;
  const catchUp = () => demo.page.evaluate((frames) => window.runFrames(frames, 1000 / 60, false), owed);
  while (!game.finished) {
    const input = pilot(game);
    for (const [key, down] of Object.entries({ ArrowRight: input.moveX === 1, KeyZ: input.jump === true })) {
      if (held[key] === down) continue;
      await catchUp();
      owed = 0;
      held[key] = down;
      await demo.page.keyboard[down ? 'down' : 'up'](key);
    }
    game.step(input);
    owed++;
  }
  await catchUp();
  for (const key of Object.keys(held)) await demo.page.keyboard.up(key);
  await demo.frames(70);
  return game.time;
}

/** Ends the level at once. The level counts, but its time does not. */
export async function skipToGoal(demo: Demo): Promise<void> {
  await demo.page.evaluate(() => {
    const { entities, player } = window.surefoot.game;
    const { x, y, width, height } = entities.find(({ type }) => type === 'goal');
    player.teleport({ x: x + width / 2, y: y + height });
  });
  await demo.frames(70);
}
