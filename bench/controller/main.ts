import { cpus } from 'node:os';
import type { Entity, Level, PlatformOptions } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { bumpCrowd } from './bump.js';
import { type Crowd, checkCrowd, courseCells, courseLevel, inputAt, lifts, ROWS, TILE } from './course.js';
import { allocation, type Job, race } from './measure.js';
import { phaserCrowd } from './phaser.js';
import { rapierCrowd } from './rapier.js';
import { surefootCrowd } from './surefoot.js';

const cells = courseCells();
const level = courseLevel(cells);
const targets: Record<string, string>[] = [];

const figure = (value: number): number => Number(value.toPrecision(3));

function target(measure: string, value: number, bound: 'at least' | 'at most', limit: number): void {
  const met = bound === 'at least' ? value >= limit : value <= limit;
  targets.push({ measure, reached: String(figure(value)), target: `${bound} ${limit}`, met: met ? 'yes' : 'NO' });
}

function show(title: string, rows: Record<string, Record<string, number>>): void {
  console.log(`\n${title}`);
  const rounded = (row: Record<string, number>): object =>
    Object.fromEntries(Object.entries(row).map(([key, value]) => [key, figure(value)]));
  console.table(Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, rounded(row)])));
}

function checked(name: string, crowd: Crowd, count: number, map = cells, tileSize = TILE): Job {
  checkCrowd(name, crowd, count, map, tileSize);
  return { run: () => crowd.step(), units: count };
}

function againstPeers(): void {
  const rows: Record<string, Record<string, number>> = {};
  for (const count of [1, 100, 1000]) {
    const jobs = {
      compiled: checked('compiled', surefootCrowd(level, count, 'compiled'), count),
      actor: checked('actor', surefootCrowd(level, count, 'actor'), count),
      phaser: checked('Phaser', phaserCrowd(cells, count), count),
      rapier: checked('Rapier', rapierCrowd(cells, count, false), count),
      'rapier, joined': checked('Rapier', rapierCrowd(cells, count, true), count),
      bump: checked('bump-ts', bumpCrowd(cells, count), count),
    };
    const times = (rows[`µs, crowd of ${count}`] = race(jobs));
    target(`Compiled against Rapier, ${count}`, times.rapier / times.compiled, 'at least', 30);
    target(`Actor against Rapier, ${count}`, times.rapier / times.actor, 'at least', 1);
    if (count === 100)
      rows['bytes, crowd of 100'] = Object.fromEntries(
        Object.entries(jobs).map(([name, job]) => [name, allocation(job, 512)]),
      );
  }
  show('One character-tick (bytes are of the JavaScript heap only)', rows);
}

function threeMaps(): void {
  const { dash, doubleJump, ladder, shoot, wallJump } = shipped;
  const lists = { none: [], five: [wallJump, dash, doubleJump, ladder, shoot], all: Object.values(shipped) };
  const rows: Record<string, Record<string, number>> = {};
  const ratios: Record<string, number[]> = { none: [], five: [], all: [] };
  for (const terrain of ['open', 'crowded', 'slopes'] as const) {
    const grid = courseCells(200, terrain);
    const platforms = terrain === 'slopes' ? lifts : [];
    const map = { ...courseLevel(grid), platforms };
    const crowd = (list: keyof typeof lists): Job =>
      checked(list, surefootCrowd(map, 100, 'compiled', lists[list]), 100, grid);
    // Phaser's lifts carry riders into ledges, so there it is only checked to move.
    const phaser = checked('Phaser', phaserCrowd(grid, 100, { lifts: platforms }), 100, platforms.length ? [] : grid);
    const jobs = { phaser, none: crowd('none'), five: crowd('five'), all: crowd('all') };
    const times = race(jobs);
    rows[terrain] = {
      ...times,
      'bytes, none': allocation(jobs.none, 2048),
      'bytes, five': allocation(jobs.five, 2048),
    };
    for (const list of ['none', 'five', 'all'] as const) ratios[list]!.push(times.phaser / times[list]);
  }
  show('One compiled character-tick in µs, 100 characters, by map and abilities', rows);
  target('No abilities against Phaser, worst map', Math.min(...ratios.none!), 'at least', 3);
  target('Five abilities against Phaser, worst map', Math.min(...ratios.five!), 'at least', 2);
  target('Every ability against Phaser, worst map', Math.min(...ratios.all!), 'at least', 1);
}

