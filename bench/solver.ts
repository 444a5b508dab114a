// The solver's time and peak memory, how building a jump graph grows with the level, and what pilots cost.
// Each case runs in a process of its own, so its time includes warming up and its memory includes Node's own.
// Times are CPU times, which other programs disturb less than they do the clock.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createCharacter, createWorld, type Input } from '@surefoot/controller';
import { gameOptionsFor, type LevelDocument, parseAscii } from '@surefoot/levels';
import { createJumpGraph } from '@surefoot/levels/navigation';
import { shippedLevel } from '@surefoot/levels/shipped';
import { solve } from '@surefoot/levels/solver';

type Row = Record<string, number | string>;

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

function screens(count: number): LevelDocument {
  const map = screen.split('\n').map((row) => row.repeat(count));
  return parseAscii(`[map]\n${map.join('\n')}\n[entities]\nspawn 1,7\ngoal ${20 * count - 2},7`);
}

/** With a coin in the top left corner, far above any jump. */
function withLostCoin(level: LevelDocument): LevelDocument {
  return { ...level, entities: [...(level.entities ?? []), { type: 'coin', x: 0, y: 0, width: 16, height: 16 }] };
}

function timed<T>(work: () => T): [result: T, seconds: number] {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  return [result, (user + system) / 1e6];
}

const rounded = (value: number): number => Number(value.toPrecision(2));

function solving(level: LevelDocument, more = {}): Row {
  const [{ reached, targets, ticks }, seconds] = timed(() => solve({ ...gameOptionsFor(level), ...more }));
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  return { reached: `${reached} of ${targets}`, ticks, seconds: rounded(seconds), 'peak MB': peak };
}

function building(level: LevelDocument): Row {
  const options = gameOptionsFor(level);
  createJumpGraph(gameOptionsFor(screens(4)));
  const [graph, seconds] = timed(() => createJumpGraph(options));
  const stored = JSON.stringify(graph);
  const [, again] = timed(() => createJumpGraph({ ...options, stored }));
  const size = Math.round(stored.length / 1024);
  return {
    seconds: rounded(seconds),
    'ms a column': rounded((1000 * seconds) / level.columns),
    'from stored, s': rounded(again),
    KB: size,
  };
}

/** A hundred characters go to and fro between the level's coins. Their inputs are then played again with no pilots. */
function piloting(level: LevelDocument): Row {
  const { tuning, abilities } = gameOptionsFor(level);
  const graph = createJumpGraph({ level, tuning, abilities });
  const points = level.entities!.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height }));
  const homes = level.entities!.flatMap(({ type }, i) =>
    type === 'checkpoint' || type === 'goal' ? [points[i]!] : [],
  );
  const TICKS = 400;
  const play = (steer: boolean, inputs: Input[]): number => {
    const world = createWorld(level);
    const crowd = Array.from({ length: 100 }, (_, i) =>
      createCharacter({
        world,
        position: homes[i % (homes.length + 1)] ?? level.spawn,
        tuning,
        abilities,
        runtime: 'compiled',
      }),
    );
    const pilots = crowd.map((character) => graph.pilot(character));
    const [, seconds] = timed(() => {
      for (let tick = 0, at = 0; tick < TICKS; tick++) {
        world.step();
        for (const [i, character] of crowd.entries()) {
          if (steer)
            inputs[at] = pilots[i]!.toward(points[(i + 7 * Math.floor((tick + 3 * i) / 300)) % points.length]!);
          character.step(inputs[at++]);
        }
      }
    });
    return (1000 * seconds) / TICKS;
  };
  const inputs: Input[] = [];
  play(true, inputs);
  const [both, alone] = [play(true, inputs), play(false, inputs)];
  const ms = both - alone;
  return {
    'ms a tick': rounded(ms),
    '% of a frame': rounded((100 * ms) / (1000 / 60)),
    'times their own ticks': rounded(ms / alone),
  };
}

const tables: Readonly<Record<string, () => Row>>[] = [
  {
    'One screen': () => solving(screens(1)),
    '1-1': () => solving(shippedLevel('1-1')),
    '1-1, a coin out of reach': () => solving(withLostCoin(shippedLevel('1-1'))),
    '1-1, with traps and windows': () => solving(shippedLevel('1-1'), { traps: true, graph: true }),
    '2-3 (moving platforms)': () => solving(shippedLevel('2-3')),
    '3-3 (enemies, shots, doors)': () => solving(shippedLevel('3-3')),
  },
  {
    'Graph of 4 screens': () => building(screens(4)),
    'Graph of 16 screens': () => building(screens(16)),
    'Graph of 64 screens': () => building(screens(64)),
    'Graph of 1-1': () => building(shippedLevel('1-1')),
  },
  {
    '100 pilots in 2-1 (hills)': () => piloting(shippedLevel('2-1')),
    '100 pilots in 1-1 (a ferry and a lift)': () => piloting(shippedLevel('1-1')),
    '100 pilots in 2-3 (ten movers)': () => piloting(shippedLevel('2-3')),
  },
];

const asked = tables.map((cases) => cases[process.argv[2] ?? '']).find(Boolean);
if (asked) console.log(JSON.stringify(asked()));
else {
  const script = [...process.execArgv, fileURLToPath(import.meta.url)];
  const run = (name: string): unknown =>
    JSON.parse(execFileSync(process.execPath, [...script, name], { encoding: 'utf8' }));
  for (const cases of tables) console.table(Object.fromEntries(Object.keys(cases).map((name) => [name, run(name)])));
}
