/** How a game's costs grow with its entities: each job at 300 and at 3,000, for each entity. 1 is growth in line. */
import { type Entity, record } from '@surefoot/controller';
import { createGame, type Game } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { courseCells, courseLevel, inputAt, ROWS, TILE } from './controller/course.js';
import { type Job, race } from './controller/measure.js';

const level = courseLevel(courseCells(3100));
const row = (type: string, count: number, properties = {}): Entity[] =>
  Array.from({ length: count }, (_, i) => ({
    type,
    x: (40 + i) * TILE,
    y: (ROWS - 9) * TILE,
    width: 12,
    height: 12,
    properties,
  }));
const gameOf = (entities: Entity[]): Game =>
  createGame({ ...gameOptionsFor({ ...level, entities }), runtime: 'compiled' });
const step = (game: Game): void => game.step(inputAt(game.world.tick, 0));

const jobs: Record<string, (count: number) => Job> = {
  'making walkers': (count) => ({ run: () => gameOf(row('walker', count)).stop(), units: count }),
  'stepping walkers': (count) => {
    const game = gameOf(row('walker', count));
    return { run: () => step(game), units: count };
  },
  'spawning and removing': (count) => {
    const [game, coins] = [gameOf([]), row('coin', count)];
    return { run: () => coins.map((coin) => game.spawn(coin)).forEach(({ id }) => game.remove(id)), units: count };
  },
  'stepping projectiles': (count) => {
    const game = gameOf(row('projectile', count, { vy: -1, range: 1e6 }));
    return { run: () => step(game), units: count };
  },
  'a recorded tick, after so many coins and tile edits (for all of them)': (count) => {
    const game = gameOf(row('coin', count));
    game.entities.forEach((coin, i) => {
      coin.send({ type: 'touch' });
      game.world.setTile(i + 1, 0, level.shapes[0]!);
    });
    record(game);
    return { run: () => step(game), units: 1 };
  },
};

const figure = (value: number): number => Number(value.toPrecision(3));
const rows = Object.entries(jobs).map(([name, job]) => {
  const { few, many } = race({ few: job(300), many: job(3000) });
  return [name, { 'µs at 300': figure(few), 'µs at 3,000': figure(many), ratio: figure(many / few) }];
});
console.table(Object.fromEntries(rows));

const rollbacks = [0, 10, 300].map((count) => {
  const [played, undone] = [gameOf(row('walker', count)), gameOf(row('walker', count))];
  const undo = (): void => {
    const saved = undone.save();
    step(undone);
    undone.load(saved);
  };
  for (let tick = 0; tick < 100; tick++) step(undone);
  const { tick, all } = race({ tick: { run: () => step(played), units: 1 }, all: { run: undo, units: 1 } });
  return [`${count} walkers`, { 'µs a tick': figure(tick), 'save, step and load, in ticks': figure(all / tick) }];
});
console.table(Object.fromEntries(rollbacks));
