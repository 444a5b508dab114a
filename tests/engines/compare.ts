/** `npm run test:engines`: the committed replays must give their recorded hashes in V8, JavaScriptCore and SpiderMonkey. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const RUNS = 6;
const engines = [
  ['V8', process.execPath, 'Node'],
  ['JavaScriptCore', 'jsc', 'libjavascriptcoregtk-4.0-bin'],
  ['SpiderMonkey', 'js102', 'libmozjs-102-dev'],
];

const folder = mkdtempSync(join(tmpdir(), 'surefoot-engines-'));
try {
  await build({
    configFile: false,
    logLevel: 'warn',
    resolve: { conditions: ['surefoot-source', 'import', 'default'] },
    build: {
      outDir: folder,
      emptyOutDir: false,
      target: 'es2022',
      lib: {
        entry: fileURLToPath(new URL('play.ts', import.meta.url)),
        formats: ['iife'],
        name: 'play',
        fileName: () => 'play.js',
      },
      rolldownOptions: { output: { postBanner: 'globalThis.console ??= { log: print, warn: print, error: print };' } },
    },
  });
  for (const [engine, program, debianPackage] of engines) {
    const { error, status, stdout, stderr } = spawnSync(program, [join(folder, 'play.js')], { encoding: 'utf8' });
    const lines = stdout?.split('\n').filter((line) => line.startsWith('{')) ?? [];
    if (error || status !== 0 || lines.length !== RUNS) {
      const cause = error ? `Install ${debianPackage}. ${error.message}` : `${stdout.slice(-2000)}${stderr}`;
      console.error(`${engine} (${program}) did not play the replays. ${cause}`);
      process.exitCode = 1;
      continue;
    }
    for (const { run, message, hashes, recorded } of lines.map((line) => JSON.parse(line))) {
      console.log(`${engine.padEnd(16)}${run.padEnd(22)}${hashes.slice(-8)}  ${message}`);
      if (hashes !== recorded) process.exitCode = 1;
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
