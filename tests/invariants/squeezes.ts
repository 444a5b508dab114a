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

const member = fc.record({ x: between(30, 110), y: between(20, 90), width: between(4, 40), height: between(2, 30) });

/** A body among platforms that all move alike, as the sides of a cage do, and that drive it against a wall or the floor. */
export const convoys: fc.Arbitrary<Trial> = fc
  .record({
    members: fc.array(member, { minLength: 2, maxLength: 5, size: 'max' }),
    way: fc.record({ x: fc.constantFrom(-120, -60, 0, 60, 120), y: fc.constantFrom(-50, -20, 20, 80) }),
    speed: fc.constantFrom(60, 200, 500),
    cells: fc.tuple(cell, cell),
    offset: fc.record({ x: between(40, 100), y: between(20, 70) }),
    tuning: fc.record({ width: between(2, 14), height: between(8, 20), slipDistance: between(0, 8) }),
    moveX: fc.constantFrom(0, 1, -1),
  })
  .map(({ members, way, speed, cells: [left, right], offset, tuning, moveX }) => {
    const rows = [...Array(4).fill('..........'), `.${left}......${right}.`, '..........', '..........', '##########'];
    const platforms = members.map(
      ({ x, y, width, height }) =>
        `platform ${x},${y}px ${width}x${height}px path=${x + way.x},${y + way.y}px speed=${speed}`,
    );
    const level = ['[map]', ...rows, '[entities]', 'spawn 0,0', ...platforms].join('\n');
    const setup = { level, offset, tuning, script: [{ ticks: Math.ceil(18_000 / speed), moveX }] };
    return { staging: stage(setup), setup: () => setup, [fc.toStringMethod]: () => print(setup) };
  });
