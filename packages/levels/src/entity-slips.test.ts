import { expect, test, vi } from 'vitest';
import { entitySlips } from './entity-slips.js';
import { gameOptionsFor, parseAscii } from './index.js';

const room = (...lines) => parseAscii(`name: Hall\n[map]\nP.....\n######\n[entities]\n${lines.join('\n')}`);

test.each([
  [
    'entity crate 2,0 wieght=3',
    'The crate at 32,0 in "Hall" does not use its property "wieght". Did you mean "weight"?',
  ],
  ['entity crate 2,0 Weight=3', 'Did you mean "weight"?'],
  ['entity walker 2,0 facng=left', 'Did you mean "facing"?'],
  ['entity door 2,0 Lock=red', 'Did you mean "lock"?'],
  ['entity wallker 2,0', 'is of no kind that ships. Did you mean "walker"?'],
  ['entity plate 2,0 lock=red', 'has the lock "red", but no door has.'],
  ['entity plate 2,0 lift=hoist', 'has the lift "hoist", but no platform has that name.'],
])('%s', (line, message) => {
  expect(entitySlips([room(line)])).toEqual([expect.stringContaining(message)]);
});

test('a game’s own words, and names that are in another room, are no slips', () => {
  const own = room(
    'entity crate 2,0 height=2',
    'entity crane 3,0 wieght=1',
    'entity plate 4,0 lock=red lift=hoist left=1',
  );
  expect(entitySlips([own, room('entity door 2,0 lock=red', 'platform 3,0 move=1,0 name=hoist')])).toEqual([]);
});

test('gameOptionsFor warns of each once', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (let time = 0; time < 2; time++) gameOptionsFor(room('entity chaser 2,0 sigth=90'));
  expect(warn.mock.calls).toEqual([[expect.stringContaining('Did you mean "sight"?')]]);
  warn.mockRestore();
});
