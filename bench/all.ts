/** Runs every benchmark, or those named, one after another and each in a process of its own. */
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = fileURLToPath(new URL('.', import.meta.url));
const scripts = new Map([['controller', 'controller/main.ts']]);
for (const file of readdirSync(here)) if (/^(?!all\.)[\w-]+\.ts$/.test(file)) scripts.set(file.slice(0, -3), file);

const asked = process.argv.slice(2);
for (const name of asked.length ? asked : scripts.keys()) {
  const script = scripts.get(name);
  if (!script) throw new Error(`There is no benchmark "${name}". Choose from: ${[...scripts.keys()].join(', ')}.`);
  console.log(`\n=== ${name}`);
  const { status } = spawnSync(process.execPath, ['--expose-gc', '--import', 'tsx', script], {
    cwd: here,
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
