import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { useDemo } from './harness/index.js';

const open = useDemo();
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const LATE = 'missed: 2 ticks after coyote time ended';

async function inspect(query = '?level=1-1&inspect', options?) {
  const demo = await open(query, options);
  const { page } = demo;
  const region = (name) => page.getByRole('region', { name });
  await region('Statechart').getByText('idle', { exact: true }).waitFor({ timeout: 90_000 });
  return {
    demo,
    page,
    region,
    press: (name) => page.locator('surefoot-inspector').getByRole('button', { name, exact: true }).click(),
    async type(name, text) {
      await region('Tuning').getByLabel(name, { exact: true }).click({ clickCount: 3 });
      await page.keyboard.type(`${text}\n`);
    },
    tick: () => page.evaluate(() => window.surefoot.game.world.tick),
    snapshot: () => page.evaluate(() => JSON.stringify(window.surefoot.game.snapshot())),
    lit: () => region('Statechart').locator('[aria-current=true]').allTextContents(),
    upload: (name, text) =>
      page
        .locator('surefoot-inspector input[type=file]')
        .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) }),
  };
}

/** Runs off the edge of the first pit, and presses jump on the eighth tick in the air. */
async function jumpLate(demo) {
  await demo.page.evaluate(() => window.surefoot.game.player.teleport({ x: 340, y: 304 }));
  await demo.page.keyboard.down('ArrowRight');
  await demo.until((session) => !session.game.player.grounded);
  await demo.frames(7);
  await demo.hold('Space', 14);
  await demo.page.keyboard.up('ArrowRight');
}

async function downloaded(page, start) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

/** How many of the overlay's pixels have the colour of the replayed path. */
const replayedPixels = (page) =>
  page.locator('canvas.overlay').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffe28aff).length;
  });

test('a late jump is explained, rewound to, and saved by more coyote time', async () => {
  const { demo, page, region, tick, lit, type } = await inspect();
  await jumpLate(demo);
  const end = await tick();
  await region('Jump log').getByText('coyoteTime 0.13 would have caught it').waitFor();
  await region('Jump log').getByText(LATE).click();
  expect(await tick()).toBe(end - 13);
  expect(await lit()).toEqual(['character', 'alive', 'airborne', 'fall']);
  expect(await region('Statechart').locator('[data-guard=mayJump]').allTextContents()).toEqual(['✗', '✗']);
  expect(await replayedPixels(page)).toBe(0);

  await type('coyoteTime', '0.15');
  await region('Jump log').getByText('With the new tuning: jumped on coyote tick 8 of 9').waitFor();
  await demo.frames(5);
  expect(await tick()).toBe(end - 13);
  expect(await replayedPixels(page)).toBeGreaterThan(100);

  // The same press, played for real from before the edge.
  await region('Timeline')
    .getByLabel('Scrub')
    .fill(String(end - 30));
  await region('Timeline').getByRole('button', { name: 'Resume' }).click();
  await page.keyboard.down('ArrowRight');
  await demo.until((session) => !session.game.player.grounded);
  await demo.frames(7);
  await demo.hold('Space', 5);
  expect(await region('Jump log').getByRole('listitem').allInnerTexts()).toEqual([
    expect.stringContaining('jumped on coyote tick 8 of 9'),
  ]);
});

test('a run with the inspector open, and scrubbed, ends in the same state as one without', async () => {
  const ends = [];
  for (const inspected of [false, true]) {
    const tab = inspected ? await inspect() : { demo: await open('?level=1-1') };
    const { demo } = tab;
    await demo.page.keyboard.down('ArrowRight');
    for (let jumps = 0; jumps < 8; jumps++) {
      await demo.frames(25);
      await demo.hold('Space', 15);
    }
    if (inspected) for (const tick of ['20', '320']) await tab.region('Timeline').getByLabel('Scrub').fill(tick);
    ends.push(await demo.page.evaluate(() => window.surefoot.game.snapshot()));
  }
  expect(ends[0].world.tick).toBe(320);
  expect(ends[1]).toEqual(ends[0]);
});

