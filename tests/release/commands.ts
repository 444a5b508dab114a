import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { root } from './archive.js';

/** Runs the `surefoot` command from its source. */
export function surefoot(cwd: string, line: string) {
  const main = join(root, 'packages/levels/src/cli/main.ts');
  const args = ['--import', 'tsx', '--conditions=surefoot-source', main, ...line.split(' ')];
  return spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
}

export const commandNames = ['info', 'check', 'render', 'convert', 'replay'];

/** Between them, these use every option of the release. */
export const commandLines = [
  'info maps/house.ldtk --level 2 --json',
  'info pond.tmx --map Water=none --json',
  'convert level-v1.txt --out -',
  'render maps/yard.tmx --scale 2 --out yard.png',
  'check short.txt --json --budget 200000 --preset snappy --set runSpeed=110 --abilities dash --config config.js',
  'check walled.txt --budget 50k --collect key --replays ways --picture reach.png',
  'replay jumps.replay.json --json --config config.js',
  'info missing.tmx',
];
