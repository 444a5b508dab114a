import { defaultBindings } from '@surefoot/controller/input';
import { expect, it } from 'vitest';
import { signWords } from './signs.js';

it.each([
  ['keyboard', 'Move with ← →. Jump with Space, not dance.'],
  ['gamepad', 'Move with ← →. Jump with A, not dance.'],
  ['touch', 'Move with ← → on the pad. Jump with the Jump button, not dance.'],
])('names the controls of a %s', (device, words) => {
  const text = 'Move with {left} {right}. Jump with {jump}, not {dance}.';
  expect(signWords(text, defaultBindings, device).join('')).toBe(words);
});
