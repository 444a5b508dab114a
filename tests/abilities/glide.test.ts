import { doubleJump, glide, wallJump } from '@surefoot/controller/abilities';
import { expect, test } from 'vitest';
import { times } from './stage.js';
import { jump, statesOf, twins } from './twins.js';

const sky = (entities = '', floor = '#') =>
  [
    '[legend]\n! = solid launch=400\n[map]',
    '.P'.padEnd(20, '.'),
    ...times(19, '.'.repeat(20)),
    floor.repeat(20),
    '[entities]',
    entities,
  ].join('\n');
const onFloor = { at: { x: 24, y: 320 } };

test('holding jump checks a fast fall within a quarter of a second, and letting go falls again', () => {
  const { run, step } = twins(sky(), [glide]);
  run(20);
  expect(run(15, jump).at(-1)).toMatchObject({ state: 'glide', vy: 40 });
  expect(step().state).toBe('fall');
});

test('a held jump is as high as without it, and glides from the top', () => {
  const [plain, gliding] = [[], [glide]].map((abilities) => twins(sky(), abilities, onFloor).until('idle', jump));
  const top = (frames) => Math.min(...frames.map(({ y }) => y));
  expect([top(gliding), statesOf(gliding)]).toEqual([top(plain), ['jump', 'glide', 'idle']]);
});

test('a press goes to a double jump first, and to a landing that is near', () => {
  const twice = twins(sky(), [glide, doubleJump]);
  twice.run(20);
  expect(statesOf(twice.run(40, jump))).toEqual(['jump', 'glide']);
  const { until, run } = twins(sky(), [glide]);
  until(({ y }) => y > 300);
  expect(statesOf(run(10, jump))).not.toContain('glide');
  expect(run(1, jump)[0].state).toBe('jump');
});

test('wind carries a glider and nobody else', () => {
  const { run } = twins(sky('wind 0,0 20x20 flow=60,0'), [glide]);
  expect(run(10).at(-1).x).toBe(24);
  const [before, after] = run(30, jump).slice(-2);
  expect(after.x - before.x).toBeCloseTo(1);
  expect(run(20).at(-1).vx).toBe(0);
});

test('an updraught lifts it, and it rests at the top in one state', () => {
  const { run, until } = twins(sky('wind 0,8 4x12 flow=0,-120'), [glide], onFloor);
  until('glide', jump);
  expect(run(30, jump).at(-1).vy).toBe(-80);
  const frames = run(400, jump);
  expect(statesOf(frames)).toEqual(['glide']);
  for (const { y } of frames.slice(-200)) expect(Math.abs(y - 135)).toBeLessThan(8);
});

test('an updraught holds it under a roof with one bump at most', () => {
  const { run, heard } = twins(sky('wind 0,0 4x20 flow=0,-120\nblock 0,14 4x1'), [glide], onFloor);
  expect([run(200, jump).at(-1).y < 255, heard('bumped').length <= 1]).toEqual([true, true]);
});

test('a spring ends a glide', () => {
  const { until } = twins(sky('', '!'), [glide], { at: { x: 24, y: 300 } });
  expect(until(({ vy }) => vy < 0, jump).at(-1)).toMatchObject({ state: 'jump', vy: -400 });
});

test('pushing against a wall turns a glide into a slide', () => {
  const { run } = twins(sky('block 3,0 1x20'), [glide, wallJump], { at: { x: 24, y: 60 } });
  expect(statesOf(run(40, { ...jump, moveX: 1 }))).toEqual(['fall', 'glide', 'wallSlide']);
});
