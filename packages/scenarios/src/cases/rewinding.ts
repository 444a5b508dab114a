import type { Scenario, Step } from '../scenario.js';

const level = String.raw`
  [map]
  ....................
  ....................
  ....................
  ....................
  ....................
  ...P................
  ....................
  ............./\.....
  ####################
  [entities]
  platform 2,6 3x0.5 move=6,-2 speed=47.3`;

/** 90 ticks, in which the world changes too. */
const future: readonly Step[] = [
  { ticks: 10, moveX: 0.3, jump: true },
  { ticks: 30, moveX: 0.6 },
  { call: 'setTile', column: 15, row: 7, shape: 'solid' },
  { call: 'teleportPlatform', platform: 1, by: { x: -20, y: 9 } },
  { ticks: 50, moveX: 1 },
];

const twice = (past: readonly Step[]): Step[] => [
  ...past,
  { call: 'snapshot' },
  ...future,
  { call: 'restore' },
  ...future,
];
const result = 'The second time is the same as the first on every tick, in the world as well as the character.';

export const rewinding: readonly Scenario[] = [
  {
    name: 'restore-mid-jump',
    title: 'Go back to the middle of a jump, and play the same inputs',
    result,
    level,
    script: twice([{ ticks: 20 }, { ticks: 7, jump: true }]),
    expect: [{ at: 27, is: { state: 'jump' } }, { repeats: 90 }],
  },
  {
    name: 'restore-mid-ride',
    title: 'Go back to the middle of a ride, and play the same inputs',
    result,
    level,
    script: twice([{ ticks: 33 }]),
    expect: [{ at: 33, is: { platform: 1 } }, { repeats: 90 }],
  },
];
