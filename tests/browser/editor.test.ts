import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadLevels } from '@surefoot/levels/node';
import { shippedLevel } from '@surefoot/levels/shipped';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { Editor, folder, inLevels, row } from './editor-designer.js';
import { useDemo } from './harness/index.js';

const openDemo = useDemo();

async function open(query = '?edit', options = {}) {
  return new Editor(await openDemo(query, { waitForGame: false, ...options })).ready();
}

test('draw a level, undo, play it, save it and open it again', async () => {
  const editor = await open();
  const { page, demo } = editor;
  await editor.fit(48, 17);
  await editor.drag([11, 13], [14, 13]);
  await editor.click('Slope 45');
  await editor.drag([10, 13]);
  await page.keyboard.press('x');
  await editor.drag([15, 13]);
  await editor.click('Coin');
  await editor.drag([11, 12], [13, 12]);
  await editor.click('Spikes');
  const before = await editor.picture();
  await editor.drag([20, 13], [30, 13]);
  expect((await editor.picture()) === before).toBe(false);
  await page.keyboard.press('Control+z');
  expect((await editor.picture()) === before).toBe(true);
  await editor.type('Name', 'Hill & <b>dale</b>');
  await editor.named('Hill & <b>dale</b>');

  await editor.pointAt([7, 15]);
  await page.keyboard.press('p');
  expect(await page.evaluate(() => ({ ...window.surefoot.game.player.position }))).toEqual({ x: 120, y: 224 });
  await page.keyboard.down('ArrowRight');
  await demo.until((session) => session.game.finished);
  await page.keyboard.up('ArrowRight');
  expect(await page.evaluate(() => [window.surefoot.game.coins, window.surefoot.game.deaths])).toEqual([3, 0]);
  await page.keyboard.press('p');
  expect(await page.locator('.editor').isVisible()).toBe(true);

  const saved = await editor.save();
  expect(saved.path).toMatch(/hill-b-dale-b\.surefoot\.json$/);
  expect(row(saved.level, 13, 9, 20).join(' ')).toBe('. slope45 solid solid solid solid slope45:x . . . . .');
  expect(saved.level.spawn).toEqual({ x: 56, y: 224 });
  const converted = join(folder, 'converted.surefoot.json');
  const cli = ['--conditions=surefoot-source', '--import=tsx', inLevels('src/cli/main.ts')];
  execFileSync(process.execPath, [...cli, 'convert', saved.path, '--out', converted]);
  expect(await loadLevels(converted)).toEqual([saved.level]);

  await editor.click('Open');
  await editor.click('New level');
  await editor.named('My level');
  await editor.openFiles(saved.path);
  await editor.named('Hill & <b>dale</b>');
  expect((await editor.save()).level).toEqual(saved.level);
});

test('the solver names what is out of reach, and its route can be watched', async () => {
  const editor = await open();
  await editor.fit(48, 17);
  await editor.click('Gem');
  await editor.drag([20, 1]);
  const before = await editor.picture();
  // The progress may show for less time than lies between two looks at the page.
  const shown = await editor.page.evaluateHandle(() => {
    const texts = [];
    const note = () => texts.push(document.querySelector('progress + .note')?.textContent);
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
    return texts;
  });
  await editor.keys('k');
  await editor.page.getByText('This level can be finished. Reached 1 of 2.').waitFor({ timeout: 100_000 });
  expect((await shown.jsonValue()).join('\n')).toMatch(/Reached \d of 2\. [\d,]+ states\. \d+% of the budget/);
  expect(await editor.page.getByRole('button', { name: 'Gem at 20, 1' }).count()).toBe(1);
  expect(await editor.page.getByText(/^Closest: \d+ px/).textContent()).toMatch(/too high/);
  await editor.click(/Watch the route/);
  await editor.demo.until((session) => session.game.finished);
  await editor.page.keyboard.press('Escape');
  await editor.click('Hide');
  expect((await editor.picture()) === before).toBe(true);
  await editor.keys('k');
  await editor.drag([5, 5]);
  expect(await editor.page.getByRole('region', { name: 'Check' }).count()).toBe(0);
});

