import { expect, it } from 'vitest';
import { isUnlocked, meetsPar, summarize, upNext } from './progress.js';

const levels = ['1-1', '1-2', '2-1'].map((number) => ({ number, par: 30, gems: 2 }));
const save = (records) => ({ playTime: 0, levels: records });
const beaten = (time = 99, gems = []) => ({ beaten: true, coins: 0, gems, best: { time } });
const unlocked = (records) => levels.map(({ number }) => isUnlocked(save(records), levels, number));

it('unlocks levels and worlds in order', () => {
  expect(unlocked({})).toEqual([true, false, false]);
  expect(unlocked({ '1-1': { beaten: false, coins: 0, gems: [0] } })).toEqual([true, false, false]);
  expect(unlocked({ '1-1': beaten() })).toEqual([true, true, false]);
  expect(unlocked({ '1-1': beaten(), '1-2': beaten() })).toEqual([true, true, true]);
  expect(isUnlocked(save({}), levels, '7-7')).toBe(false);
  expect(upNext(save({ '1-1': beaten() }), levels).number).toBe('1-2');
});

it('meets par with any time that reads the same', () => {
  expect([30.083, 30.1, undefined].map((time) => meetsPar(time, levels[0]))).toEqual([true, false, false]);
});

it('counts a point for each level, par and gem, and none for what the game lacks', () => {
  const records = { '1-1': beaten(20, [0, 0, 7]), '1-2': beaten(), '9-9': beaten(1, [0]) };
  expect(summarize(save(records), levels)).toEqual({ beaten: 2, underPar: 1, gems: 1, totalGems: 6, percent: 33 });
  const all = Object.fromEntries(levels.map(({ number }) => [number, beaten(30, [0, 1])]));
  expect(summarize(save(all), levels).percent).toBe(100);
});