test('it loads only when asked, opens beside the game, and gives the room back', async () => {
  const demo = await open('?level=1-1');
  const { page } = demo;
  const loadsLayout = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => name.includes('elk')));
  const picture = async () => (await demo.frames(1, 0), page.locator('#stage canvas').boundingBox());
  const whole = await picture();
  expect(await loadsLayout()).toBe(false);
  await page.getByRole('button', { name: 'Inspector' }).click();
  await expect.poll(loadsLayout, { timeout: 90_000 }).toBe(true);
  const game = await picture();
  expect(game.width).toBe(640);
  for (const name of ['Statechart', 'Timeline', 'Jump log', 'Tuning']) {
    const { x, y, width, height } = await page.getByRole('region', { name }).boundingBox();
    expect(x >= game.x + game.width || y >= game.y + game.height, name).toBe(true);
    expect([x + width <= 1280, y + height <= 720, height > 100], name).toEqual([true, true, true]);
  }
  await page.keyboard.press('Backquote');
  expect(await page.locator('surefoot-inspector').count()).toBe(0);
  expect(await picture()).toEqual(whole);
});

test('it works by keyboard, and its keys do not move the character', async () => {
  const { demo, page, region, tick } = await inspect();
  const position = () => page.evaluate(() => window.surefoot.game.player.position);
  const start = await position();
  await region('Tuning').getByLabel('runSpeed').focus();
  for (const key of ['ArrowRight', 'KeyD', 'Space']) await demo.hold(key, 5);
  await region('Statechart').locator('.scroll').focus();
  await demo.hold('KeyD', 5);
  expect(await position()).toEqual(start);

  await region('Timeline').getByRole('slider', { name: 'Tick' }).focus();
  const ticks = [];
  for (const key of ['Space', 'ArrowLeft', 'Shift+ArrowLeft', 'Home', 'End', 'ArrowRight']) {
    await page.keyboard.press(key);
    await demo.frames(2);
    ticks.push(await tick());
  }
  expect(ticks).toEqual([20, 19, 9, 0, 20, 21]);
  await page.keyboard.press('Space');
  await page.keyboard.press('Escape');
  await demo.hold('KeyD', 5);
  expect((await position()).x).toBeGreaterThan(start.x);
});

