// The solver's states a second, time and peak memory, when it finds everything and when it must give up.
// Each case runs in a process of its own, so its time includes warming up and its memory includes Node's own.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { gameOptionsFor, type LevelDocument, parseAscii } from '@surefoot/levels';
import { shippedLevel } from '@surefoot/levels/shipped';
import { solve } from '@surefoot/levels/solver';

const oneScreen = (): LevelDocument =>
  parseAscii(`
....................
....................
....................
....................
....................
..............o.....
.............###....
..........==........
.......#............
.P....##...^^.....G.
####################`);

/** With a coin in the top left corner, far above any jump. */
function withLostCoin(level: LevelDocument): LevelDocument {
  return { ...level, entities: [...(level.entities ?? []), { type: 'coin', x: 0, y: 0, width: 16, height: 16 }] };
}

const cases: Readonly<Record<string, () => LevelDocument>> = {
  'One screen': oneScreen,
  'One screen, a coin out of reach': () => withLostCoin(oneScreen()),
  '1-1': () => shippedLevel('1-1'),
  '1-1, a coin out of reach': () => withLostCoin(shippedLevel('1-1')),
  '2-3 (moving platforms)': () => shippedLevel('2-3'),
  '3-3 (enemies, shots, doors)': () => shippedLevel('3-3'),
};

function measure(level: LevelDocument): Record<string, number | string> {
  const start = performance.now();
  const { reached, targets, states, ticks } = solve(gameOptionsFor(level));
  const seconds = (performance.now() - start) / 1000;
  return {
    reached: `${reached} of ${targets}`,
    states,
    ticks,
    seconds: Number(seconds.toFixed(2)),
    'states/s': Math.round(states / seconds),
    'peak MB': Math.round(process.resourceUsage().maxRSS / 1024),
  };
}

const asked = cases[process.argv[2] ?? ''];
if (asked) console.log(JSON.stringify(measure(asked())));
else {
  const script = [...process.execArgv, fileURLToPath(import.meta.url)];
  const run = (name: string): unknown =>
    JSON.parse(execFileSync(process.execPath, [...script, name], { encoding: 'utf8' }));
  console.table(Object.fromEntries(Object.keys(cases).map((name) => [name, run(name)])));
}
