import type { Scenario } from '../scenario.js';

const sky = '....................\n'.repeat(7);
const underPlank = (top: number): string => `[map]
${sky}.........P..........
####################
[entities]
platform 128,${top}px 48x6px oneWay`;

export const planks: readonly Scenario[] = [
  {
    name: 'short-of-plank',
    title: 'The top of a jump leaves the feet 2 px short of a plank',
    result: 'It falls back, and is not lifted on top.',
    level: underPlank(41),
    script: [{ ticks: 70, jump: true }],
    expect: [{ highest: [42.9, 43.1] }, { at: -1, is: { y: 128, state: 'idle' } }, { signal: 'landed', times: 1 }],
  },
  {
    name: 'plank-overhead',
    title: 'Jump with a plank 1 px over the head',
    result: 'The jump has its full height, and ends on the plank.',
    level: underPlank(107),
    script: [{ ticks: 70, jump: true }],
    expect: [{ always: { ceiling: false } }, { highest: [42.9, 43.1] }, { at: -1, is: { y: 107, state: 'idle' } }],
  },
  {
    name: 'planks-from-the-side',
    title: 'Walk into a row of planks from the side',
    result: 'They are no wall.',
    level: `
      ....................
      ....................
      ....................
      .P.....======.......
      ####################`,
    script: [{ ticks: 80, moveX: 1 }],
    variants: [{ tuning: { height: 12 } }, { tuning: { height: 40 } }],
    expect: [{ always: { wall: 0, y: 64 } }, { always: { vx: 200 }, from: 8 }],
  },
  ...[
    ['slope', '..........{.........', '.........{..........', 64],
    ['peak', '....................', '.........{}.........', 64],
    ['valley', '....................', '.........}{.........', 75],
    ['bend', '..........{.........', '........ef..........', 64],
  ].map(
    ([kind, upper, lower, y]): Scenario => ({
      name: `one-way-${kind}`,
      title: `Turn round again and again where two one-way slopes join in a ${kind}`,
      result: 'It stays on.',
      level: `
        ....................
        .........P..........
        ....................
        ${upper}
        ${lower}
        ....................
        ....................
        ####################`,
      offset: { x: 8, y: 0 },
      tuning: { runSpeed: 70, acceleration: 1e6 },
      script: [
        { ticks: 30 },
        ...[1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((ticks) => [
          { ticks, moveX: 1 },
          { ticks: 2 * ticks, moveX: -1 },
          { ticks, moveX: 1 },
        ]),
      ],
      variants: [{ tuning: { runSpeed: 70, acceleration: 1e6, stepHeight: 0 } }],
      expect: [
        { always: { grounded: true, wall: 0, y: [Number(y) - 17, Number(y) + 8] }, from: 30 },
        { signal: 'landed', times: 1 },
      ],
    }),
  ),
];
