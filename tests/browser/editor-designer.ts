import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadLevels } from '@surefoot/levels/node';
import { afterAll } from 'vitest';
import type { Demo } from './harness/index.js';

export const folder = mkdtempSync(join(tmpdir(), 'surefoot-editor-'));
export const inLevels = (path: string) => fileURLToPath(new URL(`../../packages/levels/${path}`, import.meta.url));
afterAll(() => rmSync(folder, { recursive: true }));

/** The editor as a designer works it. */
export class Editor {
  readonly page;
  /** Where on the screen the first cell's corner is, and a cell's side. */
  private grid;

  constructor(readonly demo: Demo) {
    this.page = demo.page;
  }

  async ready() {
    await this.page.locator('.editor-board').waitFor();
    await this.drawn();
    return this;
  }

  async drawn() {
    do await this.demo.frames(1);
    while ((await this.page.locator('.editor-board').getAttribute('aria-busy')) !== 'false');
  }

  /** The level as it is drawn, with the pointer out of the way. */
  async picture() {
    await this.page.mouse.move(0, 0);
    await this.drawn();
    const clip = await this.page.locator('.editor-board canvas').first().boundingBox();
    return (await this.page.screenshot({ clip })).toString('base64');
  }

  /** Shows the whole level, which is then in the middle and 96% as wide as the view. */
  async fit(columns: number, rows: number) {
    await this.page.keyboard.press('0');
    const { x, y, width, height } = await this.page.locator('.editor-board').boundingBox();
    const side = (width * 0.96) / columns;
    this.grid = { x: x + width * 0.02, y: y + (height - rows * side) / 2, side };
  }

  pointAt([column, row]: number[]) {
    const { x, y, side } = this.grid;
    return this.page.mouse.move(x + (column + 0.5) * side, y + (row + 0.5) * side);
  }

  async drag(from: number[], to = from) {
    await this.pointAt(from);
    await this.page.mouse.down();
    await this.pointAt(to);
    await this.page.mouse.up();
  }

  /** The frames are the test's, so Playwright cannot wait for a button to come to rest. */
  click(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true }).click({ force: true });
  }

  async type(label: string, text: string, last: string | false = 'Enter') {
    const field = this.page.getByLabel(label, { exact: true }).first();
    await field.focus();
    await this.keys('Control+a');
    await this.page.keyboard.type(text);
    if (last) await this.keys(last);
  }

  async keys(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Drops files on the page, each given by its path. */
  async drop(...paths: string[]) {
    const screen = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await screen.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  }

  async choose(label: string, files: string[]) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.click(label)]);
    await chooser.setFiles(files);
  }

  async openFiles(...files: string[]) {
    await this.click('Open');
    await this.choose('Choose files…', files);
  }

  async save() {
    const [download] = await Promise.all([this.page.waitForEvent('download'), this.page.keyboard.press('Control+s')]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return { path, text: readFileSync(path, 'utf8'), level: (await loadLevels(path))[0] };
  }

  named(name: string) {
    return this.page.getByRole('heading', { name, exact: true }).waitFor();
  }

  alert() {
    return this.page.locator('.editor').getByRole('alert').first().textContent();
  }

  storage() {
    return this.page.evaluate(() => Object.fromEntries(Object.entries(localStorage)));
  }
}

export function row({ cells, columns, shapes }, index: number, from: number, to: number) {
  return cells.slice(index * columns + from, index * columns + to + 1).map((cell) => shapes[cell - 1]?.name ?? '.');
}
