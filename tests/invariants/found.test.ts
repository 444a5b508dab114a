import { createCharacter, createWorld } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import { stage } from '@surefoot/scenarios';
import { expect, test } from 'vitest';
import { keepsApart, turnsTogether } from './crowds.js';
import { ignoresStrangers, mirrors, resumes, settles, staysSound, turns } from './laws.js';
import { staysClear } from './machines.js';
import { legendFor } from './palette.js';
import { DIRECTIONS } from './turn.js';

// Runs that the soak has found to break a law.

const abilities = Object.values(shipped);

/** A trial's level of 10 × 8 cells, given by the rows that are not empty. `spawn` is in pixels. */
function room({ rows = { 7: '##########' }, tileSize = 16, boxes = [], spawn: [x, y], ...rest }: any) {
  const map = Array.from({ length: 8 }, (_, row) => rows[row] ?? '..........');
  const head = [`tileSize: ${tileSize}`, ...legendFor(map.join(''), tileSize)];
  const level = [...head, '[map]', ...map, '[entities]', 'spawn 0,0', ...boxes].join('\n');
  return stage({ level, offset: { x: x - tileSize / 2, y: y - tileSize }, ...rest });
}
const add = (options: object) => ({ call: 'addPlatform', options });
const points = (text: string) => text.split(' ').map((pair) => ({ x: +pair.split(',')[0], y: +pair.split(',')[1] }));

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
  expect(staysSound(stage(run), abilities)).toBe(414);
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

test('a shaped platform does not leave a body inside a plain one that moves too', () => {
  const outline = points('3,0 1,6 5,4 8,6 4,4 7,8');
  const run = room({
    tileSize: 5,
    rows: { 0: '...#......', 1: '...#......', 2: '...#......', 3: '...#......', 7: '##########' },
    spawn: [0, 27.5],
    tuning: { width: 11, height: 9, runSpeed: 450, acceleration: 312500, gravity: 124, stepHeight: 0, slipDistance: 1 },
    script: [
      add({ x: 7, y: 27, width: 23, height: 3, path: points('1,15'), speed: 46.875 }),
      add({ x: -3, y: 14, width: 8, height: 10, outline, path: points('9,5'), speed: 50, spin: -2.1, tilt: 8 }),
      { ticks: 5, moveX: -1 },
    ],
  });
  expect(staysClear(run)).toBe(5);
});

test('the middle column of an ellipse leans neither way', () => {
  const script = [add({ x: 60, y: 60, width: 41, height: 21, outline: 'ellipse' }), { ticks: 30 }];
  expect(mirrors(room({ spawn: [80.5, 50], tuning: { width: 1 }, script }))).toBe(30);
});

test('a body that widens as it hangs keeps its ledge on either side', () => {
  const script = [{ ticks: 20, moveX: -1 }, { call: 'setTuning', changes: { width: 17 } }, { ticks: 3 }];
  const run = room({ rows: { 3: '#.....#...', 4: '#.....#...' }, spawn: [17, 58], tuning: { width: 2 }, script });
  expect(mirrors(run, abilities)).toBe(23);
});

test.each(DIRECTIONS)('a drawn slope that states no gradient is as steep when it is turned %s', (way) => {
  expect(turns(room({ rows: { 1: '....5.....' }, spawn: [72, 14], script: [{ ticks: 20 }] }), way)).toBe(20);
});

test('a body does not duck on the tick that it is crushed', () => {
  const press = add({ x: 0, y: 70, width: 160, height: 20, path: points('0,110'), speed: 720 });
  const script = [{ ticks: 1 }, press, { ticks: 1, moveY: 1 }];
  expect(ignoresStrangers(room({ spawn: [80, 112], script }), abilities)).toBe(2);
});

test('a body feels for its ground when its own rider has lifted that away', () => {
  const staging = room({
    tileSize: 128,
    rows: { 0: '......r...', 1: '.....r._..' },
    spawn: [640, 256],
    tickRate: 144,
    tuning: {
      runSpeed: 1600,
      acceleration: 12800,
      gravity: 7840,
      jumpSpeed: 3200,
      maxFallSpeed: 7999.912,
      stepHeight: 128,
    },
    script: [
      { ticks: 40, moveX: 0.106 },
      { ticks: 17, moveX: -1, jump: true },
      { ticks: 16, moveX: 1 },
      { ticks: 3 },
      { ticks: 16, moveX: -0.825 },
      { ticks: 19 },
    ],
  });
  const extras = [
    { x: -4, y: -29, width: 16, height: 4, kind: 'solid', delay: 32, gravity: 'up' },
    { x: -3, y: -23, width: 5, height: 16, kind: 'crate', delay: 6, gravity: 'down' },
    { x: 37, y: 0, width: 16, height: 16, kind: 'solid', delay: 0, gravity: 'down' },
  ];
  expect(keepsApart({ trial: { staging }, solid: false, extras, zones: [], order: 877538 } as any)).toBe(111);
});

test('a tiny body does not reach through an overhang for the ledge above it', () => {
  const script = [
    { call: 'teleport', position: { x: 0, y: 16 } },
    { call: 'resize', width: 1, height: 1 },
    { ticks: 5, moveX: 1 },
  ];
  const rows = { 0: 'A.........', 7: '##########' };
  const staging = room({ rows, spawn: [0, 0], tuning: { maxFallSpeed: 0 }, script: [...script, ...script] });
  expect(settles(staging, abilities)).toBeGreaterThan(0);
});

