import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { spireInputs } from '../replays/sunken-spire.js';
import { type Demo, useDemo } from './harness/index.js';
import { button, press, reloadWith, sampleSave, screen, stored } from './shell-player.js';

const open = useDemo();

const standing = ({ page }: Demo) =>
  page.evaluate(() => {
    const { room, player, coins } = window.surefoot.game;
    return { room: room.name, lacks: player.disabled, coins };
  });

const loaded = ({ page }: Demo) =>
  expect.poll(() => page.evaluate(() => window.surefoot.game.rooms.length), { timeout: 120_000 }).toBe(16);

/** Plays inputs through the session, and draws once at the end. */
async function drive(demo: Demo, inputs): Promise<void> {
  await demo.page.evaluate((list) => {
    let next = 0;
    window.surefoot.drive(() => list[next++]);
    for (let tick = 0; tick < list.length; tick++) window.surefoot.step();
  }, inputs);
  await demo.frames(2);
}

test('an old file opens World 4, which has a map and goes on from its last checkpoint', async () => {
  const demo = await open();
  await reloadWith(demo, { 'save.1': sampleSave });
  await demo.page.goto(`${demo.page.url()}?file=1`);
  await demo.ready();
  await button(demo, /^4-1 Explore/).click();
  await loaded(demo);
  await drive(demo, spireInputs.slice(0, 1410));
  const before = await standing(demo);
  expect(before).toMatchObject({ room: 'Ramparts', lacks: ['crouch', 'swim'] });

  await press(demo, 'Escape');
  await expect.poll(() => demo.page.locator('.map-legend').innerText()).toMatch(/^5 of 16 rooms/);
  const save = JSON.parse(await stored(demo, 'save.1'));
  expect(save).toMatchObject({ version: 2, levels: JSON.parse(sampleSave).levels, journeys: { '4-1': { rooms: 5 } } });

  await demo.page.reload();
  await loaded(demo);
  await demo.frames(2);
  expect(await standing(demo)).toEqual({ ...before, room: 'Shrine' });
  await press(demo, 'KeyR');
  expect(await standing(demo)).toEqual({ ...before, room: 'Shrine' });

  await demo.page.evaluate(() => window.surefoot.game.enterRoom('Summit', { x: 2040, y: 96 }));
  await demo.frames(70);
  expect(await screen(demo)).toBe('results');
  const after = JSON.parse(await stored(demo, 'save.1'));
  expect([after.levels['4-1'].beaten, after.journeys]).toEqual([true, undefined]);
});

test('a dropped LDtk world is one game, and the camera glides into the next room and keeps to it', async () => {
  const demo = await open('?level=1-1');
  const text = readFileSync(new URL('../../packages/demo/worlds/sunken-spire.ldtk', import.meta.url), 'utf8');
  await demo.page.evaluate((project) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([project], 'spire.ldtk'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, text);
  await loaded(demo);
  await drive(demo, spireInputs.slice(0, 190));
  const left = () => demo.page.evaluate(() => window.surefoot.renderer.view.x);
  expect(await left()).toBe(320);
  await demo.page.keyboard.down('ArrowRight');
  await demo.until((session) => session.game.room.name === 'Great_Hall');
  await demo.frames(5);
  expect(await left()).toBeGreaterThan(320);
  expect(await left()).toBeLessThan(640);
  await demo.frames(25);
  expect(await left()).toBe(640);
  expect((await standing(demo)).lacks).toEqual(['crouch', 'ledgeGrab', 'swim']);
});