function solidBodies(): void {
  const rows: Record<string, Record<string, number>> = {};
  for (const count of [100, 1000]) {
    // One to every two tiles, so that most are against another or on top of one.
    const grid = courseCells(2 * count + 4);
    const options = { solid: true, start: (i: number) => ({ x: (2.5 + 2 * i) * TILE, y: (ROWS - 4) * TILE }) };
    const crowds = {
      compiled: surefootCrowd(courseLevel(grid), count, 'compiled', [], options),
      phaser: phaserCrowd(grid, count, options),
    };
    const job = (crowd: Crowd): Job => ({ run: () => crowd.step(), units: count });
    const times = (rows[`µs, ${count} bodies`] = race({ compiled: job(crowds.compiled), phaser: job(crowds.phaser) }));
    target(`Solid bodies against Phaser, ${count}`, times.phaser / times.compiled, 'at least', 1);
  }
  show('One tick of a solid body', rows);
}

function workloads(): void {
  const job = (map: Level, grid = cells): Job =>
    checked('compiled', surefootCrowd(map, 100, 'compiled'), 100, grid, map.tileSize);
  const platforms = (count: number, place: (i: number) => { x: number; y: number }): PlatformOptions[] =>
    Array.from({ length: count }, (_, i) => ({
      ...place(i),
      width: 48,
      height: 8,
      oneWay: true,
      path: [{ x: place(i).x + 40, y: place(i).y - 24 }],
    }));
  const [slopes, large] = [courseCells(200, 'slopes'), courseCells(20_000)];
  const jobs = {
    blocks: job(level),
    slopes: job(courseLevel(slopes), slopes),
    'moving platforms': job({ ...level, platforms: lifts }),
    '128 px tiles': job(courseLevel(cells, 128)),
    'map 100 times larger': job(courseLevel(large), large),
    '1,000 far-off platforms': job({
      ...level,
      platforms: platforms(1000, (i) => ({ x: (i % 50) * 64, y: -1000 - i })),
    }),
  };
  const times = race(jobs);
  const rows = Object.fromEntries(
    Object.entries(jobs).map(([name, each]) => [
      name,
      { µs: times[name as keyof typeof jobs], bytes: allocation(each, 4096) },
    ]),
  );
  show('One compiled character-tick, 100 characters', rows);
  target(
    'Bytes a compiled tick, worst workload',
    Math.max(...Object.values(rows).map((row) => row.bytes)),
    'at most',
    16,
  );
  for (const name of ['map 100 times larger', '1,000 far-off platforms'] as const)
    target(`Cost with ${name}`, times[name] / times.blocks, 'at most', 1.5);
}

function gameTicks(): void {
  const job = (coins: number, runtime: 'actor' | 'compiled'): Job => {
    // In rows above the reach of a jump, so that the timing is of coins being there and not of taking them.
    const entities = Array.from(
      { length: coins },
      (_, i): Entity => ({
        type: 'coin',
        x: (i % 200) * TILE,
        y: (5 + Math.floor(i / 200)) * TILE,
        width: TILE,
        height: TILE,
      }),
    );
    const game = createGame({ level: { ...level, entities }, runtime });
    return { run: () => game.step(inputAt(game.world.tick, 0)), units: 1 };
  };
  const rows: Record<string, Record<string, number>> = {};
  for (const runtime of ['actor', 'compiled'] as const) {
    const times = (rows[runtime] = race({ '10 coins': job(10, runtime), '1,000 coins': job(1000, runtime) }));
    target(`Game with 1,000 coins against 10, ${runtime}`, times['1,000 coins'] / times['10 coins'], 'at most', 1.5);
  }
  show('One game tick, µs', rows);
}

function rollback(): void {
  const crowd = surefootCrowd(level, 100, 'compiled');
  const { characters } = surefootCrowd(level, 100, 'compiled');
  const kept = characters.map((character) => character.save());
  const times = race({
    tick: checked('compiled', crowd, 100),
    'save and load': {
      run: () => characters.forEach((character, i) => character.load((kept[i] = character.save()))),
      units: 100,
    },
    'snapshot and restore': {
      run: () => characters.forEach((character) => character.restore(character.snapshot())),
      units: 100,
    },
  });
  show('Rollback of one compiled character', { µs: times });
  target('Save and load, in ticks', times['save and load'] / times.tick, 'at most', 5);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const part of [againstPeers, threeMaps, solidBodies, workloads, gameTicks, rollback]) {
  if (process.argv.length <= 2 || process.argv.includes(part.name)) part();
}
console.table(targets);
