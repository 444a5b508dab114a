// Each case runs in a process of its own, so its time includes warming up and its memory includes Node's own.
// Times are CPU times, which other programs disturb less than they do the clock.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { type LevelDocument, parseAscii } from '@surefoot/levels';

export type Row = Record<string, number | string>;

const screen = `
....................
....................
....................
..............o.....
.............###....
..........==........
.......#............
......##...^^.......
###..###############`.trim();

export function screens(count: number): LevelDocument {
  const map = screen.split('\n').map((row) => row.repeat(count));
  return parseAscii(`[map]\n${map.join('\n')}\n[entities]\nspawn 1,7\ngoal ${20 * count - 2},7`);
}

export function timed<T>(work: () => T): [result: T, seconds: number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

export const rounded = (value: number): number => Number(value.toPrecision(2));

/** Prints each table, or only the case that the command line names. */
export function runTables(url: string, tables: readonly Readonly<Record<string, () => Row>>[]): void {
  const asked = tables.map((cases) => cases[process.argv[2] ?? '']).find(Boolean);
  if (asked) return console.log(JSON.stringify(asked()));
  const script = [...process.execArgv, fileURLToPath(url)];
  const run = (name: string): unknown =>
    JSON.parse(execFileSync(process.execPath, [...script, name], { encoding: 'utf8' }));
  for (const cases of tables) console.table(Object.fromEntries(Object.keys(cases).map((name) => [name, run(name)])));
}