test('breakpoints, slow motion, other actors and tuning all act on the game', async () => {
  const { demo, page, region, tick, lit, press, type } = await inspect(undefined, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await region('Timeline').getByLabel('Speed').selectOption('0.25');
  await demo.frames(40);
  expect(await tick()).toBe(10);
  await region('Timeline').getByLabel('Speed').selectOption('1');
  await region('Timeline').getByLabel('Break on').selectOption('signal landed');
  await demo.hold('Space', 90);
  await region('Timeline').getByText('Paused on signal landed').waitFor();
  expect(await tick()).toBeLessThan(60);
  expect(await region('Actors').getByRole('list', { name: 'Signals' }).innerText()).toMatch(
    /^landed\s+\d+ player → game/,
  );

  for (const [name, states] of [
    ['game', ['game', 'playing']],
    ['goal-7', ['goal', 'waiting']],
    ['app', expect.arrayContaining(['playing'])],
  ]) {
    await region('Actors').getByTitle(name, { exact: true }).click();
    await expect.poll(lit, { timeout: 20_000 }).toEqual(states);
  }

  await region('Tuning').getByLabel('Preset').selectOption('starter');
  await type('jumpCut', '7');
  await region('Tuning').getByText('Give a number from 0 to 1, not "7".').waitFor();
  await type('jumpCut', '0.25');
  await press('Copy as TypeScript');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain('...presets.starter,\n  jumpCut: 0.25,\n}');
  await press('Reset');
  expect(await page.evaluate(() => window.surefoot.game.player.tuning)).toMatchObject({ runSpeed: 120, jumpCut: 0.5 });
});

test('a recording is saved and opened again, and a damaged one changes nothing', async () => {
  const { demo, page, region, press, snapshot, upload } = await inspect();
  await jumpLate(demo);
  const end = await snapshot();
  const { name, text } = await downloaded(page, () => press('Save'));
  await upload(name, text.slice(0, -20));
  await page
    .getByRole('alert')
    .getByText(/cut short.*unchanged/)
    .waitFor();
  expect([await snapshot(), await region('Jump log').getByText(LATE).count()]).toEqual([end, 1]);

  await page.evaluate(() => window.surefoot.load(window.surefoot.level));
  expect(await region('Jump log').getByText(LATE).count()).toBe(0);
  await upload(name, text);
  await region('Jump log').getByText(LATE).waitFor();
  await press('Resume');
  await expect.poll(async () => (await demo.frames(1), snapshot()), { timeout: 120_000 }).toBe(end);
});

test('closed and opened again, it has kept its log and its edits, and has not stopped the game', async () => {
  const { demo, page, region, press, type, tick } = await inspect();
  await jumpLate(demo);
  await type('runSpeed', '99');
  await region('Timeline').getByLabel('Break on').selectOption('signal died');
  await press('Pause');
  await press('Close');
  await demo.frames(1);
  const before = await tick();
  await demo.frames(60);
  await page.keyboard.press('Backquote');
  await region('Jump log').getByText(LATE).waitFor();
  await press('Reset');
  expect([await tick(), await page.evaluate(() => window.surefoot.game.player.tuning.runSpeed)]).toEqual([
    before + 60,
    120,
  ]);
});

test('a recording of another level opens apart from the game, and its names stay text', async () => {
  const { page, region, press, upload, tick } = await inspect();
  const replay = JSON.parse(readFileSync(inRepository('packages/inspector/fixtures/late-jump.v1.replay.json'), 'utf8'));
  replay.level.name = '<img src=x onerror=alert(1)>';
  await upload('<b>.json', JSON.stringify(replay));
  await page.getByText(`Opened 60 ticks of "${replay.level.name}"`).waitFor();
  await region('Jump log').getByText(LATE).click();
  await region('Timeline').getByText('tick 49').waitFor();
  expect([await page.locator('surefoot-inspector img').count(), await tick()]).toEqual([0, 0]);
  await press('Back to the game');
  expect(await region('Jump log').getByText(LATE).count()).toBe(0);
});

test('an exported stretch passes under vitest as it is, and fails once its inputs differ', async () => {
  const { demo, page, press } = await inspect();
  await jumpLate(demo);
  const { name, text } = await downloaded(page, () => press('Export test'));
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-exported-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(inRepository('tests/node_modules'), join(folder, 'node_modules'), 'junction');
  writeFileSync(join(folder, name), text);
  writeFileSync(join(folder, 'changed.test.ts'), text.replaceAll('\\"moveX\\":1', '\\"moveX\\":-1'));
  // Only the names that the README's install gives can be imported.
  expect(text).not.toContain('@surefoot');
  const config = `import { fromSource } from ${JSON.stringify(inRepository('vitest.config.ts'))};
    export default { ...fromSource, resolve: { alias: { surefoot: '@surefoot' } } };`;
  writeFileSync(join(folder, 'vitest.config.mts'), config);
  const vitest = [
    inRepository('node_modules/vitest/vitest.mjs'),
    'run',
    '--reporter=json',
    '--outputFile=results.json',
  ];
  expect(() => execFileSync(process.execPath, vitest, { cwd: folder, stdio: 'pipe' })).toThrow(/Command failed/);
  const { testResults } = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  const outcomes = testResults.map((file) => [
    file.name.split('/').at(-1),
    file.assertionResults.map(({ status }) => status),
  ]);
  expect(Object.fromEntries(outcomes)).toEqual({ [name]: ['passed'], 'changed.test.ts': ['failed'] });
});

test('abilities are in the chart and the tuning, and the timeline follows the pointer', async () => {
  const { demo, page, region, tick, press } = await inspect('?level=3-3&inspect');
  const states = await region('Statechart').locator('[data-state]').allTextContents();
  expect(states).toEqual(expect.arrayContaining(['dash', 'wallSlide', 'climb', 'reloading']));
  expect(await region('Tuning').getByLabel('dashSpeed').count()).toBe(1);
  const room = await region('Statechart').locator('.scroll').boundingBox();
  const map = await region('Statechart').locator('.map').boundingBox();
  expect([map.width <= room.width, map.height <= room.height]).toEqual([true, true]);

  await demo.frames(100);
  const lanes = await region('Timeline').getByRole('slider', { name: 'Tick' }).boundingBox();
  const pointAt = (x) => page.mouse.move(lanes.x + 62 + x, lanes.y + 40);
  await pointAt(4 * 30 + 2);
  await demo.frames(1, 0);
  await region('Timeline').getByText('tick 30 ·').waitFor();
  expect(await tick()).toBe(100);

  await page.keyboard.down('Shift');
  await page.mouse.down();
  await pointAt(4 * 50 + 2);
  await page.mouse.up();
  await page.keyboard.up('Shift');
  expect(await tick()).toBe(50);
  expect((await downloaded(page, () => press('Export test'))).text).toMatch(/: 21 ticks/);

  // Zooming in doubles the columns about the cursor.
  await press('Zoom in');
  await pointAt(4 * 50 + 8 * 10 + 2);
  await page.mouse.down();
  await page.mouse.up();
  expect(await tick()).toBe(60);
  await press('Replay the recorded ticks');
  await expect.poll(async () => (await demo.frames(1), tick()), { timeout: 60_000 }).toBe(100);
  await demo.frames(5);
  expect(await tick()).toBe(100);
});

test('a game that it has paused says so, and every way of playing on resumes it', async () => {
  const { demo, page, press, tick } = await inspect();
  // The game takes its new size on the next frame.
  await demo.frames(1);
  const badge = page.getByRole('button', { name: 'Paused by the inspector' });
  const byMenu = (name) => async () => {
    await page.keyboard.press('Escape');
    await page.locator('.menus').getByRole('button', { name }).click();
  };
  for (const [way, playOn] of Object.entries({
    badge: () => badge.click(),
    resume: byMenu('Resume'),
    restart: byMenu('Restart level'),
    key: () => page.keyboard.press('KeyR'),
    level: () => page.evaluate(() => window.surefoot.load(window.surefoot.level)),
  })) {
    await press('Pause');
    expect(await badge.isVisible(), way).toBe(true);
    await playOn();
    const before = await tick();
    await demo.frames(3);
    expect([(await tick()) > before, await badge.isVisible()], way).toEqual([true, false]);
  }
});

test('the overlay keeps off the menus, and its collision shapes fade out', async () => {
  const { demo, page } = await inspect('?inspect');
  const overlay = page.locator('canvas.overlay');
  const showsAfter = async (key) => (await page.keyboard.press(key), await demo.frames(2), overlay.isVisible());
  expect(await overlay.isVisible()).toBe(false);
  expect([await showsAfter('Enter'), await showsAfter('Escape'), await showsAfter('Escape')]).toEqual([
    true,
    false,
    true,
  ]);

  // Along a row inside the ground, a tile below the feet.
  const opacities = await overlay.evaluate((canvas) => {
    const { game, renderer } = window.surefoot;
    const y = ((game.player.position.y + 16 - renderer.view.y) / renderer.view.height) * canvas.height;
    const { data } = canvas.getContext('2d').getImageData(0, Math.round(y), canvas.width, 1);
    return Array.from(data.filter((_, index) => index % 4 === 3));
  });
  const fading = opacities.slice(opacities.length / 5);
  expect([fading[0] > 10, fading.at(-1)]).toEqual([true, 0]);
  expect(Math.max(...fading.slice(1).map((opacity, x) => fading[x] - opacity))).toBeLessThan(4);
});
