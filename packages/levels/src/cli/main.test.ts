import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';

// The command in a process of its own, on plain Node: under Vitest or tsx, TypeScript would simply load.

const cache = fileURLToPath(new URL('../../node_modules/.cache', import.meta.url));
mkdirSync(cache, { recursive: true });
const folder = mkdtempSync(join(cache, 'cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

beforeAll(() => {
  buildSync({
    entryPoints: [fileURLToPath(new URL('main.ts', import.meta.url))],
    outfile: join(folder, 'main.mjs'),
    bundle: true,
    platform: 'node',
    format: 'esm',
    conditions: ['surefoot-source'],
    banner: { js: "const require = (await import('node:module')).createRequire(import.meta.url);" },
  });
  writeFileSync(join(folder, 'flat.txt'), 'P..G\n####\n');
});

/** Its standard output is a file's descriptor, or a pipe that no one reads. */
async function surefoot(output: number | 'closed' | 'ignore', ...args: string[]) {
  const child = spawn(process.execPath, ['main.mjs', ...args], {
    cwd: folder,
    env: { ...process.env, NODE_OPTIONS: '' },
    stdio: ['ignore', output === 'closed' ? 'pipe' : output, 'pipe'],
  });
  child.stdout?.destroy();
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const [status] = await once(child, 'close');
  return { status, errors };
}

test('says how to run a config in TypeScript', async () => {
  // Newer Nodes strip types, but cannot run an enum.
  writeFileSync(join(folder, 'game.mts'), 'enum Speed { Run = 90 }\nexport const tuning = { runSpeed: Speed.Run };');
  const { status, errors } = await surefoot('ignore', 'check', 'flat.txt', '--config', 'game.mts');
  expect(status).toBe(2);
  expect(errors).toMatch(/game\.mts: Node [\d.]+ cannot run this TypeScript.*NODE_OPTIONS="--import tsx"/);
});

test('is silent when its reader has gone', async () => {
  expect(await surefoot('closed', 'info', 'flat.txt')).toEqual({ status: 0, errors: '' });
});

test.runIf(existsSync('/dev/full'))('says in one line that its output is full', async () => {
  const full = openSync('/dev/full', 'w');
  const result = await surefoot(full, 'info', 'flat.txt');
  closeSync(full);
  expect(result).toEqual({ status: 2, errors: 'surefoot: Standard output could not be written (ENOSPC).\n' });
});
