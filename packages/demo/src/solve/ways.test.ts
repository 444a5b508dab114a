import { gameOptionsFor, parseAscii, roomMapOf } from '@surefoot/levels';
import { solve } from '@surefoot/levels/solver';
import { expect, test } from 'vitest';
import { playbackOf } from './playback.js';
import { graphSummary, troublesOf, wayAt, waysOf } from './ways.js';

const drawn = parseAscii(
  [
    '........................',
    '........................',
    '........................',
    '........................',
    'P......................G',
    '##############...#######',
    ...Array(6).fill('##############...#######'),
    '########################',
  ].join('\n'),
);
const map = roomMapOf({ level: drawn });
const checked = solve({ ...gameOptionsFor(drawn), graph: true, traps: true });
const ways = waysOf(map, checked);
const jump = ways.find(({ window, path }) => window && path[0].x < 232 && path.at(-1).x > 264 && path.at(-1).y === 80);

function played({ game, driver }) {
  const from = game.world.tick;
  for (let input = driver(game); input; input = driver(game)) game.step(input);
  return { from, position: game.player.position, deaths: game.deaths };
}

test.each([
  [1, 'tight', '1 tick'],
  [3, 'tight', '3 ticks'],
  [4, 'fair', '4 ticks'],
  [7, 'fair', '7 ticks'],
  [8, 'easy', '8 ticks'],
  [30, 'easy', '30 ticks or more'],
])('a window of %i is %s', (window, grade, words) => {
  const moves = [{ window, path: [{ x: 40, y: 80 }] }];
  expect(waysOf(map, { graph: { moves, widestWindow: 30 } })).toMatchObject([
    { grade, name: `Jump at 2, 4 (${words})` },
  ]);
});

test('a point chooses the line that it is near, or the trap that it is in', () => {
  const top = jump.path.reduce((high, point) => (point.y < high.y ? point : high));
  expect(wayAt([jump], { x: top.x, y: top.y - 2 }, 3)).toBe(jump);
  expect(wayAt([jump], { x: top.x, y: top.y + 20 }, 3)).toBeUndefined();
  const [trap] = troublesOf(ways);
  expect(trap.name).toMatch(/^Trap at 1[456], 11$/);
  expect(wayAt(ways, { x: trap.box.x + 1, y: trap.box.y + 1 }, 30)).toBe(trap);
  expect(graphSummary(ways, checked)).toContain('1 trap, with no way out');
});

test('every way plays to its end, and a jump from just before it', () => {
  for (const way of ways) expect(played(playbackOf(drawn, {}, way)).position, way.name).toEqual(way.path.at(-1));
  expect(played(playbackOf(drawn, {}, jump)).from).toBe(jump.startTick - 45);
});

test('enemies are left out only if they spoil the way', () => {
  const withWalker = (x) => ({ ...drawn, entities: [{ type: 'walker', x, y: 64, width: 16, height: 16 }] });
  const spoilt = playbackOf(withWalker(64), {}, jump);
  expect(spoilt.caption).toBe(`${jump.name}, without enemies`);
  expect(played(spoilt)).toMatchObject({ position: jump.path.at(-1), deaths: 0 });
  const first = ways.find(({ startTick }) => startTick === 0);
  expect(playbackOf(withWalker(352), {}, first).level.entities).toHaveLength(1);
});
