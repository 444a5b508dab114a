import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { expect } from 'vitest';

const inPackages = (path) => fileURLToPath(new URL(`../../packages/${path}`, import.meta.url));

/** Each tool's own receiver, keeping what it hears in one form: `window.heard`. */
const receivers = {
  xstate: `
    import { createWindowReceiver } from ${JSON.stringify(inPackages('xstate4-inspect/index.js'))};
    window.heard = [];
    window.receiver = createWindowReceiver();
    receiver.subscribe(({ type, sessionId, machine, state, event }) => {
      const chart = machine && { states: machine.stateIds, guard: machine.states.alive?.states.grounded?.on.decide[1].cond.name };
      heard.push({ sessionId, chart, value: state?.value, event: event?.name, stopped: type === 'service.stop' });
    });`,
  stately: `
    import { createBrowserReceiver } from ${JSON.stringify(createRequire(inPackages('inspector/')).resolve('@statelyai/inspect'))};
    import { createMachine } from ${JSON.stringify(inPackages('inspector/node_modules/xstate'))};
    window.heard = [];
    createBrowserReceiver().subscribe(({ type, sessionId, definition, snapshot, event }) => {
      const machine = definition && createMachine(JSON.parse(definition));
      const chart = machine && { states: [...machine.idMap.keys()], guard: machine.states.alive?.states.grounded?.on.decide[1].guard };
      heard.push({ sessionId, chart, value: snapshot?.value, event: event?.type, stopped: snapshot?.status === 'stopped' });
    });`,
};

/** Builds pages from their scripts, by name, into `root`/dist. */
export async function buildPages(root: string, scripts: Record<string, string>): Promise<string> {
  mkdirSync(root, { recursive: true });
  for (const [name, script] of Object.entries(scripts)) {
    writeFileSync(join(root, `${name}.js`), script);
    writeFileSync(
      join(root, `${name}.html`),
      `<link rel="icon" href="data:,"><script type="module" src="./${name}.js"></script>`,
    );
  }
  const input = Object.keys(scripts).map((name) => join(root, `${name}.html`));
  await build({
    root,
    base: './',
    configFile: false,
    logLevel: 'error',
    build: { minify: false, rolldownOptions: { input } },
  });
  return join(root, 'dist');
}

export const buildReceivers = (root: string): Promise<string> => buildPages(root, receivers);

/** What the receiver in the page's frame has heard of an actor. */
export async function heardOf(page, id: string) {
  const heard =
    (await page
      .frames()[1]
      ?.evaluate(() => window.heard)
      .catch(() => [])) ?? [];
  return heard.filter(({ sessionId }) => sessionId.startsWith(`${id}:`));
}

/** The chart arrives, the states follow a jump made by `jump`, and no tick is sent. */
export async function expectToFollow(page, jump: () => Promise<unknown>): Promise<void> {
  const chart = async () => (await heardOf(page, 'player')).find((it) => it.chart)?.chart;
  await expect
    .poll(chart, { timeout: 60_000 })
    .toEqual({ states: expect.arrayContaining(['idle', 'fall']), guard: 'mayJump' });
  const before = (await heardOf(page, 'player')).length;
  await jump();
  const since = async () => (await heardOf(page, 'player')).slice(before);
  await expect
    .poll(async () => (await since()).flatMap(({ value }) => value?.alive ?? []).slice(-3), { timeout: 30_000 })
    .toEqual([{ airborne: 'jump' }, { airborne: 'fall' }, { grounded: 'idle' }]);
  const events = (await heardOf(page, 'game')).map(({ event }) => event);
  expect(events).toEqual(expect.arrayContaining(['jumped', 'landed']));
  expect((await since()).length + events.length).toBeLessThan(15);
}
