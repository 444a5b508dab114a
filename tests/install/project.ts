import { execFileSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entries, root } from '../../scripts/manifests.js';

export const pnpm = ['npx', '--yes', 'pnpm@10.34.10'];

// npm passes its own settings down to scripts, and a project outside the checkout must not inherit them.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([key]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(key)),
);

export function run(cwd, [command, ...args]) {
  try {
    return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw new Error(`${command} ${args.join(' ')} failed:\n${error.stdout}\n${error.stderr}`);
  }
}

export const tool = (name) => join(root, 'node_modules', '.bin', name);

/** The other entries need an engine, which the install leaves out. */
const engineless = entries().filter((entry) => !['babylon', 'phaser'].includes(entry.package));

/** An empty project outside the checkout, with a program that uses those entries under the given prefix. */
export function newProject(prefix) {
  const folder = mkdtempSync(join(tmpdir(), 'surefoot-user-'));
  const write = (name, text) => writeFileSync(join(folder, name), text);
  write('package.json', JSON.stringify({ name: 'user', private: true, type: 'module' }));
  const compilerOptions = { strict: true, module: 'NodeNext', target: 'ES2023', types: [], skipLibCheck: false };
  write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['jump.ts'] }));
  write('level.txt', '..........\n..........\nP..o.....G\n####..####\n');
  write(
    'jump.ts',
    `${engineless.map(({ name }, i) => `import * as entry${i} from '${prefix}${name}';`).join('\n')}
import { createCharacter, createWorld, presets } from '${prefix}controller';
import { dash } from '${prefix}controller/abilities';
import { loadLevels } from '${prefix}levels/node';

const level = (await loadLevels('level.txt'))[0]!;
const world = createWorld(level);
const hero = createCharacter({ world, position: level.spawn, tuning: presets.starter, abilities: [dash] });
// @ts-expect-error The types have arrived only if this is refused.
const wrong: typeof hero.state = 'flying';
let height = 0;
for (let tick = 0; tick < 60; tick++) {
  world.step();
  hero.step({ jump: true, dash: false });
  height = Math.max(height, level.spawn.y - hero.position.y);
}
const exported = [${engineless.map((_, i) => `entry${i}`).join()}].map((entry) => Object.keys(entry).length);
console.log(JSON.stringify({ height, state: hero.state, emptyEntries: exported.filter((count) => !count).length }));
`,
  );
  return folder;
}
