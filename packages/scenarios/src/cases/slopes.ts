import type { Scenario } from '../scenario.js';

const hill = `
  ....................
  ....................
  ....................
  ....................
  ........../#########
  ........./##########
  .P....../###########
  ####################`;

const hillside = (ground: string): string => `
  ....................
  ....................
  ....................
  ....................
  .........P..........
  .........${ground}#########
  ####################`;

export const slopes: readonly Scenario[] = [
  {
    name: 'ramp-to-flat',
    title: 'Run up 45° on to a flat',
    result: 'It stays on the ground, and is not thrown off the top.',
    level: hill,
    script: [{ ticks: 80, moveX: 1 }],
    variants: [{ tuning: { runSpeed: 2000, acceleration: 1e6 } }, { tuning: { stepHeight: 0 } }],
    expect: [{ always: { grounded: true, vy: 0 } }, { highest: 64 }, { at: -1, is: { y: 64, x: [270, 315] } }],
  },
  {
    name: 'sprint-downhill',
    title: 'Sprint down eight tiles of slope',
    result: 'It stays on the ground.',
    level: String.raw`
      ....................
      .P..................
      #####\..............
      ######\.............
      #######\............
      ########\...........
      #########\..........
      ##########\.........
      ###########\........
      ############\.......
      ####################`,
    tuning: { runSpeed: 600, acceleration: 6000 },
    script: [{ ticks: 40, moveX: 1 }],
    variants: [{ tuning: { runSpeed: 5000, acceleration: 1e6, stepHeight: 0 } }],
    expect: [{ always: { grounded: true } }, { at: -1, is: { y: 160 } }, { signal: 'landed', times: 0 }],
  },
  {
    name: 'slope-joins',
    title: 'Climb 26°, then 45°, and come down again',
    result: 'No join slows it, in either direction.',
    level: String.raw`
      ....................
      ....................
      ....................
      ........./\.........
      ......../##\........
      ......ab####BA......
      .P..ab########BA....
      ####################`,
    script: [
      { ticks: 86, moveX: 1 },
      { ticks: 90, moveX: -1 },
    ],
    expect: [
      { always: { grounded: true, wall: 0 } },
      { always: { dx: [3.3333, 3.3334] }, from: 8, to: 86 },
      { always: { dx: [-3.3334, -3.3333] }, from: 101 },
      { highest: 48 },
    ],
  },
  {
    name: 'stand-on-slope',
    title: 'Stand on a slope for 600 ticks',
    result: 'It does not creep.',
    level: hillside('/#'),
    script: [{ ticks: 620 }],
    variants: ['ab', 'uw', 'mn', '{#'].map((ground) => ({ level: hillside(ground) })),
    expect: [{ always: { x: 152 } }, { always: { state: 'idle', dy: 0, y: [81, 95] }, from: 20 }],
  },
  {
    name: 'ramp-under-roof',
    title: 'Climb a ramp under a low roof',
    result: 'It stops where its head meets the roof.',
    level: `
      ....................
      ....................
      ......##############
      ........./##########
      .P....../###########
      ####################`,
    script: [{ ticks: 70, moveX: 1 }],
    variants: [{ tuning: { runSpeed: 3000, acceleration: 1e6 } }],
    expect: [{ always: { grounded: true } }, { highest: 62 }, { always: { x: 141, y: 62, wall: 1 }, from: 50 }],
  },
  {
    name: 'jump-uphill',
    title: 'Jump while running uphill, and press again at once',
    result: 'It takes off once.',
    level: `
      ....................
      ....................
      ....................
      ....................
      .........../########
      ........../#########
      ........./##########
      ......../###########
      ......./############
      .P..../#############
      ####################`,
    script: [
      { ticks: 28, moveX: 1 },
      { ticks: 2, moveX: 1, jump: true },
      { ticks: 1, moveX: 1 },
      { ticks: 50, moveX: 1, jump: true },
    ],
    expect: [
      { at: 28, is: { grounded: true, y: [140, 155] } },
      { signal: 'jumped', times: 1 },
    ],
  },
];
