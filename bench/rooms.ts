/** What a tick, a crossing and a rollback cost in worlds of 10 and 1,000 rooms, and their memory. Run with --expose-gc. */
import { createGame, type Game } from '@surefoot/controller/game';
import { gameOptionsFor, type LevelDocument, parseAscii } from '@surefoot/levels';

const ROUNDS = 7;
const [COLUMNS, ROWS] = [20, 12];
const WIDTH = COLUMNS * 16;
/** Rooms in a row of the world. The player runs along the first. */
const ACROSS = 10;

/** Each room has twelve coins, a checkpoint, two walkers on a shelf and a moving platform. */
const model = parseAscii(
  [
    '[map]',
    ...Array<string>(5).fill('.'.repeat(COLUMNS)),
    '....############....',
    ...Array<string>(ROWS - 8).fill('.'.repeat(COLUMNS)),
    '.P.C.oooooooooooo...',
    '#'.repeat(COLUMNS),
    '[entities]',
    'entity walker 6,4',
    'entity walker 12,4',
    'platform 2,1 2x1 path=14,1',
  ].join('\n'),
);

const roomsOf = (count: number): LevelDocument[] =>
  Array.from({ length: count }, (_, i) => ({
    ...model,
    name: `Room ${i}`,
    place: { x: (i % ACROSS) * WIDTH, y: Math.floor(i / ACROSS) * ROWS * 16 },
  }));

/** µs of processor time for each of so many turns. */
function time(turns: number, work: (turn: number) => void): number {
  const start = process.cpuUsage();
  for (let turn = 0; turn < turns; turn++) work(turn);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / turns;
}

function kilobytes(): number {
  if (!globalThis.gc) throw new Error('Run this with --expose-gc, as `npm run bench` does.');
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e3;
}

function visitAll(game: Game): void {
  for (const { name, bounds } of game.rooms) {
    // On the first coin.
    game.enterRoom(name, { x: bounds.x + 88, y: bounds.y + (ROWS - 1) * 16 });
    for (let tick = 0; tick < 2; tick++) game.step();
  }
  game.enterRoom('Room 0');
}

let visits = 0;

const scenes: Record<string, (game: Game) => number> = {
  'a tick, running along ten rooms': (game) => {
    game.enterRoom('Room 0');
    return time(1800, () => game.step({ moveX: 1 }));
  },
  'a crossing': (game) => time(60, () => game.enterRoom(`Room ${(visits++ * 7) % game.rooms.length}`)),
  'a rollback of 8 ticks within a room': (game) => rollBack(game, WIDTH / 2),
  'a rollback of 8 ticks across a border': (game) => rollBack(game, WIDTH - 2),
};

function rollBack(game: Game, x: number): number {
  game.enterRoom('Room 0', { x: x - 60, y: (ROWS - 1) * 16 });
  while (game.player.position.x < x - 14) game.step({ moveX: 1 });
  const saved = game.save();
  return time(40, () => {
    game.load(saved);
    for (let tick = 0; tick < 8; tick++) {
      game.step({ moveX: 1 });
      game.save();
    }
  });
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1]!;

// This loads and warms the code, which would otherwise count as the first world's memory.
const warm = createGame(gameOptionsFor(roomsOf(100)));
visitAll(warm);

const memory: Record<string, object> = {};
const [small, large] = [10, 1000].map((count) => {
  const options = gameOptionsFor(roomsOf(count));
  const before = kilobytes();
  let game!: Game;
  const made = time(1, () => (game = createGame(options)));
  const fresh = kilobytes() - before;
  visitAll(game);
  memory[`${count} rooms`] = {
    'ms to make': Math.round(made / 1000),
    'kB at the start': Math.round(fresh),
    'kB with every room changed': Math.round(kilobytes() - before),
  };
  return game;
}) as [Game, Game];
console.table(memory);
warm.stop();

const costs: Record<string, object> = {};
for (const [name, scene] of Object.entries(scenes)) {
  // In turns, so that a busy machine slows both alike.
  const rounds = Array.from({ length: ROUNDS }, () => [scene(small), scene(large)] as const);
  costs[name] = {
    'µs in 10 rooms': Math.round(median(rounds.map(([few]) => few))),
    'µs in 1,000': Math.round(median(rounds.map(([, many]) => many))),
    ratio: Number(median(rounds.map(([few, many]) => many / few)).toFixed(2)),
  };
}
console.table(costs);