test('a shipped level is saved as it came, and its draft outlives a cancelled save and a reload', async () => {
  const editor = await open('?edit&level=2-3');
  const { page } = editor;
  expect((await editor.save()).level).toEqual(shippedLevel('2-3'));
  await editor.type('Par time, s', '12,5');
  await editor.click(/^Resize/);
  await editor.type('Rows', '30');
  await page.mouse.click(600, 200);
  const { level } = await editor.save();
  expect(level).toMatchObject({ rows: 30, settings: { properties: { par: 12.5 } } });
  const [download] = await Promise.all([page.waitForEvent('download'), editor.click('Save')]);
  await download.cancel();
  await page.reload();
  await editor.ready();
  expect(await editor.alert()).toMatch(/This is your draft/);
  expect((await editor.save()).level).toEqual(level);
});

test('Tiled and LDtk maps open with nothing lost, and a missing tileset is asked for', async () => {
  const editor = await open();
  const map = (name: string) => inLevels(`fixtures/maps/${name}`);
  await editor.openFiles(map('yard.tmx'), map('parts/coin.tx'));
  await editor.choose('Choose yard.tsx…', [map('parts/yard.tsx')]);
  expect(await editor.page.getByText('Missing images: yard.png').textContent()).toMatch(/tiles are kept/);
  await editor.choose('Add the images…', [map('parts/yard.png')]);
  await editor.page.getByText('Missing images').waitFor({ state: 'detached' });
  expect([(await editor.save()).level]).toEqual(await loadLevels(map('yard.tmx')));

  await editor.page.reload();
  await editor.ready();
  await editor.page.keyboard.press('4');
  await editor.page.getByRole('button', { name: 'Tile 1', exact: true }).locator('canvas').waitFor();

  const levels = await loadLevels(map('house.ldtk'));
  await editor.openFiles(map('house.ldtk'), map('parts/Cellar.ldtkl'));
  await editor.click(levels[1].name);
  await editor.named(levels[1].name);
  // The cellar has water, so the editor writes down the ability that the game gives it.
  const settings = { ...levels[1].settings, abilities: ['swim'] };
  expect((await editor.save()).level).toEqual({ ...levels[1], settings });
});

test('shapes come from an image, and one of the wrong size is refused', async () => {
  const editor = await open();
  const image = (name: string, width: number) => {
    const png = new PNG({ width, height: 16 });
    for (let x = 0; x < 16; x++) png.data.set(x < 8 ? [0, 0, 0, 255] : [255, 0, 0, 255], (15 * width + x) * 4);
    writeFileSync(join(folder, name), PNG.sync.write(png));
    return [join(folder, name)];
  };
  await editor.click('Shapes from an image…');
  await editor.choose('Choose an image…', image('odd.png', 20));
  await editor.page.getByText('odd.png: The image is 20 × 16 px').waitFor();
  await editor.choose('Choose an image…', image('sill.png', 32));
  await editor.page.getByText('Added 1 shape').waitFor();
  await editor.fit(48, 17);
  await editor.drag([5, 5]);
  const { level } = await editor.save();
  expect(row(level, 5, 5, 5)).toEqual(['sill 1']);
  expect(level.shapes.at(-1).pixels.at(-1)).toBe('########^^^^^^^^');
});

test('a damaged file or draft is reported, and nothing is lost', async () => {
  const editor = await open();
  await editor.type('Name', 'Mine');
  const { path, text } = await editor.save();
  writeFileSync(path, text.slice(0, 300));
  await editor.openFiles(path);
  expect(await editor.alert()).toMatch(/^mine\.surefoot\.json, line \d+/);
  expect((await editor.save()).text).toBe(text);

  await editor.page.evaluate(() => {
    const key = Object.keys(localStorage).find((it) => it.endsWith('/field/name'));
    localStorage.setItem(key, '"Mi');
  });
  const damaged = await editor.storage();
  await editor.page.reload();
  await editor.ready();
  expect(await editor.alert()).toMatch(/field "name" is cut off.*It is kept/);
  await editor.type('Name', 'Another');
  expect(await editor.storage()).toMatchObject(damaged);
});

