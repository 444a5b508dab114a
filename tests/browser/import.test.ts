import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeLevelJson } from '@surefoot/levels';
import { loadLevels } from '@surefoot/levels/node';
import { expect, test } from 'vitest';
import { useDemo } from './harness/index.js';

const open = useDemo();
const folder = fileURLToPath(new URL('../../packages/levels/fixtures/maps/', import.meta.url));
const yard = ['yard.tmx', 'parts/yard.tsx', 'parts/coin.tx'];

/** Drops fixtures by their paths, or files given as `[name, text]`, without their folders. */
async function drop({ page }, ...files) {
  const contents = files.map((file) =>
    Array.isArray(file) ? [file[0], [...Buffer.from(file[1])]] : [basename(file), [...readFileSync(folder + file)]],
  );
  await page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of list) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

const levelName = ({ page }) => page.evaluate(() => window.surefoot.level.name);
const playing = (demo, name) => expect.poll(() => levelName(demo), { timeout: 30_000 }).toBe(name);
const alert = ({ page }) => page.locator('.problem[role=alert]').textContent();
const card = ({ page }) => page.getByRole('region', { name: 'Imported map' });

/** The colours on the screen at some places of the level. */
async function coloursAt(demo, ...places) {
  await demo.ready();
  await demo.page.addStyleTag({ content: '.import-card { opacity: 0 }' });
  const { width, data } = await demo.screenshot();
  const { x, y, scale } = await demo.page.evaluate(() => window.surefoot.renderer.view);
  return places.map(([across, down]) => {
    const at = Math.floor((down + 0.5 - y) * scale) * width + Math.floor((across + 0.5 - x) * scale);
    return data.toString('hex', at * 4, at * 4 + 3);
  });
}

test('a dropped map is played at once, in its own art, flipped with its collision', async () => {
  const demo = await open('?level=1-1');
  await drop(demo, ...yard, 'parts/yard.png');
  await playing(demo, 'yard');
  const [ground, slope, coin, blue, sky] = ['c83232', '32c832', 'f0dc28', '3264e6', '102030'];
  expect(
    await coloursAt(demo, [70, 144], [70, 143], [157, 141], [146, 130], [194, 141], [205, 130], [104, 136]),
  ).toEqual([ground, sky, slope, sky, slope, sky, coin]);
  // The blue quarter of one tile: plain, mirrored, and turned anticlockwise.
  expect(await coloursAt(demo, [18, 34], [45, 34], [50, 45], [34, 34], [50, 34])).toEqual([blue, blue, blue, sky, sky]);

  await demo.page.keyboard.down('ArrowRight');
  await demo.until((session) => session.game.player.position.x > 170);
  await demo.page.keyboard.up('ArrowRight');
  expect(await demo.page.evaluate(() => [surefoot.game.player.position.y, surefoot.game.coins])).toEqual([128, 5]);
  expect(await coloursAt(demo, [104, 136])).not.toEqual([coin]);
});

test('a missing file is asked for by name, and until it comes the level stays', async () => {
  const demo = await open('?level=1-1');
  const before = await levelName(demo);
  await drop(demo, 'yard.tmx');
  expect(await alert(demo)).toContain('Drop or choose yard.tsx');
  expect(await levelName(demo)).toBe(before);
  await drop(demo, 'parts/yard.tsx');
  await expect.poll(() => alert(demo)).toContain('Drop or choose coin.tx');
  await drop(demo, 'parts/coin.tx');
  await playing(demo, 'yard');

  // With no image, the ground is drawn from its collision.
  expect(await card(demo).textContent()).toContain('Drop yard.png');
  const [air, ground] = await coloursAt(demo, [70, 120], [70, 152]);
  expect([air, 'c83232']).not.toContain(ground);
  await drop(demo, 'parts/yard.png');
  await expect.poll(() => coloursAt(demo, [70, 152]), { timeout: 30_000 }).toEqual(['c83232']);
});

test('a bad file gets a message, as text, and the level stays', async () => {
  const demo = await open('?level=1-1');
  const before = await levelName(demo);
  await drop(demo, ['<img src=x>.tmx', '<map orientation="isometric"/>']);
  expect(await alert(demo)).toMatch(/^<img src=x>\.tmx, orientation: The map is isometric/);
  await drop(demo, ['notes.json', '{"a": [']);
  await expect.poll(() => alert(demo)).toMatch(/notes\.json, line 1.*cut off/);
  expect(await levelName(demo)).toBe(before);
});

test('guesses are listed, and one can be corrected', async () => {
  const demo = await open('?level=1-1');
  await drop(demo, ...yard);
  await card(demo)
    .getByText(/\d+ guesses/)
    .click();
  await card(demo).getByLabel('Role of class:Owl').selectOption('checkpoint');
  await expect.poll(() => demo.page.evaluate(() => surefoot.level.entities.at(-1).type)).toBe('checkpoint');
  expect(await card(demo).textContent()).toContain('your choice');
});

