import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packageNames, root } from '../../scripts/manifests.js';
import { newProject, pnpm, run, tool } from './project.js';

const packed = mkdtempSync(join(tmpdir(), 'surefoot-packed-'));
const folders = [packed];
const tarballs = () => readdirSync(packed).map((file) => join(packed, file));

beforeAll(() => run(root, ['npm', 'run', 'tarballs', '--', packed]));
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

function expectToWork(prefix, install) {
  const project = newProject(prefix);
  folders.push(project);
  run(project, install);
  run(project, [tool('tsc'), '-p', '.']);
  const result = JSON.parse(run(project, ['node', 'jump.js']));
  expect(result).toEqual({ height: expect.closeTo(85, 3), state: 'idle', emptyEntries: 0 });
  const cli = join(project, 'node_modules', '.bin', 'surefoot');
  expect(run(project, [cli, '--help'])).toMatch(/info[^]*render/);
  expect(JSON.parse(run(project, [cli, 'info', 'level.txt', '--json'])).levels[0].tileSize).toBe(16);
  expect(run(project, [cli, 'check', 'level.txt'])).toMatch(/goal.*reached/i);
  return project;
}

describe.each(packageNames)('the %s tarball', (name) => {
  const tarball = () => tarballs().find((file) => file.includes(`surefoot-${name}-`));

  test('is clean under publint and arethetypeswrong', () => {
    expect(run(packed, [tool('publint'), 'run', tarball(), '--strict'])).toContain('All good');
    expect(run(packed, [tool('attw'), tarball(), '--profile', 'esm-only'])).toContain('🟢');
  });

  test('has a README, a licence and source maps, and no tests', () => {
    const files = run(packed, ['tar', '-tzf', tarball()]).split('\n');
    expect(files).toEqual(
      expect.arrayContaining(['package/README.md', 'package/LICENSE', 'package/dist/index.js.map']),
    );
    expect(files.filter((file) => /\.test\.|fixtures/.test(file))).toEqual([]);
  });
});

test('the tarballs work in an empty project under npm', () => {
  expectToWork('@surefoot/', ['npm', 'install', ...tarballs()]);
});

test('the tarballs work in an empty project under pnpm', () => {
  expectToWork('@surefoot/', [...pnpm, 'add', 'xstate', ...tarballs()]);
});

test('the last commit installs from a git URL as one package', () => {
  const project = expectToWork('surefoot/', ['npm', 'install', `git+${pathToFileURL(root).href.replace(/\/$/, '')}`]);
  expect(Object.keys(JSON.parse(readFileSync(join(project, 'package.json'), 'utf8')).dependencies)).toEqual([
    'surefoot',
  ]);
  expect(readdirSync(join(project, 'node_modules')).filter((name) => /babylon|phaser/.test(name))).toEqual([]);
  expect(run(project, [tool('publint'), 'run', 'node_modules/surefoot', '--strict', '--pack', 'false'])).toContain(
    'All good',
  );
});

describe('the root, packed in a new copy of the sources', () => {
  const copy = mkdtempSync(join(tmpdir(), 'surefoot-copy-'));
  folders.push(copy);
  let tarball;

  beforeAll(() => {
    const files = run(root, ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0');
    for (const file of files) if (file && existsSync(join(root, file))) cpSync(join(root, file), join(copy, file));
    tarball = join(copy, run(copy, ['npm', 'pack', '--silent']).trim());
  });

  test('is built with no engine and no test tool', () => {
    const unwanted = ['@babylonjs', 'phaser', 'vite', 'vitest', '.pnpm'];
    expect(unwanted.filter((name) => existsSync(join(copy, 'node_modules', name)))).toEqual([]);
  });

  // Without an engine's types, an export whose type is inferred from them would silently become `any`.
  test.each(packageNames)('has the same types for %s as the full build', (name) => {
    const dist = join('packages', name, 'dist');
    const files = readdirSync(join(copy, dist), { recursive: true }).filter((file) => file.endsWith('.d.ts'));
    expect(files).toContain('index.d.ts');
    for (const file of files) {
      const [quick, full] = [copy, root].map((folder) => readFileSync(join(folder, dist, file), 'utf8'));
      expect(quick, file).toBe(full);
    }
  });

  test.each([
    ['npm', ['npm', 'install']],
    ['pnpm', [...pnpm, 'add', 'xstate']],
  ])('works in an empty project under %s', (_, install) => {
    expectToWork('surefoot/', [...install, tarball]);
  });
});