test('full storage is reported, and leaving asks first', async () => {
  const editor = await open();
  await editor.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(`filler ${count}`, 'x'.repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await editor.fit(48, 17);
  await editor.drag([5, 5]);
  expect(await editor.alert()).toMatch(/storage is full/);
  await editor.click('Exit');
  await editor.named('Your changes are not kept');
  await editor.page.keyboard.press('Escape');
  await editor.page.locator('dialog').waitFor({ state: 'detached' });
  await editor.page.evaluate(() => localStorage.removeItem('filler 0'));
  await editor.drag([6, 5]);
  await editor.page.reload();
  await editor.ready();
  expect(row((await editor.save()).level, 5, 4, 7)).toEqual(['.', 'solid', 'solid', '.']);
});

test('on a phone one finger paints, and two zoom without painting', async () => {
  const editor = await open('?edit', { viewport: { width: 390, height: 780 }, hasTouch: true });
  const screen = await editor.page.context().newCDPSession(editor.page);
  const touch = (type, ...places) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints: places.map((x, id) => ({ x, y: 200, id })) });
  const solids = async () => (await editor.save()).level.cells.filter(Boolean).length;
  await touch('touchStart', 100);
  await touch('touchMove', 100 + 3 * 24);
  await touch('touchEnd');
  expect(await solids()).toBe(3 * 48 + 4);
  await touch('touchStart', 250);
  await touch('touchStart', 250, 300);
  await touch('touchMove', 225, 325);
  await touch('touchEnd');
  await editor.drawn();
  expect([await editor.page.locator('.editor-zoom').textContent(), await solids()]).toEqual(['300%', 3 * 48 + 4]);
});

test('it loads only from its menu entry, and gives the paused game back', async () => {
  const demo = await openDemo('?level=1-2');
  const editor = new Editor(demo);
  const hasStyles = () =>
    demo.page.evaluate(() =>
      [...document.styleSheets].some((sheet) => [...sheet.cssRules].some((rule) => rule.selectorText === '.editor')),
    );
  await demo.page.keyboard.press('Escape');
  expect(await hasStyles()).toBe(false);
  await editor.click('Edit this level');
  await editor.ready();
  await editor.named(shippedLevel('1-2').name);
  expect(await hasStyles()).toBe(true);
  await editor.click('Play');
  await demo.page.keyboard.press('Escape');
  await editor.click('Exit');
  await demo.page.getByRole('button', { name: 'Edit this level' }).waitFor();
  expect(Object.keys(await editor.storage()).filter((key) => key.includes('draft'))).toEqual([]);
});

test('the jump graph follows the drawing, and a click on a trap plays the way into it', async () => {
  const editor = await open('?edit');
  const { page, demo } = editor;
  const path = join(folder, 'pit.txt');
  const rows = [...Array(3).fill('.'.repeat(20)), `.P${'.'.repeat(16)}G.`, ...Array(8).fill('#'.repeat(20))];
  writeFileSync(path, rows.join('\n'));
  await editor.openFiles(path);
  await editor.named('pit');
  await editor.ready();
  await editor.fit(20, 12);
  const says = (words) => page.getByRole('region', { name: 'Jumps' }).getByText(words).waitFor({ timeout: 120_000 });
  await editor.keys('j');
  await says('No trap was found.');
  await editor.keys('e');
  for (const column of [9, 10]) await editor.drag([column, 4], [column, 10]);
  await says('1 trap, with no way out');
  await expect.poll(() => page.workers().length).toBe(0);

  await editor.keys('w');
  await editor.drag([9.5, 10]);
  await demo.frames(1);
  await page.getByText(/^Trap at .*Esc goes back/).waitFor();
  expect(await demo.until((session) => !session.driven)).toBeGreaterThan(30);
  expect(await page.evaluate(() => window.surefoot.game.player.position.y)).toBe(176);
  await editor.keys('Escape');
  await editor.drawn();
  expect(await page.evaluate(() => window.surefoot.renderer.overlays.size)).toBe(0);
  await editor.keys('Control+z', 'Control+z');
  await says('No trap was found.');
});
