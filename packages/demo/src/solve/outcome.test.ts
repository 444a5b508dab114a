import { expect, test } from 'vitest';
import { journeyNote, reachRects, summary } from './outcome.js';

test('joins reachable squares into boxes that do not overlap', () => {
  const cells = Uint8Array.from('1101' + '1101' + '0111' + '1101', Number);
  expect(reachRects({ x: -8, y: 0, cellSize: 4, columns: 4, rows: 4, cells }).map(Object.values)).toEqual([
    [-8, 0, 8, 8],
    [4, 0, 4, 8],
    [-4, 8, 12, 4],
    [-8, 12, 8, 4],
    [4, 12, 4, 4],
  ]);
});

test.each([
  [{ goal: true, coin: false }, 'This level can be finished. Reached 1 of 2.'],
  [{ goal: false, coin: true }, 'No way to the goal was found. Reached 1 of 2.'],
  [{ coin: true }, 'This level has no goal. Everything in it was reached.'],
  [{}, 'This level has no goal, checkpoint or coin to look for.'],
])('sums up %o', (results, sentence) => {
  const findings = Object.entries(results).map(([type, reached]) => ({ type, reached }));
  expect(summary({ findings, targets: findings.length, reached: findings.filter((it) => it.reached).length })).toBe(
    sentence,
  );
});

test('a world is told with what its goal needs, or with how far the search came', () => {
  const gains = [{ type: 'powerup', ability: 'swim' }, { type: 'crate' }, { type: 'crate' }, { type: 'key' }];
  const told = (reached, wouldOpen) =>
    journeyNote({
      findings: [{ type: 'goal', reached }],
      journey: { rooms: ['Gate', 'Great_Hall'], gains, wouldOpen },
    });
  expect(told(true, [])).toBe('The way needs, in this order: swim, 2 crates, key.');
  expect(told(false, [{ ability: 'dash' }, { ability: 'glide' }])).toBe(
    'The last room reached is Great Hall. It gained, in this order: swim, 2 crates, key. More could be reached with dash or glide.',
  );
  expect(journeyNote({ findings: [{ type: 'goal', reached: true }] })).toBeUndefined();
});
