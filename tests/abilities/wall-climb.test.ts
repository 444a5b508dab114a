import { wallClimb, wallJump } from '@surefoot/controller/abilities';
import { expect, test } from 'vitest';
import { times } from './stage.js';
import { down, jump, left, right, statesOf, twins, up } from './twins.js';

const grab = { grab: true };
const wall = (rows: number, top = '......') =>
  ['......', top, ...times(rows - 1, '...###'), '..P###', '######'].join('\n');

function clinging(level = wall(20), abilities = [wallClimb]) {
  const scene = twins(level, abilities);
  scene.run(5, right);
  scene.run(20, { ...grab, ...up });
  return scene;
}

test('it climbs, holds still, climbs down, and falls when grab is let go', () => {
  const { run, step } = clinging();
  expect(step({ ...grab, ...up })).toMatchObject({ state: 'wallClimb', vy: -60, x: 43 });
  expect(new Set(run(30, grab).map(({ y }) => y)).size).toBe(1);
  expect(step({ ...grab, ...down })).toMatchObject({ state: 'wallClimb', vy: 60 });
  expect(step().state).toBe('fall');
});

test('on the ground it takes up as well, and climbing down ends there', () => {
  const { run } = clinging();
  expect(statesOf(run(60, { ...grab, ...down }))).toEqual(['wallClimb', 'idle']);
  expect(statesOf(run(10, grab))).toEqual(['idle']);
});

test('stamina lasts 150 px of climbing or twice as long at rest, and only the ground gives it back', () => {
  const { until, heard } = clinging();
  expect(until(({ state }) => state !== 'wallClimb', { ...grab, ...up }).at(-1).y).toBe(352 - 150);
  expect(statesOf(until('idle', { ...grab, ...right }))).toEqual(['jump', 'fall', 'idle']);
  expect(heard('tired').length).toBe(1);
  until(({ y }) => y <= 332, { ...grab, ...up });
  expect(until('fall', grab).length).toBe(260);
});

test('at the top it hops on to the wall with no steering', () => {
  const { until, run } = clinging(wall(3));
  until('idle', { ...grab, ...up });
  const { x, y } = run(10).at(-1);
  expect([y, x > 49 && x < 56]).toEqual([32, true]);
});

test('it does not climb into spikes on the top', () => {
  const { run } = clinging(wall(3, '...^^^'));
  expect(statesOf(run(60, { ...grab, ...up }))).toEqual(['wallClimb']);
});

test('jump hops up the wall for stamina, or away from it for nothing', () => {
  const { hero, step, until, heard } = clinging(wall(20), [wallJump, wallClimb]);
  const start = step({ ...grab, ...jump });
  expect(start.y - until('wallClimb', { ...grab, ...jump }).at(-1).y).toBeGreaterThan(30);
  step(grab);
  expect(hero.context.staminaUsed).toBe(66);
  expect(step({ ...grab, ...jump, ...left }).vx).toBe(-120);
  expect([hero.context.staminaUsed, heard('jumped').map(({ kind }) => kind)]).toEqual([66, ['climb', 'climb']]);
});

test.each([
  ["the map's edge", '...\n..P\n###'],
  ['a slope', '....\n..P/\n####'],
  ['a plank', '....\n..P=\n####'],
])('%s is no wall', (_, level) => {
  const { run } = twins(level, [wallClimb]);
  expect(statesOf(run(30, { ...grab, ...up, ...right }))).not.toContain('wallClimb');
});

test('a platform that it clings to carries it', () => {
  const level = `[map]\nP.........\n${times(9, '..........').join('\n')}\n[entities]\nplatform 3,3 1x4 move=2,-2 speed=45`;
  const { hero, step } = twins(level, [wallClimb], { at: { x: 43, y: 80 } });
  const [platform] = hero.world.platforms;
  const places = Array.from({ length: 150 }, () => {
    const { state, x, y } = step(grab);
    return `${state} ${x - platform.x} ${y - platform.y}`;
  });
  expect(new Set(places).size).toBe(1);
});
