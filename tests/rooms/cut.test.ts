import { createGame } from '@surefoot/controller/game';
import * as shipped from '@surefoot/controller/abilities';
import { perform, type Staging } from '@surefoot/scenarios';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { trials } from '../invariants/trials.js';

const within = (from: number, to: number, count: number, at: number): boolean =>
  (from === 0 || at >= from) && (to === count || at < to);

/** Cuts a level between columns, and each strip between rows of its own. What lies outside goes to the nearest room. */
function cut(level, columnCuts: number[], rowCuts: number[][]) {
  const { tileSize, columns, rows, origin } = level;
  const spans = (cuts: number[], count: number) =>
    [...new Set([0, ...cuts])].sort((a, b) => a - b).map((from, i, all) => [from, all[i + 1] ?? count]);
  return spans(columnCuts, columns).flatMap(([left, right], strip) =>
    spans(rowCuts[strip], rows).map(([top, bottom]) => {
      const place = { x: origin.x + left * tileSize, y: origin.y + top * tileSize };
      const own = (point) => ({ ...point, x: point.x - place.x, y: point.y - place.y });
      const holds = ({ x, y }) =>
        within(left, right, columns, (x - origin.x) / tileSize) && within(top, bottom, rows, (y - origin.y) / tileSize);
      const part = (things) =>
        things.filter(holds).map((thing) => ({ ...own(thing), ...(thing.path && { path: thing.path.map(own) }) }));
      const inside = (_, i: number) =>
        within(left, right, columns, i % columns) && within(top, bottom, rows, Math.floor(i / columns));
      return {
        ...level,
        name: `${left},${top}`,
        place,
        origin: { x: 0, y: 0 },
        columns: right - left,
        rows: bottom - top,
        cells: level.cells.filter(inside),
        spawn: own(level.spawn),
        spawnGuessed: !holds(level.spawn),
        platforms: part(level.platforms),
        zones: part(level.zones),
        entities: part(level.entities),
        taken: Object.fromEntries(['platforms', 'zones', 'entities'].map((list) => [list, level[list].filter(holds)])),
      };
    }),
  );
}

function traceOf(staging: Staging, options, corner) {
  const { tuning, tickRate } = staging;
  const abilities = Object.values(shipped);
  const game = createGame({ ...options, tuning, tickRate, abilities, runtime: 'compiled', loseCoinsOnDeath: true });
  const { world, player } = game;
  const sameCells = {
    setTile: (column, row, shape) => world.setTile(column + corner.x, row + corner.y, shape),
    addPlatform: (given) => world.addPlatform(given),
    platforms: [],
  };
  const heard: string[] = [];
  player.on('*', ({ type }) => heard.push(type));
  const frames: string[] = [];
  for (const input of perform(staging, { world: sameCells as never, character: player as never })) {
    game.step(input);
    const { state, position, velocity } = player;
    frames.push(JSON.stringify([state, position, velocity, game.coins, game.deaths, heard.splice(0).sort()]));
  }
  return { frames, rooms: game.roomsSeen.length };
}

const cells = (count: number) => fc.array(fc.integer({ min: 1, max: count - 1 }), { maxLength: 3 });
const gravity = fc.constantFrom('down', 'down', 'down', 'up', 'left', 'right');
const pickup = fc.record({ type: fc.constantFrom('coin', 'coin', 'checkpoint'), x: fc.nat(9), y: fc.nat(7) });

test('a level cut into rooms gives the same trace as the whole', () => {
  const runs = Number(process.env.RUNS ?? 30);
  let crossed = 0;
  const rowCuts = fc.array(cells(8), { minLength: 4, maxLength: 4 });
  const law = fc.property(
    trials,
    cells(10),
    rowCuts,
    fc.array(pickup),
    gravity,
    ({ staging }, columns, rows, pickups, gravityDirection) => {
      const { tileSize, origin } = staging.level;
      const entities = pickups.map(({ type, x, y }) => ({
        type,
        x: origin.x + x * tileSize,
        y: origin.y + y * tileSize,
        width: tileSize,
        height: tileSize,
      }));
      const rooms = cut({ ...staging.level, entities }, columns, rows);
      // Where two things overlap, the one that is listed first wins. So the whole lists them room by room too.
      const listed = (list: string) => rooms.flatMap(({ taken }) => taken[list]);
      const level = {
        ...staging.level,
        platforms: listed('platforms'),
        zones: listed('zones'),
        entities: listed('entities'),
      };
      // The rooms of a world share one grid of cells, in which a cell is where its middle is.
      const corner = { x: Math.ceil(origin.x / tileSize - 0.5), y: Math.ceil(origin.y / tileSize - 0.5) };
      const players = [{ gravityDirection }];
      const parts = traceOf(
        staging,
        { level: rooms.find(({ spawnGuessed }) => !spawnGuessed), rooms, players },
        corner,
      );
      const { frames } = traceOf(staging, { level, players }, { x: 0, y: 0 });
      const tick = frames.findIndex((frame, i) => frame !== parts.frames[i]);
      expect(parts.frames[tick], `tick ${tick}`).toBe(frames[tick]);
      if (parts.rooms > 1) crossed++;
    },
  );
  fc.assert(law, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: runs,
    path: process.env.CASE,
    endOnFailure: !process.env.SHRINK,
  });
  expect(crossed).toBeGreaterThan(runs / 3);
});
