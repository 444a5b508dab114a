import { expect, test } from 'vitest';
import { reachRects, summary } from './outcome.js';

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