test('a picked folder offers its maps and the levels of a world, with ladders to climb', async () => {
  const demo = await open();
  await demo.page.getByRole('button', { name: 'Import a map' }).click();
  await demo.page.locator('input[webkitdirectory]').setInputFiles(folder);
  await playing(demo, 'Porch');
  await demo.page.evaluate(() => surefoot.game.player.teleport({ x: 88, y: 48 }));
  await demo.hold('ArrowUp', 5);
  expect(await demo.page.evaluate(() => surefoot.game.player.state)).toBe('climb');
  await card(demo).getByRole('combobox', { name: 'Level' }).selectOption('Cellar');
  await playing(demo, 'Cellar');
  await card(demo).getByRole('combobox', { name: 'Map' }).selectOption('maps/yard.tmj');
  await playing(demo, 'yard');
});

test('a folder can be dropped', async () => {
  const demo = await open('?level=1-1');
  const browser = await demo.page.context().newCDPSession(demo.page);
  const data = { items: [], files: [folder.replace(/.$/, '')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await playing(demo, 'Porch');
  expect(await card(demo).textContent()).not.toContain('Drop yard.png');
});

test('the character and the view are scaled to large tiles', async () => {
  const demo = await open('?level=1-1');
  const layers = [{ type: 'tilelayer', name: 'Ground', data: [0, 0, 0, 1, 1, 1] }];
  const tilesets = [{ firstgid: 1, image: 'none.png', tilewidth: 64, tileheight: 64 }];
  await drop(demo, [
    'large.TMJ',
    JSON.stringify({ type: 'map', width: 3, height: 2, tilewidth: 64, tileheight: 64, tilesets, layers }),
  ]);
  await playing(demo, 'large');
  await demo.frames(5);
  expect(await demo.page.evaluate(() => [surefoot.game.player.body.height, surefoot.renderer.view.width])).toEqual([
    56, 1280,
  ]);
});

test('on a phone, the card shows warnings, corrects the spawn, and saves a mapping that it reads again', async () => {
  const demo = await open('?level=1-1', { viewport: { width: 390, height: 720 }, hasTouch: true });
  const { page } = demo;
  const layers = [{ type: 'tilelayer', name: 'Ground', data: [...Array(16).fill(0), 1, 1, 1, 1, 1, 1, 1, 9] }];
  const tilesets = [{ firstgid: 1, name: 'set', image: 'a.png', tilecount: 2, tilewidth: 16, tileheight: 16 }];
  const map = [
    'pit.tmj',
    JSON.stringify({ type: 'map', width: 8, height: 3, tilewidth: 16, tileheight: 16, tilesets, layers }),
  ];
  const spawnX = () => page.evaluate(() => surefoot.level.spawn.x);
  await drop(demo, map);
  await card(demo).getByText('1 warning').click();
  expect(await card(demo).textContent()).toContain('cell 7,2');
  await card(demo).getByText('2 guesses').click();
  const { x, y, width, height } = await card(demo).boundingBox();
  const stage = await page.locator('#stage').boundingBox();
  expect([x >= 0, x + width <= 390, y >= 0, y + height <= stage.y + stage.height]).toEqual([true, true, true, true]);

  // The arrows are the game's, whichever list has the focus.
  await card(demo).getByLabel('Role of layer:Ground').focus();
  await demo.hold('ArrowRight', 20);
  await demo.frames(30);
  expect(await card(demo).getByLabel('Role of layer:Ground').inputValue()).toBe('solid');
  const walkedTo = await page.evaluate(() => Math.round(surefoot.game.player.position.x));
  expect(walkedTo).toBeGreaterThan(50);
  await card(demo).getByRole('button', { name: 'Start here' }).click();
  await expect.poll(spawnX, { timeout: 30_000 }).toBe(walkedTo);
  await card(demo).getByLabel('Spawn, as x,y').click();
  await page.keyboard.press('Control+a');
  await page.keyboard.type('100,32\n');
  await expect.poll(spawnX, { timeout: 30_000 }).toBe(100);

  const saving = page.waitForEvent('download');
  await card(demo).getByRole('button', { name: 'Save surefoot.map.json' }).click();
  const saved = readFileSync(await (await saving).path(), 'utf8');
  await drop(demo, map, ['surefoot.map.json', saved]);
  await expect.poll(() => card(demo).textContent()).toContain('from surefoot.map.json');
  expect(await spawnX()).toBe(100);
});

test('a saved level offers no guesses', async () => {
  const demo = await open('?level=1-1');
  await drop(demo, ['yard.surefoot.json', writeLevelJson(await loadLevels(`${folder}yard.tmx`))]);
  await playing(demo, 'yard');
  expect(await card(demo).textContent()).not.toContain('guess');
});
