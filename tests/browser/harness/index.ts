import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { PNG } from 'pngjs';
import { afterAll, afterEach, beforeAll, expect, inject, vi } from 'vitest';
import { launchChromium } from './chromium.js';
import { takeOverFrames } from './frames.js';
import { serve } from './server.js';

export interface OpenOptions extends BrowserContextOptions {
  /** Runs in the page before its own scripts. */
  before?: () => void;
  /** Opens a second tab that shares storage with this one. */
  beside?: Demo;
  /** False for a page that will not draw the game. */
  waitForGame?: boolean;
}

/** One tab with the demo in it. */
export class Demo {
  /** Console errors, uncaught errors and requests to other sites. Any left here fail the test. */
  readonly problems: string[] = [];

  constructor(readonly page: Page) {}

  /** Runs frames, each of one tick unless told otherwise. Returns the draw calls of the last. */
  frames(count = 1, milliseconds = 1000 / 60): Promise<number> {
    return this.page.evaluate(([n, ms]) => window.runFrames(n, ms, true), [count, milliseconds]);
  }

  /** Runs one-tick frames, without drawing, until a function of the session is true. Returns how many. */
  async until(condition: (session) => unknown, mostFrames = 3600): Promise<number> {
    const frames = await this.page.evaluate(`(() => {
      for (let frame = 0; frame <= ${mostFrames}; frame++) {
        if ((${condition.toString()})(window.surefoot)) return frame;
        window.runFrames(1, 1000 / 60, false);
      }
    })()`);
    if (typeof frames !== 'number') throw new Error(`Not true after ${mostFrames} frames: ${condition.toString()}`);
    return frames;
  }

  /** Holds a key down for some frames. */
  async hold(key: string, frames: number): Promise<void> {
    await this.page.keyboard.down(key);
    await this.frames(frames);
    await this.page.keyboard.up(key);
  }

  /** Waits until the game is on the canvas, with no game time passing. Call it again after a reload. */
  async ready(): Promise<void> {
    await vi.waitUntil(async () => (await this.frames(1, 0)) > 1, { timeout: 60_000 });
  }

  /** Draws a frame in which no time passes, and gives its pixels. */
  async screenshot(path?: string): Promise<PNG> {
    await this.frames(1, 0);
    return PNG.sync.read(await this.page.screenshot({ path }));
  }
}

/** Gives a test file its own Chromium and server. Returns the function that opens the demo, as `open('?level=1-1')`. */
export function useDemo(
  chromiumArgs: string[] = [],
  headers: Record<string, string> = {},
): (query?: string, options?: OpenOptions) => Promise<Demo> {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serve>>;
  const opened: Demo[] = [];

  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(chromiumArgs), serve(inject('demoFolder'), headers)]);
  });
  afterEach(async () => {
    const demos = opened.splice(0);
    for (const { page } of demos) await page.context().close();
    expect(demos.flatMap(({ problems }) => problems)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  async function newContext(options: BrowserContextOptions): Promise<BrowserContext> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
    await context.addInitScript(takeOverFrames);
    return context;
  }

  return async (query = '', { before, beside, waitForGame = true, ...options } = {}) => {
    const page = await (beside?.page.context() ?? (await newContext(options))).newPage();
    const demo = new Demo(page);
    opened.push(demo);
    page.on('console', (message) => message.type() === 'error' && demo.problems.push(message.text()));
    page.on('pageerror', (error) => demo.problems.push(error.stack ?? error.message));
    await page.route(
      (url) => url.protocol.startsWith('http') && url.hostname !== '127.0.0.1',
      (route) => {
        demo.problems.push(`A request to another site: ${route.request().url()}`);
        return route.abort();
      },
    );
    if (before) await page.addInitScript(before);
    await page.goto(server.url + query);
    if (waitForGame) await demo.ready();
    return demo;
  };
}
