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
