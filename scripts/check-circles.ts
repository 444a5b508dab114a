/** Fails on an import circle between files, between a package's folders, or between packages. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findCircles } from './lint/circles.js';
import { root } from './manifests.js';

const sources: Record<string, string> = {};
for (const name of readdirSync(join(root, 'packages'))) {
  if (name === 'inspector' || name === 'demo') continue;
  const folder = `packages/${name}/src`;
  if (!existsSync(join(root, folder))) continue;
  for (const file of readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })) {
    const path = `${folder}/${file.replaceAll('\\', '/')}`;
    if (path.endsWith('.ts') && !path.endsWith('.test.ts')) sources[path] = readFileSync(join(root, path), 'utf8');
  }
}

const circles = findCircles(sources);
for (const circle of circles) {
  console.error(`An import circle:\n${circle.map(({ from, to }) => `  ${from} imports ${to}`).join('\n')}`);
}
console.log(circles.length > 0 ? 'Move what both sides need to a place below both.' : 'No import circles.');
process.exitCode = circles.length > 0 ? 1 : 0;
