import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { gameOptionsFor, parseAscii } from '../index.js';
import { createJumpGraph } from './index.js';

const LEGEND = '[legend]\nD = entity door 1x2 lock=red\nk = entity key lock=red\nB = entity crate\nX = entity sign';

/** A game whose player is steered to the sign `X`. */
function piloted(map: string) {
  const options = gameOptionsFor(parseAscii(`${LEGEND}\n[map]${map}`));
  const game = createGame({ ...options, runtime: 'compiled' });
  const graph = createJumpGraph(options);
  const pilot = graph.pilot(game.player);
  const feetOf = (type: string) => {
    const { x, y, width, height } = options.level.entities!.find((entity) => entity.type === type)!;
    return { x: x + width / 2, y: y + height };
  };
  /** Gives the status that it has kept for half a second, and where it then stands. */
  const go = (point = feetOf('sign')) => {
    for (let tick = 0, steady = 0; tick < 1500 && steady < 30; tick++) {
      game.step(pilot.toward(point));
      steady = /arrived|noWay/.test(pilot.status) ? steady + 1 : 0;
    }
    const { x, y } = game.player.position;
    return [pilot.status, Math.floor(x / 16), y / 16];
  };
  return { game, graph, go, feetOf };
}

test('goes round a shut door', () => {
  const { go } = piloted(`
..............
..............
....#####.....
==....#.......
..............
.P....D....X..
##############`);
  expect(go()).toEqual(['arrived', 11, 6]);
});

test('has no way past a shut door until it opens, and none again after a restore', () => {
  const { game, go, feetOf } = piloted(`
############
............
k..P..D...X.
############`);
  const before = game.snapshot();
  expect(go()).toEqual(['noWay', 3, 3]);
  go(feetOf('key'));
  expect(go({ x: 16 * 6 - 4, y: 48 })[0]).toBe('arrived');
  expect(go()).toEqual(['arrived', 10, 3]);
  game.restore(before);
  expect(go()).toEqual(['noWay', 3, 3]);
});

test('hops over a crate, and leaves it where it is', () => {
  const { game, go } = piloted(`
............
............
............
.P...B....X.
############`);
  expect(go()).toEqual(['arrived', 10, 4]);
  expect(game.entities.find(({ type }) => type === 'crate')!.character!.position.x).toBeCloseTo(88, -1);
});

test('pushes a crate out of a tunnel', () => {
  const { go } = piloted(`
...####.......
...####.......
...####.......
...####.......
.P..B.......X.
##############`);
  expect(go()).toEqual(['arrived', 12, 5]);
});

test('has no way once the crate that it pushes has jammed the only one', () => {
  const { go } = piloted(`
###########
.P.B.....##
########=##
########X##
###########`);
  expect(go()).toEqual(['noWay', 7, 2]);
});

test('goes round a crate that is jammed in a tunnel', () => {
  const { go } = piloted(`
..............
..............
...######.....
==.######.....
...######.....
.P...BB..#..X.
##############`);
  expect(go()).toEqual(['arrived', 12, 6]);
});

test('climbs a wall by a crate that stands against it, and has no way without', () => {
  const map = `
..........
..........
.......X..
......####
......####
......####
.P...B####
##########`;
  expect(piloted(map).go()).toEqual(['arrived', 7, 3]);
  expect(piloted(map.replace('B', '.')).go()).toEqual(['noWay', 1, 7]);
});

test("steers a game's player, whose world steps after `toward`, over a fast ferry", () => {
  const { game, go } = piloted(`
....................
....................
....................
.P................X.
###..............###
[entities]
platform 3,4 1.5x0.5 move=12,0 speed=150`);
  expect([go(), game.deaths]).toEqual([['arrived', 18, 4], 0]);
});
