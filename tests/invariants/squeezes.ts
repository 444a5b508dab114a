import type { Level } from '@surefoot/controller';
import { parseAscii } from '@surefoot/levels';
import { stage } from '@surefoot/scenarios';
import fc from 'fast-check';
import { cellsOf } from './palette.js';
import { print, type Trial } from './trials.js';

/** From each side: a block that crosses the room, and the wall that it presses the body against. */
const presses: [block: string, wall: (gap: number) => string][] = [
  ['40,0px 80x16px path=40,80px', (gap) => `40,${60 + gap}px 80x8px`],
  ['40,100px 80x16px path=40,20px', (gap) => `40,${30 + gap}px 80x8px`],
  ['0,20px 16x70px path=130,20px', (gap) => `${80 + gap},10px 8x100px`],
  ['144,20px 16x70px path=10,20px', (gap) => `${56 + gap},10px 8x100px`],
];
const cell = fc.constantFrom(...'/\\7rabABstTS()JL{}{}efEF#=..'.split(''));
const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));

const known = new Map<string, Level>();

/** Reading each trial's text would take longer than playing it, so each set of entities is read once. */
function levelOf(text: string, rows: string[], entities: string[]): Level {
  const key = entities.join();
  if (!known.has(key)) known.set(key, parseAscii(text));
  return { ...known.get(key), ...cellsOf(rows, 16) };
}

/** A body squeezed among slopes, which the general trials seldom bring about. */
export const squeezes: fc.Arbitrary<Trial> = fc
  .record({
    press: fc.constantFrom(...presses),
    gap: between(0, 19),
    speed: fc.constantFrom(60, 200, 900),
    cells: fc.tuple(cell, cell),
    offset: fc.record({ x: between(56, 87), y: between(44, 51) }),
    tuning: fc.record({ width: between(1, 12), height: between(8, 20) }),
    moveX: fc.constantFrom(0, 1, -1),
  })
  .map(({ press: [block, wall], gap, speed, cells, offset, tuning, moveX }) => {
    const air = '..........';
    const rows = [air, air, air, air, `....${cells.join('')}....`, air, air, '##########'];
    const entities = ['spawn 0,0', `platform ${wall(gap)}`, `platform ${block} speed=${speed}`];
    const level = ['[map]', ...rows, '[entities]', ...entities].join('\n');
    const setup = { level, offset, tuning, script: [{ ticks: Math.ceil(6000 / speed), moveX }] };
    return {
      staging: stage(setup, levelOf(level, rows, entities)),
      setup: () => setup,
      [fc.toStringMethod]: () => print(setup),
    };
  });