test.each(DIRECTIONS)('a body in the corner of a wall and a roof grows away from both, pulled %s', (way) => {
  const script = [
    { call: 'respawn', position: { x: 0, y: 20 } },
    { call: 'resize', width: 12, height: 17 },
    { ticks: 1 },
  ];
  const rows = { 0: '##........', 1: '#.........', 2: '#.........', 7: '##########' };
  const staging = room({ rows, spawn: [0, 0], script });
  expect(turns(staging, way)).toBe(1);
  const hero = createCharacter({ world: createWorld(staging.level), position: { x: 21, y: 30 } });
  expect([hero.resize({ width: 12, height: 17 }), hero.body]).toEqual([true, { x: 16, y: 16, width: 12, height: 17 }]);
});

test('a lift that brings a low body out from under a roof does not stand it up before its tick', () => {
  const rows = { 5: '###.......', 7: '##########' };
  const boxes = ['platform 0,104px 48x8px move=5,0 speed=60'];
  const script = [
    { ticks: 1, moveY: 1 },
    { call: 'teleport', position: { x: 40, y: 104 } },
    { ticks: 12 },
    { ticks: 4, jump: true },
  ];
  expect(ignoresStrangers(room({ rows, boxes, spawn: [100, 112], script }), abilities)).toBe(17);
});

test('a slow body that reaches a wall on a belt that carries it back keeps running', () => {
  const map = [...Array(3).fill('..........'), '.k........', '..k.......', '...k......', '....k.....', '##########'];
  const level = ['tileSize: 8', '[legend]', 'k = slope45 conveyor=-130', '[map]', ...map, '[entities]', 'spawn 0,0'];
  const tuning = {
    width: 5,
    height: 7,
    runSpeed: 8.125,
    acceleration: 5e5,
    gravity: 15000,
    maxFallSpeed: 500,
    stepHeight: 1,
  };
  const staging = stage({ level: level.join('\n'), offset: { x: -4, y: -8 }, tuning, script: [{ ticks: 1 }] });
  expect(settles(staging, abilities)).toBeGreaterThan(0);
});

test.each(DIRECTIONS)('a body that is stuck in a pillar is not pushed down into the floor, pulled %s', (way) => {
  const rows = { 5: '....######', 6: '........#.', 7: '##########' };
  const script = [
    add({ x: 0, y: 0, width: 40, height: 8 }),
    { call: 'respawn', position: { x: 136, y: 112 } },
    { ticks: 31, drive: { platform: 1, x: 3, y: 3 } },
    { ticks: 1 },
  ];
  expect(turns(room({ rows, spawn: [0, 0], tuning: { height: 17 }, script }), way)).toBe(32);
});

test('a body that a cage presses against a wall does not slip down through the floor of the cage', () => {
  const boxes = ['platform 0,80px 60x8px move=-3,0 speed=60', 'platform 20,40px 8x26px move=-3,0 speed=60'];
  const world = createWorld(room({ boxes, spawn: [5, 80], script: [] }).level);
  const tuning = { width: 10, height: 16, slipDistance: 4 };
  const hero = createCharacter({ world, position: { x: 5, y: 80 }, tuning });
  const deaths = [];
  hero.on('died', ({ cause, position }) => deaths.push([cause, position.y]));
  for (let tick = 0; tick < 15; tick++) {
    world.step();
    hero.step({});
  }
  expect(deaths).toEqual([['crushed', 80]]);
});

test.each(DIRECTIONS)('a tower of bodies that a platform drives against a wall stays whole, pulled %s', (way) => {
  const boxes = ['platform 0,90px 40x8px move=-1,0 speed=60'];
  const tuning = { width: 16, height: 4, stepHeight: 8 };
  const staging = room({ boxes, spawn: [8, 90], tuning, script: [{ ticks: 20 }] });
  const extras = [-4, -8].map((y) => ({ x: 0, y, width: 16, height: 4, kind: 'crate', delay: 0, gravity: 'down' }));
  expect(turnsTogether({ trial: { staging }, solid: true, extras, zones: [], order: 1 } as any, way)).toBe(20);
});

test('a body that its neighbour presses up a slope into a platform is crushed, and not left inside', () => {
  const rows = { 6: '..\\../....', 7: '##########' };
  const boxes = ['platform 20,40px 100x16px path=20,100px speed=120'];
  const tuning = { width: 12, height: 16, slipDistance: 8 };
  const staging = room({ rows, boxes, spawn: [56, 96], tuning, script: [{ ticks: 30 }] });
  const extras = [{ x: 12, y: 0, width: 12, height: 16, kind: 'solid', delay: 0, gravity: 'down' }];
  expect(keepsApart({ trial: { staging }, solid: true, extras, zones: [], order: 1 } as any)).toBe(30);
});

test('a body that slips from one of two platforms into the way of the other, and back, is not left inside', () => {
  const rows = { 4: './....../.', 7: '##########' };
  const boxes = [
    'platform 40,36px 16x22px path=-80,16px speed=500',
    'platform 40,62px 17x11px path=-80,42px speed=500',
  ];
  const tuning = { width: 8, height: 12, slipDistance: 8 };
  expect(staysSound(room({ rows, boxes, spawn: [48, 63], tuning, script: [{ ticks: 10 }] }))).toBe(10);
});

test('a body that stands up into water swims on that tick, on both runtimes', () => {
  const script = [
    { ticks: 5, moveY: 1 },
    { call: 'teleport', position: { x: 80, y: 112 } },
    { ticks: 3, moveY: 1 },
    { ticks: 3 },
  ];
  const staging = room({ boxes: ['water 60,60px 60x38px'], spawn: [20, 112], tuning: { height: 32 }, script });
  expect(resumes(staging, 401, ['actor'], abilities)).toBe(11);
});
