/** Runs after tsc. Puts @xstate/inspect and XState 4 inside dist, with their licences, so that users install neither. */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('.', import.meta.url));
const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: ['src/bridges/version4.ts'],
  define: { 'process.env.NODE_ENV': '"production"' },
  bundle: true,
  minify: true,
  format: 'esm',
  target: 'es2022',
  metafile: true,
  write: false,
});
const code = outputFiles[0].text;

const files = Object.keys(metafile.inputs);
const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
const notices = [...folders].map((path) => {
  const folder = resolve(root, path);
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  // It ships no licence file. It comes from XState's repository, whose licence is among these.
  if (name === '@xstate/inspect') return `${name} ${version}\n\nBy ${author}, under the ${license} licence of xstate.`;
  if (!licence) throw new Error(`${name} is bundled, but has no licence file to go with it.`);
  return `${name} ${version}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}`;
});

const stem = join(root, 'dist/bridges/version4');
writeFileSync(`${stem}.js`, `/*!\n${notices.join('\n\n\n')}\n*/\n${code}`);
// These describe the module that the bundle replaces. Nothing public refers to its types.
for (const ending of ['.js.map', '.d.ts', '.d.ts.map']) rmSync(stem + ending, { force: true });

// Installed alone, the controller has its scoped name. Gathering the root package takes the scope off again.
const names = join(root, 'dist/recordings/package-name.js');
writeFileSync(names, readFileSync(names, 'utf8').replace("'surefoot/controller'", "'@surefoot/controller'"));
