import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { root } from '../scripts/manifests.js';

/** Bundles and minifies a program that uses only these names of one entry, as a user's build would. */
async function bundle(names, entry) {
  const input = join(root, 'tests', 'program.js');
  const program = { name: 'program', resolveId: (id) => (id === input ? id : null) };
  const load = (id) => (id === input ? `import { ${names} } from '${entry}'; globalThis.kept = { ${names} };` : null);
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [{ ...program, load }],
    resolve: { conditions: ['surefoot-source', 'module', 'browser', 'production'] },
    build: { write: false, modulePreload: false, rolldownOptions: { input } },
  });
  const [{ code, modules }] = output;
  return { code, files: Object.keys(modules).filter((file) => modules[file].renderedLength > 0) };
}

test('createWorld and createCharacter bring no ability, game, replay, DOM or renderer code', async () => {
  const { code, files } = await bundle('createWorld, createCharacter', '@surefoot/controller');
  expect(files.some((file) => file.endsWith('rules/chart.ts'))).toBe(true);
  expect(
    files.filter((file) => /abilit|extension|\/(game|replay|input|camera|queries|shapes|tools)\/|babylon/.test(file)),
  ).toEqual([]);
  expect(code).not.toMatch(/\bdocument\.|\bnavigator\.|addEventListener/);
  // A guard against growth. docs/performance.md has the present size.
  expect(gzipSync(code).length).toBeLessThan(48_500);
});

test('the core entry brings no XState, and does not grow', async () => {
  const { code, files } = await bundle('createWorld, createCharacter', '@surefoot/controller/core');
  expect(files.some((file) => file.endsWith('rules/chart.ts'))).toBe(true);
  expect(files.filter((file) => file.includes('xstate'))).toEqual([]);
  expect(gzipSync(code).length).toBeLessThan(30_500);
});

test('one ability brings none of the others', async () => {
  const { files } = await bundle('dash', '@surefoot/controller/abilities');
  expect(files.filter((file) => file.includes('/abilities/')).map((file) => file.split('/').at(-1))).toEqual([
    'dash.ts',
  ]);
});
