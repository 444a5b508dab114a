import { expect, test } from 'vitest';
import { readNumber } from './number-field.js';

test.each([
  ['21.5', 21.5],
  ['0,2', 0.2],
  ['0,125', 0.125],
  [' ,5 ', 0.5],
  ['3.', 3],
  ['1e3', 1000],
  ['−4', -4],
  ['-0', 0],
  ['１２', 12],
])('"%s" is %d', (text, value) => {
  expect(readNumber(text)).toBe(value);
});

test.each(['1e', '0x10', '1.2.3', '1,000.5', '1 2', 'Infinity', '1e999', '-', '5px'])('"%s" is refused', (text) => {
  expect(readNumber(text)).toBe(`Give a number, not "${text}".`);
});

test('a refusal says what would do', () => {
  expect(readNumber('100', { min: 0, max: 60 })).toBe('Give a number from 0 to 60, not "100".');
  expect(readNumber('1,5', { min: 1, whole: true })).toBe('Give a whole number of 1 or more, not "1,5".');
  expect(readNumber('', { max: 9 })).toBe('Give a number up to 9.');
  expect(readNumber('1,200')).toBe('"1,200" can be read in two ways. Write 1200 or 1.200.');
});
