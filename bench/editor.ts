// What painting one cell costs in the built editor, in Chromium, on a small map and on one of 1024 × 128.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'playwright-core';
import { build, preview } from 'vite';
import { launchChromium } from '../tests/browser/harness/chromium.js';

const sizes = [
  [48, 32],
  [1024, 128],
] as const;
const rounds = 15;
const cellsPerRound = 4;
const stages = [
  'press: the model',
  'frame: picture, guides, minimap',
  'release: history, draft, panels',
  'undo, with its draft',
];

/** The page's frames are run by hand, so that each can be timed. `__name` is a helper that tsx expects. */
const setUp = `
  window.__name = (it) => it;
  let waiting = [];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.cancelAnimationFrame = () => {};
  window.runFrame = () => waiting.splice(0).forEach((callback) => callback(0));`;

/** Ground, planks and a coin in every hundred cells. It is laid out from the bottom left, so both maps look alike there. */
function levelText(columns: number, rows: number): string {
  const cell = (x: number, up: number): string =>
    up < 3
      ? '#'
      : up === 3 && x === 2
        ? 'P'
        : up % 6 === 0 && x % 12 < 3
          ? '='
          : up % 10 === 7 && x % 10 === 1
            ? 'o'
            : '.';
  return Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => cell(x, rows - 1 - y)).join(''),
  ).join('\n');
}

async function openEditor(browser: Browser, url: string, columns: number, rows: number): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(setUp);
  await page.goto(`${url}?edit`);
  await page.getByRole('button', { name: 'Open', exact: true }).dispatchEvent('click');
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Choose files…' }).press('Enter');
  await (await chooser).setFiles({
    name: 'map.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(levelText(columns, rows)),
  });
  await page.getByText(`Resize ${columns} × ${rows}`).waitFor();
  await page.waitForFunction(`runFrame(), document.querySelector('.editor-board').ariaBusy === 'false'`, null, {
    polling: 20,
  });
  return page;
}

/** Runs in the page. Paints and undoes cells one by one, and gives for each the milliseconds of every stage, then of all. */
function paintCells(count: number): number[][] {
  const [picture, guides] = document.querySelectorAll<HTMLCanvasElement>('.editor-board canvas');
  const minimap = document.querySelector<HTMLCanvasElement>('.editor-minimap canvas');
  const gl = picture?.getContext('webgl2');
  const undo = document.querySelector<HTMLButtonElement>('[aria-label=Undo]');
  if (!gl || !guides || !minimap || !undo) throw new Error('The editor is not open.');
  const frame = (): void => {
    do (window as unknown as { runFrame(): void }).runFrame();
    while (guides.parentElement?.ariaBusy === 'true');
    // Reading a pixel back waits for the drawing to be done.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    for (const canvas of [guides, minimap]) canvas.getContext('2d')?.getImageData(0, 0, 1, 1);
  };
  const time = (work: () => unknown): number => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  const { left, bottom } = guides.getBoundingClientRect();
  return Array.from({ length: count }, (_, cell) => {
    const at = { clientX: left + 156 + cell * 24, clientY: bottom - 228, pointerId: 1 };
    const pointer = (type: string) => () => guides.dispatchEvent(new PointerEvent(type, at));
    const times = [time(pointer('pointerdown')), time(frame), time(pointer('pointerup'))];
    if (undo.disabled) throw new Error('Nothing was painted.');
    times.push(time(() => undo.click()));
    frame();
    return [...times, times.reduce((sum, part) => sum + part)];
  });
}

/** The mean of the middle half: as deaf to a busy moment as a median, and finer than the browser's clock. */
function typical(values: readonly number[]): number {
  const middle = values.toSorted((a, b) => a - b).slice(values.length / 4, (3 * values.length) / 4);
  return middle.reduce((sum, value) => sum + value) / middle.length;
}

const root = fileURLToPath(new URL('../packages/demo', import.meta.url));
const outDir = mkdtempSync(join(tmpdir(), 'surefoot-editor-'));
await build({ root, logLevel: 'warn', build: { outDir, emptyOutDir: true } });
const server = await preview({ root, logLevel: 'warn', build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
const browser = await launchChromium();
try {
  const runs: { page: Page; samples: number[][] }[] = [];
  for (const [columns, rows] of sizes) {
    runs.push({ page: await openEditor(browser, server.resolvedUrls?.local[0] ?? '', columns, rows), samples: [] });
  }
  // The maps take turns, so that a busy moment falls on both. The first round only warms up.
  for (let round = 0; round <= rounds; round++) {
    for (const { page, samples } of runs) {
      const times = await page.evaluate(paintCells, cellsPerRound);
      if (round > 0) samples.push(...times);
    }
  }
  const rows = [...stages, 'all'].map((stage, index) => {
    const [small = 0, large = 0] = runs.map(({ samples }) => typical(samples.map((sample) => sample[index] ?? 0)));
    const [first, second] = sizes.map((size) => `${size.join(' × ')}, ms`) as [string, string];
    return [stage, { [first]: +small.toFixed(2), [second]: +large.toFixed(2), ratio: +(large / small).toFixed(2) }];
  });
  console.log(
    `Painting one cell: the interquartile mean of ${rounds * cellsPerRound}. The large map has 85 times the cells, and coins to match.`,
  );
  console.table(Object.fromEntries(rows));
} finally {
  await browser.close();
  await server.close();
  rmSync(outDir, { recursive: true });
}
