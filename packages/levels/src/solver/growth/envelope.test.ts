import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { gameOptionsFor, parseAscii } from '../../index.js';
import { moversOf } from '../../navigation/graph/movers.js';
import { solve } from '../index.js';
import { puzzleOf } from '../puzzle/puzzle.js';
import { envelopeOf } from './envelope.js';

/** A tower in the open, with a long way to fall. */
const tower = (top, things = '') => `[map]
${`${'.'.repeat(70)}\n`.repeat(24)}${top.padEnd(70, '.')}
${`${'#'.repeat(12).padEnd(70, '.')}\n`.repeat(30)}
[entities]
entity coin 69,0
${things}`;

test.each([
  ...['starter', 'classic', 'snappy', 'runner'].map((preset) => [preset, tower('P'), { preset }]),
  ['a ramp', tower('P........./#'), { preset: 'runner' }],
  ['a fast lift', tower('P', 'platform 12,25 3x0.5 move=0,-6 speed=300 ease'), {}],
  ['a fast ferry', tower('P', 'platform 12,25 3x0.5 move=12,0 speed=400'), {}],
  ['a spring', tower('P', 'platform 12,25 3x1 launch=900'), {}],
  ['a belt', tower('P', 'platform 12,25 9x1 conveyor=400'), {}],
  ['a slow fall', tower('P'), { tuning: { maxFallSpeed: 40, fallGravityScale: 0.2 } }],
  ['a long hang', tower('P'), { tuning: { apexSpeed: 150, apexGravityScale: 0.1, runJumpBonus: 1 } }],
])('the envelope holds all the air that a search gets to: %s', (_, text, changes) => {
  const options = gameOptionsFor(parseAscii(text), changes);
  const game = createGame(options);
  const holds = envelopeOf(puzzleOf(options, game, []), moversOf(game.world));
  const { x, y, cells, columns, cellSize } = solve({ ...options, budget: 400_000 }).reach;
  const squares = [...cells.keys()]
    .filter((i) => cells[i])
    .map((i) => ({ x: x + ((i % columns) + 0.5) * cellSize, y: y + (Math.floor(i / columns) + 0.5) * cellSize }));
  expect(squares.length).toBeGreaterThan(1000);
  expect(squares.filter((square) => !holds({ ...square, width: 0, height: 0 }))).toEqual([]);
});

const room = (top) => `${top}\n${'........\n'.repeat(top.includes('\n') ? 1 : 14)}P......G\n########`;

test.each([
  ['far overhead', room('o.......')],
  ['walled in', room('###.....\n#o#.....\n###.....')],
])('a coin that is %s gets no fine search, unless a budget is given', (_, text) => {
  const options = gameOptionsFor(parseAscii(text));
  const [quick, asked] = [solve(options), solve({ ...options, budget: 200_000 })];
  expect([quick.reached, asked.reached]).toEqual([1, 1]);
  expect([quick.ticks < 20_000, asked.ticks >= 200_000]).toEqual([true, true]);
  expect(quick.findings[1].closest.distance).toBeCloseTo(asked.findings[1].closest.distance, -1);
});

test('a coin that is only just too high gets the fine search', () => {
  const { reached, ticks } = solve(gameOptionsFor(parseAscii(`o.......\n${'........\n'.repeat(4)}P......G\n########`)));
  expect([reached, ticks > 400_000]).toEqual([1, true]);
});
