/** Packs the built packages into tarballs/, or into the folder given. */
import { execSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { packageNames, root } from './manifests.js';

const destination = resolve(process.argv[2] ?? join(root, 'tarballs'));
for (const name of packageNames) {
  // Unlike npm, pnpm replaces the workspace's own version ranges with real ones.
  execSync('npx --yes pnpm@10.34.10 pack', {
    cwd: join(root, 'packages', name),
    env: { ...process.env, npm_config_pack_destination: destination },
  });
  console.log(`Packed @surefoot/${name} into ${destination}`);
}
