import { gameOptionsFor, parseAscii } from '@surefoot/levels';
import { solve } from '@surefoot/levels/solver';
import { expect, test } from 'vitest';
import { adviceFor } from './advice.js';

const sky = (rows) => Array(rows).fill('.....');
const thing = (type, column, row) => ({ type, x: column * 16, y: row * 16, width: 16, height: 16 });

test.each([
  ['too high', ['..G..', ...sky(9), 'P....', '#####'], []],
  ['Solid ground is in the way', ['######', 'P.#..G', '######'], []],
  ['inside solid ground', ['#######', 'P...###', '#######'], [thing('goal', 5, 1)]],
  ['outside the level', ['###', 'P..', '###'], [thing('goal', 9, 1)]],
  ['A door is in the way', ['#######', 'P.....G', '#######'], [thing('door', 3, 1)]],
  ['The goal ends the level first', ['#######', 'P.G...o', '#######'], []],
  [
    'A gap or a hazard',
    ['####################', '....................', 'P..................G', '##................##'],
    [],
  ],
])('a target that is not found is explained: %s', (cause, rows, more) => {
  const drawn = parseAscii(rows.join('\n'));
  const level = { ...drawn, entities: [...(drawn.entities ?? []), ...more] };
  const missed = solve({ ...gameOptionsFor(level), budget: 40_000 }).findings.find(({ reached }) => !reached);
  expect(adviceFor(level, missed)).toMatch(new RegExp(`^Closest: [1-9]\\d* px \\([\\d.]+ cells?\\)\\. .*${cause}`));
});
