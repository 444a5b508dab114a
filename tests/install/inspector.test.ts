import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../browser/harness/chromium.js';
import { serve } from '../browser/harness/server.js';
import { buildPages, buildReceivers, expectToFollow } from '../browser/inspector-receivers.js';
import { root } from '../../scripts/manifests.js';
import { newProject, pnpm, run } from './project.js';

const scratch = mkdtempSync(join(tmpdir(), 'surefoot-inspector-'));
const packed = join(scratch, 'packed');
const closers: (() => unknown)[] = [() => rmSync(scratch, { recursive: true, force: true })];
let browser;
let receivers;

const game = `
  import { levelFromGrid } from '@surefoot/controller';
  import { createGame } from '@surefoot/controller/game';
  const game = createGame({ level: levelFromGrid([[0, 0], [1, 1]], { spawn: { x: 16, y: 16 } }) });
  window.jump = () => { for (let tick = 0; tick < 120; tick++) game.step({ jump: tick < 10 }); };`;
const bridged = (entry, connect) => `${game}
  import { ${connect} } from '@surefoot/inspector/${entry}';
  const iframe = document.body.appendChild(document.createElement('iframe'));
  await ${connect}(game, { iframe, url: location.hash.slice(1) });`;

beforeAll(async () => {
  // SUREFOOT_TARBALLS names a folder of tarballs that are already packed.
  if (!process.env.SUREFOOT_TARBALLS) run(root, ['npm', 'run', 'tarballs', '--', packed]);
  receivers = await serve(await buildReceivers(join(scratch, 'receivers')));
  browser = await launchChromium();
  closers.push(receivers.close, () => browser.close());
});
afterAll(async () => {
  for (const close of closers.reverse()) await close();
});

test.each([
  ['npm', ['npm', 'install']],
  ['pnpm', [...pnpm, 'add', 'xstate']],
])('installed by %s, the packed inspector draws its chart and feeds both XState tools', async (_, install) => {
  const project = newProject('@surefoot/');
  closers.push(() => rmSync(project, { recursive: true, force: true }));
  const tarballs = process.env.SUREFOOT_TARBALLS ?? packed;
  run(project, [...install, ...readdirSync(tarballs).map((file) => join(tarballs, file))]);
  const bundle = readFileSync(join(project, 'node_modules/@surefoot/inspector/dist/bridges/version4.js'), 'utf8');
  expect(bundle).toMatch(/xstate 4\.[\d.]+\s+The MIT License/);

  const site = await serve(
    await buildPages(project, {
      panel: `${game} (await import('@surefoot/inspector')).mountInspector(game);`,
      xstate: bridged('xstate', 'connectXStateInspect'),
      stately: bridged('stately', 'connectStatelyInspect'),
    }),
  );
  closers.push(site.close);
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  for (const name of ['xstate', 'stately']) {
    await page.goto(`${site.url}${name}.html#${receivers.url}${name}.html`);
    await expectToFollow(page, () => page.evaluate(() => window.jump()));
  }
  await page.goto(`${site.url}panel.html`);
  await page.getByRole('region', { name: 'Statechart' }).getByText('airborne', { exact: true }).waitFor();
  await page.evaluate(() => window.jump());
  await page.getByRole('region', { name: 'Jump log' }).getByText('cut after 10 ticks').waitFor();
  await page.close();
  expect(errors).toEqual([]);
});
