import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chartDiagram } from '../scripts/chart-diagram.js';
import { gatheredFields, readManifest, root } from '../scripts/manifests.js';

test('the root package declares every entry and dependency of the packages (npm run gather -- --manifest)', () => {
  const { exports, dependencies } = readManifest('.');
  expect({ exports, dependencies }).toEqual(gatheredFields());
});

test("the README's diagram is the machine's (npm run diagram)", () => {
  expect(readFileSync(join(root, 'README.md'), 'utf8').replaceAll('\r', '')).toContain(chartDiagram());
});

function checkNode(version) {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, 'node', { value: '${version}' })`;
  return spawnSync(process.execPath, ['--import', pretend, join(root, 'scripts/check-node.js')], { encoding: 'utf8' });
}

test.each(['20.19.0', '22.12.0', '24.0.0', '27.1.0'])('setting up goes on with Node %s', (version) => {
  expect(checkNode(version)).toMatchObject({ status: 0, stderr: '' });
});

test.each(['18.20.8', '20.18.3', '21.7.3', '22.11.0', '23.11.0'])('setting up stops at once on Node %s', (version) => {
  const stderr = expect.stringContaining(`20 (from 20.19), 22 (from 22.12), or 24 or later. This is Node ${version}.`);
  expect(checkNode(version)).toMatchObject({ status: 1, stderr });
});
