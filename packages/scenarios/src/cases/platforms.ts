import type { Scenario } from '../scenario.js';

/** The character starts at (152, 96), and the floor is at y = 160. */
const hall = (entities: string, roof = '....................'): string => `[map]
....................
${roof}
....................
....................
....................
.........P..........
....................
....................
....................
....................
####################
[entities]
${entities}`;

const lift = (motion: string): string => `platform 8,6 3x0.5 ${motion}`;
const onFloor = { x: 0, y: 64 };

export const platforms: readonly Scenario[] = [
  {
    name: 'lift-cycles',
    title: 'Ride a slanting lift for 100 round trips, at an uneven speed',
    result: 'The feet never leave their spot on it.',
    level: hall(lift('move=12,-9px speed=73.3')),
    script: [{ ticks: 2460 }],
    variants: ['move=0,15px speed=73.3', 'move=15,0px speed=77.7 oneWay', 'move=-90,-60px speed=531.7 oneWay'].map(
      (motion) => ({ level: hall(lift(motion)) }),
    ),
    expect: [{ always: { state: 'idle', platform: 1, along: 0, below: 0 } }, { signal: 'landed', times: 0 }],
  },
  {
    name: 'lift-under-spikes',
    title: 'A fast lift turns round just under spikes',
    result: 'The rider does not hop, so it lives.',
    level: hall(lift('move=0,-59px speed=300'), '......vvvvvvv.......'),
    script: [{ ticks: 120 }],
    expect: [{ always: { state: 'idle', below: 0 } }, { highest: 37 }, { signal: 'died', times: 0 }],
  },
  {
    name: 'jump-on-moving-platform',
    title: 'Jump straight up from a platform that moves sideways',
    result: 'It keeps the platform’s speed, and lands on the same spot.',
    level: hall(lift('move=9,0 speed=60')),
    script: [{ ticks: 20 }, { ticks: 70, jump: true }],
    variants: [{ level: hall(lift('move=9,0 speed=83.7')) }, { level: hall(lift('move=-8,0 speed=11 oneWay')) }],
    expect: [
      { signal: 'jumped', times: 1 },
      { always: { along: [-0.999, 0.999] } },
      { at: -1, is: { platform: 1, state: 'idle' } },
    ],
  },
  {
    name: 'crushed',
    title: 'A block comes down on the character',
    result: 'It dies once, and is never pushed into the floor.',
    level: hall('platform 8,4 3x2 move=0,4 speed=90'),
    offset: onFloor,
    script: [{ ticks: 100 }],
    variants: [{ level: hall('platform 8,4 3x2 move=0,4 speed=3840') }],
    expect: [{ signal: 'died', times: 1, with: { cause: 'crushed' } }, { always: { x: 152, y: 160 } }],
  },
  {
    name: 'slip-free',
    title: 'A block comes down on the character’s shoulder',
    result: 'It slips out from under, and lives.',
    level: hall('platform 154,64px 3x2 move=0,4 speed=90'),
    offset: onFloor,
    script: [{ ticks: 100 }],
    variants: [{ level: hall('platform 154,64px 3x2 move=0,4 speed=3840') }],
    expect: [{ always: { y: 160, state: 'idle' } }, { at: -1, is: { x: 149 } }],
  },
  {
    name: 'crushed-by-a-slope',
    title: 'A block comes down on the character, at the foot of a one-way slope',
    result: 'The slope is no way out. It dies once, and is never left in the block or pushed through the floor.',
    level: `
      [map]
      ..........
      ..........
      ..........
      ..........
      ....}.....
      ..........
      ..........
      ##########
      [entities]
      spawn 0,0
      platform 40,71px 80x8px
      platform 40,0px 80x16px path=40,80px speed=60`,
    offset: { x: 67, y: 49 },
    tuning: { width: 8, height: 20 },
    script: [{ ticks: 60 }],
    expect: [
      { signal: 'died', times: 1, with: { cause: 'crushed' } },
      { signal: 'stuck', times: 0 },
      { at: -1, is: { y: 71 } },
    ],
  },
  {
    name: 'parting-platforms',
    title: 'Stand across two platforms that part',
    result: 'It rides the one under its middle, at that one’s speed.',
    level: hall('platform 106,96px 3x0.5 move=-6,0 speed=60\nplatform 154,96px 3x0.5 move=6,0 speed=120'),
    script: [{ ticks: 90 }],
    expect: [{ always: { platform: 1, along: 22, grounded: true } }, { always: { dx: -1 }, from: 1 }],
  },
  ...(
    [
      ['teleported', { call: 'teleportPlatform', platform: 1, by: { x: 64, y: -16 } }],
      ['removed', { call: 'removePlatform', platform: 1 }],
    ] as const
  ).map(
    ([fate, call]): Scenario => ({
      name: `platform-${fate}`,
      title: `The platform being ridden is ${fate}`,
      result: 'The rider is left behind, and falls.',
      level: hall(lift('move=4,0 speed=60')),
      script: [{ ticks: 30 }, call, { ticks: 40 }],
      expect: [
        { always: { x: 182, platform: 0 }, from: 31 },
        { at: 31, is: { state: 'fall' } },
        { at: -1, is: { y: 160 } },
        { signal: 'alighted', times: 1 },
      ],
    }),
  ),
];
