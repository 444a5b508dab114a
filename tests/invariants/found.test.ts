import * as shipped from '@surefoot/controller/abilities';
import { stage } from '@surefoot/scenarios';
import { expect, test } from 'vitest';
import { staysSound } from './laws.js';

// Runs that the soak has found to break a law.

test('ducking while wedged on a steep slope does not go round in circles', () => {
  const run: any = {
    level: String.raw`
tileSize: 16
origin: 0,0px
openSides: false
[map]
..........
..........
..........
..........
..........
..........
..........
##########
[entities]
spawn 0,0`,
    offset: { x: -8, y: -16 },
    tickRate: 60,
    tuning: {},
    script: [
      { ticks: 3 },
      { call: 'setTuning', changes: { deceleration: 0, maxSlope: 0.125, respawnTime: 0 } },
      { ticks: 27 },
      { ticks: 27 },
      { ticks: 1 },
      { ticks: 31, moveX: 1, jump: true, run: true, grab: true },
      { ticks: 8, moveY: 1 },
      {
        call: 'addPlatform',
        options: { x: 90, y: 8, width: 8, height: 22, path: [{ x: 90, y: -21 }], speed: 73.65, oneWay: false },
      },
      { ticks: 13 },
      { call: 'setTile', column: 5, row: 1, shape: 'oneWay45:x' },
      { call: 'respawn', position: { x: 0, y: 54.833984375 } },
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 2 },
      { ticks: 42, moveX: 1, moveY: 1 },
      { ticks: 47, moveX: -1, moveY: 1 },
      { ticks: 3 },
      { call: 'setTuning', changes: { deceleration: 0, maxSlope: 0.125, respawnTime: 0 } },
      { ticks: 27 },
      { ticks: 27 },
      { ticks: 1 },
      { ticks: 31, moveX: 1, jump: true, run: true, grab: true },
      { ticks: 8, moveY: 1 },
      {
        call: 'addPlatform',
        options: { x: 90, y: 8, width: 8, height: 22, path: [{ x: 90, y: -21 }], speed: 73.65, oneWay: false },
      },
      { ticks: 13 },
      { call: 'setTile', column: 5, row: 1, shape: 'oneWay45:x' },
      { call: 'respawn', position: { x: 0, y: 54.833984375 } },
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 2 },
      { ticks: 42, moveX: 1, moveY: 1 },
      { ticks: 47, moveX: -1, moveY: 1 },
    ],
  };
  expect(staysSound(stage(run), Object.values(shipped))).toBe(414);
});

test('a platform that comes at the head of a tall body, which stands still, pushes it', () => {
  const run: any = {
    level: String.raw`
tileSize: 35
origin: 0,0px
openSides: false
[map]
..........
A.........
..........
..........
..........
..........
..........
##########
[entities]
spawn 0,0
platform 0,0px 18x18px speed=32.480000000000004 path=-20,0px`,
    offset: { x: -17.5, y: -35 },
    tickRate: 60,
    tuning: {
      width: 22,
      height: 39,
      runSpeed: 437.5,
      acceleration: 3500,
      deceleration: 4812.5,
      gravity: 2143.75,
      jumpSpeed: 0,
      maxFallSpeed: 2187.5,
      stepHeight: 13,
      slipDistance: 9,
      hurtInset: 2,
    },
    script: [
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 3 },
      { ticks: 46 },
      { ticks: 2 },
      { ticks: 35 },
      { ticks: 2, moveX: -1 },
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 3 },
      { ticks: 46 },
      { ticks: 2 },
      { ticks: 35 },
      { ticks: 2, moveX: -1 },
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 3 },
      { ticks: 46 },
      { ticks: 2 },
      { ticks: 35 },
      { ticks: 2, moveX: -1 },
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 3 },
      { ticks: 46 },
      { ticks: 2 },
      { ticks: 35 },
      { ticks: 2, moveX: -1 },
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 3 },
      { ticks: 46 },
      { ticks: 2 },
      { ticks: 35 },
      { ticks: 2, moveX: -1 },
      { ticks: 2 },
      { ticks: 4 },
      { ticks: 3 },
      { ticks: 46 },
      { ticks: 2 },
      { ticks: 35 },
      { ticks: 2, moveX: -1 },
    ],
  };
  expect(staysSound(stage(run))).toBeGreaterThan(496);
});
