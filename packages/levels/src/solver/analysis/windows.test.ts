import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { gameOptionsFor, parseAscii } from '../../index.js';
import { solve } from '../index.js';

const gap = (pixels, extra = '') => `
[map]
${'........................\n'.repeat(8)}
[entities]
spawn 0,5
block 0,96px 129x32px
block ${129 + pixels},96px 64x32px
goal ${169 + pixels},80px
${extra}`;

const optionsOf = (text, changes) => gameOptionsFor(parseAscii(text), changes);
const goalOf = (text, changes) => solve({ ...optionsOf(text, changes), graph: true }).findings[0];

/** Runs right from the start, and tries a held jump on every tick. The longest run of ticks that finish the level. */
function bruteForce(text, changes) {
  const game = createGame({ ...optionsOf(text, changes), runtime: 'compiled' });
  let [longest, run] = [0, 0];
  for (let press = 0; press < 100; press++) {
    game.restart();
    for (let tick = 0; tick < 220 && !game.deaths && !game.finished; tick++) {
      game.step({ moveX: 1, run: true, jump: tick >= press });
    }
    run = game.finished ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  return longest;
}

test.each([
  ['snappy', 56],
  ['snappy', 72],
  ['snappy', 84],
  ['snappy', 91],
  ['starter', 170],
  ['runner', 150],
  ['runner', 178],
])('with %s, the window of a gap of %i px is that of brute force, to a tick', (preset, pixels) => {
  const truth = bruteForce(gap(pixels), { preset });
  const { window, jumps } = goalOf(gap(pixels), { preset });
  expect(truth).toBeGreaterThan(0);
  expect(Math.abs(window - truth), `${window} against ${truth}`).toBeLessThanOrEqual(1);
  expect(jumps).toHaveLength(1);
  expect(Math.abs(jumps[0].position.x - 129)).toBeLessThan(64);
});

test('spikes under a low roof are measured as a gap is', () => {
  const text = `################\n${'................\n'.repeat(3)}P.......^^^....G\n################`;
  expect(Math.abs(goalOf(text).window - bruteForce(text))).toBeLessThanOrEqual(1);
});

test('two easy jumps are taken in place of one hard one', () => {
  expect(goalOf(gap(91)).window).toBeLessThan(4);
  const { window, jumps } = goalOf(gap(91, 'block 160,80px 32x8px'));
  expect(window).toBeGreaterThan(12);
  expect(jumps.length).toBeGreaterThan(0);
});

test('a second press has a window of its own', () => {
  const windows = [110, 145].map((pixels) => goalOf(gap(pixels), { abilities: ['doubleJump'] }).window);
  expect(windows[0]).toBeGreaterThan(12);
  expect(windows[1]).toBeLessThan(8);
});

test('a way with no jump has no window', () => {
  const goal = goalOf('P...\n##..\n...G\n####');
  expect([goal.jumps, goal.window]).toEqual([[], undefined]);
});

test('the graph is plain data, and each of its moves can be played', () => {
  const options = optionsOf(gap(72));
  const { graph } = solve({ ...options, graph: true });
  expect(structuredClone(graph)).toEqual(graph);
  expect(new Set(graph.moves.map(({ kind }) => kind))).toEqual(new Set(['walk', 'jump']));
  for (const { inputs, path } of graph.moves) {
    const game = createGame({ ...options, runtime: 'compiled' });
    for (const [ticks, input] of inputs) for (let tick = 0; tick < ticks; tick++) game.step(input);
    expect(game.player.position).toEqual(path.at(-1));
  }
});
