import { cpus } from 'node:os';
import type { Entity, Level, PlatformOptions } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { bumpCrowd } from './bump.js';
import { type Crowd, checkCrowd, courseCells, courseLevel, inputAt, ROWS, TILE } from './course.js';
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
    target(`Compiled against Phaser, ${count}`, times.phaser / times.compiled, 'at least', 2);
    target(`Compiled against Rapier, ${count}`, times.rapier / times.compiled, 'at least', 30);
    target(`Actor against Rapier, ${count}`, times.rapier / times.actor, 'at least', 1);
    if (count === 100)
      rows['bytes, crowd of 100'] = Object.fromEntries(
        Object.entries(jobs).map(([name, job]) => [name, allocation(job, 512)]),
      );
  }
  show('One character-tick (bytes are of the JavaScript heap only)', rows);
}

function withAbilities(): void {
  const jobs = {
    'ten abilities': checked('ten abilities', surefootCrowd(level, 100, 'compiled', Object.values(shipped)), 100),
    phaser: checked('Phaser', phaserCrowd(cells, 100), 100),
  };
  const times = race(jobs);
  const bytes = { 'ten abilities': allocation(jobs['ten abilities'], 4096), phaser: allocation(jobs.phaser, 512) };
  show('One compiled character-tick with every ability, 100 characters', { µs: times, bytes });
  target('Ten abilities against Phaser', times.phaser / times['ten abilities'], 'at least', 1);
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
  const [slopes, large] = [courseCells(200, true), courseCells(20_000)];
  const jobs = {
    blocks: job(level),
    slopes: job(courseLevel(slopes), slopes),
    'moving platforms': job({ ...level, platforms: platforms(30, (i) => ({ x: 64 + i * 100, y: (ROWS - 4) * TILE })) }),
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
for (const part of [againstPeers, withAbilities, workloads, gameTicks, rollback]) {
  if (process.argv.length <= 2 || process.argv.includes(part.name)) part();
}
console.table(targets);
