import { parseAscii } from '@surefoot/levels';
import type { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { type Demo, useDemo } from './harness/index.js';

const colorAt = ({ data, width }: PNG, x: number, y: number): number => data.readUIntBE((y * width + x) * 4, 3);

/** Where a point of the world is in a screenshot, and how large an art pixel is there. */
function locate(demo: Demo, x: number, y: number) {
  return demo.page.evaluate(
    ([worldX, worldY]) => {
      const { view, stage } = window.surefoot.renderer;
      const box = stage.canvas.getBoundingClientRect();
      const left = Math.round(box.left * devicePixelRatio + (worldX - view.x) * view.scale);
      return { left, top: Math.round(box.top * devicePixelRatio + (worldY - view.y) * view.scale), scale: view.scale };
    },
    [x, y],
  );
}

/** The art pixels of a box of the world. Fails unless each is a square of one colour. */
async function artPixels(demo: Demo, x: number, y: number, width: number, height: number): Promise<number[]> {
  const picture = await demo.screenshot();
  const { left, top, scale } = await locate(demo, x, y);
  const colors = [];
  let strays = 0;
  for (let row = 0; row < height * scale; row++) {
    for (let column = 0; column < width * scale; column++) {
      const index = Math.floor(row / scale) * width + Math.floor(column / scale);
      const color = colorAt(picture, left + column, top + row);
      if ((colors[index] ??= color) !== color) strays++;
    }
  }
  expect(strays).toBe(0);
  return colors;
}

async function load(demo: Demo, text: string, options = {}): Promise<void> {
  await demo.page.evaluate(
    ([level, more]) => {
      window.surefoot.load(level, more);
      window.surefoot.hud.element.hidden = true;
    },
    [parseAscii(text), options],
  );
  await demo.ready();
}

const field = [...Array(10).fill('.'), `${'.'.repeat(15)}P`, ...Array(4).fill('#'.repeat(60))].join('\n');

// The browser itself is started at each ratio, so that it lays the page out as it does on such a screen.
describe.each([1, 1.25, 2])('at a device pixel ratio of %f and an odd size', (ratio) => {
  const open = useDemo([`--force-device-scale-factor=${ratio}`, '--window-size=1003,707']);

  test('a slow pan shows no seam and no bleeding, and the ground keeps its spacing', async () => {
    const demo = await open('?level=1-1', { viewport: null });
    expect(await demo.page.evaluate(() => devicePixelRatio)).toBe(ratio);
    await load(demo, field, { tuning: { runSpeed: 11 } });
    const ground = () => artPixels(demo, 160, 180, 260, 50);
    const first = await ground();
    expect(new Set(first).size).toBeGreaterThan(6);

    const lefts = new Set();
    await demo.page.keyboard.down('KeyD');
    for (let look = 0; look < 6; look++) {
      await demo.frames(5, 9);
      expect(await ground()).toEqual(first);
      lefts.add((await locate(demo, 0, 0)).left);
    }
    expect(lefts.size).toBeGreaterThan(3);
  });
});

describe('the picture', () => {
  const open = useDemo();

  test.each([
    [1280, 720, 4],
    [1920, 1080, 6],
  ])('at %i × %i shows every art pixel of the ground as a square of %i', async (width, height, scale) => {
    const demo = await open('?level=1-1', { viewport: { width, height } });
    expect(await locate(demo, 0, 304)).toEqual({ left: 0, top: 120 * scale, scale });
    const colors = await artPixels(demo, 0, 305, 320, 44);
    const changes = colors.filter((color, index) => index % 2 === 1 && color !== colors[index - 1]);
    expect(changes.length).toBeGreaterThan(500);
  });

  test('follows a changed tile, and a restore', async () => {
    const demo = await open('?level=1-1');
    await load(demo, field);
    const cell = () => artPixels(demo, 18 * 16, 12 * 16, 16, 16);
    const before = await cell();
    await demo.page.evaluate(() => {
      window.kept = window.surefoot.game.snapshot();
      window.surefoot.game.world.setTile(19, 12, null);
    });
    expect(await cell()).not.toEqual(before);
    await demo.page.evaluate(() => window.surefoot.game.restore(window.kept));
    expect(await cell()).toEqual(before);
  });

  test('with pixel snapping and reduced motion, a moving scene stays on the grid of art pixels', async () => {
    const demo = await open('?level=1-1');
    await load(demo, field, { tuning: { runSpeed: 47 } });
    await demo.page.evaluate(() =>
      Object.assign(window.surefoot.preferences, { pixelSnap: true, reducedMotion: true }),
    );
    await demo.page.keyboard.down('KeyD');
    await demo.page.keyboard.down('Space');
    for (let look = 0; look < 3; look++) {
      await demo.frames(7, 9);
      const { x, y } = await demo.page.evaluate(() => window.surefoot.renderer.view);
      expect([x % 1, y % 1]).toEqual([0, 0]);
      await artPixels(demo, x, y + 40, 320, 100);
    }
  });

  test('shrinks to a whole scale when a panel docks beside it', async () => {
    const demo = await open('?level=1-1');
    await demo.page.evaluate(() => {
      document.body.appendChild(document.createElement('aside')).style.cssText = 'flex: none; width: 301px';
    });
    await demo.frames(1);
    expect(await demo.page.getByRole('img', { name: 'The game' }).boundingBox()).toEqual({
      x: 9,
      y: 90,
      width: 960,
      height: 540,
    });
  });

  test('comes back after the graphics context is lost', async () => {
    const demo = await open('?level=1-1');
    const before = await demo.screenshot();
    await demo.page.evaluate(async () => {
      const { canvas } = window.surefoot.renderer.stage;
      const context = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const event = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve, 100)));
      context.loseContext();
      await event('webglcontextlost');
      context.restoreContext();
      await event('webglcontextrestored');
    });
    await demo.ready();
    // The game paused when the picture went.
    await demo.page.getByRole('button', { name: 'Resume' }).click();
    await demo.page.getByRole('button', { name: 'Resume' }).waitFor({ state: 'hidden' });
    await demo.page.mouse.move(0, 0);
    expect((await demo.screenshot()).data.equals(before.data)).toBe(true);
  });

  test("draws a map's own tiles with each flip", async () => {
    const demo = await open('?level=1-1');
    const [red, green, blue, white] = [0xff0000, 0x00ff00, 0x0000ff, 0xffffff];
    const grid = { x: 160, y: 112, cellWidth: 16, cellHeight: 16, columns: 4, rows: 1, cells: [8, 9, 10, 13] };
    const tile = { image: 0, x: 0, y: 0, width: 2, height: 2, size: { width: 16, height: 16 } };
    const art = { images: [{ path: 'four.png' }], tiles: [tile], layers: [{ name: 'ground', grid }] };
    const bytes = [red, green, blue, white].flatMap((color) => [color >> 16, (color >> 8) & 255, color & 255, 255]);
    await demo.page.evaluate(
      ([level, data]) => {
        window.surefoot.load(level, { images: [{ width: 2, height: 2, data: new Uint8Array(data) }] });
      },
      [{ ...parseAscii(field), art }, bytes],
    );
    await demo.ready();
    const colors = await artPixels(demo, 160, 112, 64, 16);
    const corners = [0, 16, 32, 48].map((left) =>
      [0, 15, 15 * 64, 15 * 64 + 15].map((offset) => colors[left + offset]),
    );
    expect(corners).toEqual([
      [red, green, blue, white],
      [green, red, white, blue],
      [blue, white, red, green],
      [blue, red, white, green],
    ]);
  });
});
