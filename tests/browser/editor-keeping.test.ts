import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { Editor, folder, inLevels, row } from './editor-designer.js';
import { useDemo } from './harness/index.js';

const openDemo = useDemo();
const map = (name: string) => inLevels(`fixtures/maps/${name}`);

async function open(options = {}) {
  return new Editor(await openDemo('?edit', { waitForGame: false, ...options })).ready();
}

function file(name: string, content: string | Uint8Array) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const photo = () => file('photo.png', PNG.sync.write(new PNG({ width: 4, height: 4 })));

test('a field applies whole entries only, Escape cancels it, and the draft note tells the truth', async () => {
  const editor = await open();
  const { page } = editor;
  const note = () => page.locator('.editor-title small').textContent();
  const coyote = page.getByLabel('coyoteTime, s');
  await page.getByText('Tuning').click({ force: true });
  await editor.type('coyoteTime, s', '0,2');
  for (const refused of ['100', '1e']) {
    await editor.type('coyoteTime, s', refused);
    expect([await editor.alert(), await note()]).toEqual([
      `Give a number from 0 to 60, not "${refused}".`,
      'Typing: not kept yet',
    ]);
    await editor.keys('Escape');
    expect([await coyote.inputValue(), await note()]).toEqual(['0.2', 'Draft kept']);
  }
  await editor.type('Name', 'Cancelled', 'Escape');
  await editor.named('My level');
  await editor.type('Name', 'Half typed', false);
  await page.reload();
  await editor.ready();
  expect((await editor.save()).level).toMatchObject({ name: 'Half typed', settings: { tuning: { coyoteTime: 0.2 } } });

  const other = await open({ beside: editor.demo });
  await other.click('Open');
  await other.click('New level');
  await other.click('Open');
  await other.click('Delete Half typed');
  await other.click('Delete Half typed for good');
  await expect.poll(note).toBe('Draft not kept');
  await editor.click('Keep it as a new draft');
  expect(await note()).toBe('Draft kept');
});

test('the keyboard alone paints, places and leaves', async () => {
  const editor = await open();
  const { page } = editor;
  await editor.keys('0', 'Enter');
  await page.keyboard.down('Enter');
  await editor.keys('ArrowRight', 'ArrowRight');
  await page.keyboard.up('Enter');
  await editor.keys('t', 'ArrowUp', 'Enter');
  const { level } = await editor.save();
  expect(row(level, 8, 23, 27)).toEqual(['.', 'solid', 'solid', 'solid', '.']);
  expect(level.entities.at(-1)).toMatchObject({ type: 'coin', x: 26 * 16, y: 7 * 16 });
  await page.getByRole('button', { name: 'Coin', exact: true }).focus();
  await editor.keys('ArrowRight', 'Enter', 'ArrowUp', 'Enter');
  expect((await editor.save()).level.entities.at(-1)).toMatchObject({ type: 'gem', x: 26 * 16, y: 6 * 16 });
  // The first puts the cursor away, and the second drops the selection.
  await editor.keys('Escape', 'Escape');
  expect(await page.locator('.editor').count()).toBe(1);
  await editor.keys('Escape');
  await page.getByRole('button', { name: 'Level editor' }).waitFor();
});

test('dropped files join only a map that asked for them', async () => {
  const editor = await open();
  const { page } = editor;
  const stray = (text: string) => page.getByText(text).waitFor();
  await editor.type('Name', 'Mine');
  await editor.drop(map('yard.tmx'), map('parts/coin.tx'));
  await stray('Drop or choose yard.tsx');
  await editor.drop(photo());
  await stray('photo.png: This is not a map, and yard.tmx has not asked for it');
  await page.locator('.editor-notice', { hasText: 'Drop or choose' }).getByLabel('Dismiss').click({ force: true });
  await editor.drop(map('parts/yard.tsx'));
  await stray('yard.tsx: This is not a map, and no open map has asked for it');
  await editor.named('Mine');

  await editor.click('Exit');
  await editor.drop(...['yard.tmx', 'parts/coin.tx', 'parts/yard.tsx'].map(map));
  await page.getByRole('region', { name: 'Imported map' }).waitFor();
  await editor.keys('Escape');
  await editor.click('Edit this level');
  await editor.ready();
  await editor.type('Name', 'Yard work');
  await editor.keys('Shift+P');
  await editor.drop(photo());
  await stray('no open map has asked for it');
  await editor.drop(map('parts/yard.png'));
  await page.getByText('Missing images').waitFor({ state: 'detached' });
  expect(await page.locator('.editor h1').textContent()).toBe('Yard work');
});

test('"Edit this level" opens that level, with its ladders working, and not the draft of a namesake', async () => {
  const editor = new Editor(await openDemo());
  const { page } = editor;
  const edit = async (text: string) => {
    await editor.drop(file('tower.txt', text));
    await expect.poll(() => page.evaluate(() => window.surefoot.level.columns)).toBe(text.indexOf('\n'));
    await editor.keys('Escape');
    await editor.click('Edit this level');
    await editor.ready();
  };
  await edit('P.H.G\n#####');
  expect(await page.getByLabel('Ladder', { exact: true }).last().isChecked()).toBe(true);
  await editor.type('Par time, s', '9');
  await editor.keys('Escape');
  await edit('P....G\n######');
  expect((await editor.save()).level.columns).toBe(6);
  await editor.click('Open that draft');
  expect((await editor.save()).level).toMatchObject({
    columns: 5,
    settings: { abilities: ['ladder'], properties: { par: 9 } },
  });
});
