/**
 * Gathers the built packages into the root package, `surefoot`. npm cannot install a folder of a git repository,
 * only its root. With --manifest, it brings the root's exports and dependencies up to date instead.
 */
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gatheredFields, packageNames, readManifest, root } from './manifests.js';

function gather(name: string): void {
  const from = join(root, 'packages', name, 'dist');
  for (const file of readdirSync(from, { recursive: true, encoding: 'utf8' })) {
    // Source maps carry their sources. Declaration maps only point at them, and the root package has none.
    if (statSync(join(from, file)).isDirectory() || /\.(tsbuildinfo|d\.ts\.map)$/.test(file)) continue;
    // tsc leaves behind what it once built from a file that is now gone.
    if (!existsSync(join(from, '../src', file.replace(/\.(js|js\.map|d\.ts)$/, '.ts')))) continue;
    const text = readFileSync(join(from, file), 'utf8')
      .replace(/@(surefoot\/(?:controller|levels|inspector|babylon|phaser))/g, '$1')
      .replace(/^\/\/# sourceMappingURL=.*\.d\.ts\.map$/m, '');
    const to = join(root, 'dist', name, file);
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(to, text);
  }
}

if (process.argv.includes('--manifest')) {
  writeFileSync(
    join(root, 'package.json'),
    `${JSON.stringify({ ...readManifest('.'), ...gatheredFields() }, null, 2)}\n`,
  );
} else {
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  for (const name of packageNames) gather(name);
}
