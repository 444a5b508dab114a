/**
 * Builds the root package. npm runs this when it packs the root, or installs it from git. It needs only the root's own
 * devDependencies: no pnpm, no test tool and no engine. So it checks no types; `npm run build` does.
 */
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const modules = join(root, 'node_modules');
// `npm pack` prints its result on standard output, so nothing else may go there.
const options = { cwd: root, stdio: ['ignore', process.stderr, process.stderr] };
const node = (...args) => execFileSync(process.execPath, args, options);

// Before `npm pack` in a new clone, nobody has installed anything.
if (!existsSync(join(modules, 'typescript'))) {
  execSync('npm install --include=dev --ignore-scripts --no-package-lock --no-audit --no-dry-run', options);
}

const built = readdirSync(join(root, 'packages')).filter((name) =>
  existsSync(join(root, 'packages', name, 'tsconfig.build.json')),
);

// Only pnpm links the packages to each other.
if (!existsSync(join(modules, '.pnpm'))) {
  mkdirSync(join(modules, '@surefoot'), { recursive: true });
  for (const name of built) {
    const link = join(modules, '@surefoot', name);
    if (!existsSync(link)) symlinkSync(join(root, 'packages', name), link, 'junction');
  }
}

node(
  'node_modules/typescript/bin/tsc',
  '-b',
  '--noCheck',
  ...built.map((name) => `packages/${name}/tsconfig.build.json`),
);
node('packages/inspector/bundle.js');
node('--import', 'tsx', 'scripts/gather.ts');
