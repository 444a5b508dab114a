import type { Scenario } from '../scenario.js';

const room = `
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  ....................
  .........P..........
  ####################
  ####################`;

const dropOn = (floor: string): string => `
  .........P..........
  ${'....................\n  '.repeat(9)}${floor}
  ....................`;

const hills = String.raw`
  [map]
  ....................
  ....................
  ....................
  ..........===.......
  ....................
  ......../\.........#
  .P....ab##\........#
  ####################
  [entities]
  platform 14,5 2x0.5 move=1,-3 speed=37`;

const upTo = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

export const blocks: readonly Scenario[] = [
  {
    name: 'flat-run',
    title: 'Run over 200 tiles',
    result: 'No seam counts as a wall, and no speed is lost, from any fraction of a pixel.',
    level: `${`${'.'.repeat(204)}\n`.repeat(6)}.P${'.'.repeat(202)}\n${'#'.repeat(204)}`,
    script: [{ ticks: 965, moveX: 1 }],
    variants: [0.001, 0.1, 0.25, 1 / 3, 0.5, 0.75, 0.999].map((x) => ({ offset: { x, y: 0 } })),
    expect: [
      { always: { grounded: true, wall: 0, y: 112 } },
      { always: { vx: 200, dx: [3.3333, 3.3334] }, from: 8 },
      { at: -1, is: { x: [3224, 3240] } },
    ],
  },
  ...[
    ['floor', '####################'],
    ['plank', '===================='],
  ].map(
    ([kind, floor]): Scenario => ({
      name: `fast-fall-${kind}`,
      title: `Fall four tiles a tick on to a thin ${kind}`,
      result: 'It stops on top.',
      level: dropOn(floor!),
      tuning: { maxFallSpeed: 3840 },
      script: [{ call: 'impulse', velocity: { x: 0, y: 3840 } }, { ticks: 30 }],
      variants: upTo(8).map((i) => ({ offset: { x: 0, y: 0 - 7.9 * i } })),
      expect: [
        { sometime: { dy: 64 } },
        { always: { y: [-64, 160] } },
        { at: -1, is: { state: 'idle', y: 160 } },
        { signal: 'landed', times: 1, with: { speed: 3840 } },
      ],
    }),
  ),
  {
    name: 'fast-dash',
    title: 'Dash four tiles a tick at a wall one pixel thick',
    result: 'It stops against the wall.',
    level: `
      [map]
      ....................
      ....................
      ....................
      ....P...............
      ####################
      [entities]
      block 256,0px 1x64px`,
    tuning: { runSpeed: 3840, acceleration: 1e6 },
    script: [{ ticks: 30, moveX: 1 }],
    variants: upTo(8).map((i) => ({ offset: { x: 0 - 7.9 * i, y: 0 } })),
    expect: [{ sometime: { dx: 64 } }, { always: { x: [0, 251] } }, { at: -1, is: { x: 251, wall: 1, vx: 0 } }],
  },
  {
    name: 'fall-along-wall',
    title: 'Fall with one side level with the side of a wall',
    result: 'It catches on no tile, even when it leans on the wall.',
    level: `
      .........P..........
      ....................
      ..........#.........
      ..........#.........
      ....................
      ..........#.........
      ..........#.........
      ..........#.........
      ####################`,
    offset: { x: 3, y: 0 },
    script: [{ ticks: 40 }],
    variants: [{ script: [{ ticks: 22 }, { ticks: 18, moveX: 1 }] }],
    expect: [
      { always: { x: 155 } },
      { always: { state: 'fall' }, to: 28 },
      { at: -1, is: { y: 128 } },
      { signal: 'landed', times: 1 },
    ],
  },
  {
    name: 'spawn-in-ground',
    title: 'Start 4 px inside the ground',
    result: 'It stands on top, where the nearest free place is.',
    level: room,
    offset: { x: 0, y: 4 },
    script: [{ ticks: 30 }],
    expect: [{ always: { state: 'idle', x: 152, y: 128 } }, { signal: 'stuck', times: 0 }],
  },
  {
    name: 'tile-on-body',
    title: 'A tile is set where the body is',
    result: 'It is moved out by the shortest way.',
    level: room,
    offset: { x: 4, y: 0 },
    script: [{ ticks: 30 }, { call: 'setTile', column: 9, row: 7, shape: 'solid' }, { ticks: 30 }],
    expect: [
      { always: { state: 'idle', x: 165, y: 128 }, from: 31 },
      { signal: 'stuck', times: 0 },
    ],
  },
  {
    name: 'walled-in',
    title: 'A tile is set where the body is, deep in rock',
    result: 'No free place is near, so it signals “stuck” once and waits. It moves again when the tile goes.',
    level: `
      ####################
      ####################
      ####################
      #########P##########
      ####################
      ####################
      ####################`,
    script: [
      { ticks: 30 },
      { call: 'setTile', column: 9, row: 3, shape: 'solid' },
      { ticks: 30, moveX: 1 },
      { call: 'setTile', column: 9, row: 3, shape: null },
      { ticks: 30, moveX: 1 },
    ],
    expect: [
      { signal: 'stuck', times: 1 },
      { always: { x: 152, y: 64 }, to: 60 },
      { at: -1, is: { x: 155 } },
    ],
  },
  {
    name: 'spawn-on-floor',
    title: 'Start with the feet exactly on the floor',
    result: 'It is idle and grounded before the first tick, and does not signal a landing.',
    level: room,
    script: [{ ticks: 30 }],
    expect: [{ always: { state: 'idle', grounded: true } }, { signal: 'landed', times: 0 }],
  },
  {
    name: 'stand-still',
    title: 'Stand for 600 ticks',
    result: 'The state and the position never change.',
    level: room,
    offset: { x: 0.375, y: 0 },
    script: [{ ticks: 600 }],
    expect: [{ always: { state: 'idle', x: 152.375, y: 128, vx: 0, vy: 0 } }, { signal: 'landed', times: 0 }],
  },
  {
    name: 'exact-tunnel',
    title: 'Walk into a tunnel exactly as tall as the body',
    result: 'It fits, and keeps its speed.',
    level: `
      .......######.......
      .......######.......
      .......######.......
      .P..................
      ####################`,
    tuning: { height: 16 },
    script: [{ ticks: 80, moveX: 1 }],
    expect: [
      { always: { wall: 0, grounded: true } },
      { always: { vx: 200 }, from: 8 },
      { at: -1, is: { x: [270, 290] } },
    ],
  },
  {
    name: 'exact-shaft',
    title: 'Fall into a shaft exactly as wide as the body',
    result: 'It fits, and reaches the bottom.',
    level: `
      .........P..........
      ....................
      ....................
      #########.##########
      #########.##########
      #########.##########
      ####################`,
    tuning: { width: 16 },
    script: [{ ticks: 40 }],
    expect: [{ always: { x: 152 } }, { at: -1, is: { y: 96, state: 'idle' } }, { signal: 'landed', times: 1 }],
  },
  {
    name: 'floor-removed',
    title: 'The tile under the feet is removed',
    result: 'It falls on the next tick, and can still jump on the last tick of coyote time.',
    level: room,
    script: [
      { ticks: 30 },
      { call: 'setTile', column: 9, row: 8, shape: null },
      { ticks: 5 },
      { ticks: 60, jump: true },
    ],
    expect: [
      { at: 31, is: { state: 'fall', dy: [0.2, 0.3] } },
      { signal: 'jumped', times: 1, with: { coyote: true, coyoteTick: 6 } },
    ],
  },
  {
    name: 'slow-fall',
    title: 'Jump with a very low top falling speed',
    result: 'The way up is the same as ever.',
    level: room,
    tuning: { maxFallSpeed: 40 },
    script: [{ ticks: 170, jump: true }],
    expect: [{ sameAs: { tuning: {} }, to: 25 }, { highest: [42.9, 43.1] }, { always: { vy: [-400, 40] } }],
  },
  {
    name: 'shifted-origin',
    title: 'Play a level whose origin is (−160, 320)',
    result: 'Every tick is as at (0, 0), shifted, to the last bit.',
    level: `\n  origin: -10,20${hills}`,
    script: [
      { ticks: 50, moveX: 1 },
      { ticks: 9, moveX: 0.7, jump: true },
      { ticks: 60, moveX: 0.3 },
      { ticks: 30, moveX: 1, jump: true },
      { ticks: 120, moveX: -1 },
    ],
    expect: [
      { sameAs: { level: hills }, shift: { x: -160, y: 320 } },
      { signal: 'jumped', times: 2 },
    ],
  },
];
