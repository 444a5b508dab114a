import { crouch, dash } from '@surefoot/controller/abilities';
import { expect, test } from 'vitest';
import { down, jump, left, right, statesOf, twins } from './twins.js';

/** The roof is 8 px over the floor, from x = 48 to 112. */
const tunnel = (floor = '##########') => `..........\n...####...\n.P.----...\n${floor}\n..........\n##########`;
const field = `${'.'.repeat(20)}\n.P${'.'.repeat(18)}\n${'#'.repeat(20)}`;

function inside(level = tunnel(), abilities = [crouch]) {
  const scene = twins(level, abilities);
  scene.until(({ x }) => x > 64, { ...down, ...right });
  scene.until('crouch', down);
  return scene;
}

test('down crouches about the feet, crawls at crawlSpeed, and stands again', () => {
  const { step, run } = twins(field, [crouch], { tuning: { crouchHeight: 9 } });
  expect(step(down)).toMatchObject({ state: 'crouch', height: 9, y: 32 });
  expect(run(20, { ...down, ...right }).at(-1)).toMatchObject({ state: 'crawl', vx: 45 });
  expect(step(right)).toMatchObject({ state: 'run', height: 14, y: 32 });
});

test('from a run it slides three tiles, and pushing back brakes', () => {
  for (const [input, least, most] of [
    [down, 48, 56],
    [{ ...down, ...left }, 0, 6],
  ]) {
    const { run, until } = twins(field, [crouch]);
    const start = run(20, right).at(-1);
    const { x } = until(({ vx }) => vx <= 0, input).at(-1);
    expect(x - start.x).toBeGreaterThan(least);
    expect(x - start.x).toBeLessThan(most);
  }
});

test('a slide gains speed downhill', () => {
  const hill = ['P.........', '##\\.......', '###\\......', '####\\.....', '#####\\....', '##########'];
  const { run, until } = twins(hill.join('\n'), [crouch]);
  run(12, right);
  const frames = until(({ y }) => y === 80, down);
  expect([statesOf(frames), frames.at(-1).vx > 120]).toEqual([['crawl'], true]);
});

test('it stays low under a roof, also in a jump, and stands on the first tick with room', () => {
  const { run, until } = inside();
  expect([...run(10), ...run(20, jump), ...run(5)].map(({ height }) => height)).not.toContain(14);
  const [before, after] = until(({ height }) => height === 14, right).slice(-2);
  expect([before.x < 117, Math.floor(after.x), after.state]).toEqual([true, 117, 'run']);
});

test('it does not stand up into spikes', () => {
  const { until, run } = twins('[map]\nP....\n#####\n[entities]\nhazard 2,0 2x0.4', [crouch]);
  until(({ x }) => x > 40, { ...down, ...right });
  expect(run(10).at(-1)).toMatchObject({ state: 'crouch', height: 8 });
});

test('crawling off a ledge in a tunnel, it stands up in the fall', () => {
  const { until } = inside(tunnel('#####.####'));
  expect(until(({ y, grounded }) => grounded && y > 48, right).at(-1)).toMatchObject({ height: 14, y: 80 });
});

test.each([
  ['a knockback', (hero, way) => hero.knockback({ x: -200 * way, y: -100 })],
  ['a teleport', (hero, way) => hero.teleport({ x: 16 * way, y: 16 })],
  ['a respawn', (hero, way) => hero.respawn({ x: 16 * way, y: 48 })],
])('after %s out of the tunnel it has its height again', (_, call) => {
  const { both, run } = inside();
  both(call);
  expect(run(60).at(-1)).toMatchObject({ state: 'idle', height: 14 });
});

test('a dash goes through the tunnel low', () => {
  const { run } = inside(tunnel(), [dash, crouch]);
  expect(run(5, { dash: true }).at(-1)).toMatchObject({ state: 'dash', height: 8 });
  expect(run(40, right).at(-1).height).toBe(14);
});

test('it stands up to the size that the host gave it, before or while it was low', () => {
  const { both, run } = twins(field, [crouch]);
  both((hero) => hero.resize({ width: 10, height: 28 }));
  expect([run(2, down)[1].height, run(2)[1].height, run(2, down)[1].height]).toEqual([8, 28, 8]);
  both((hero) => hero.resize({ width: 10, height: 20 }));
  expect([run(2, down)[1].height, run(2)[1].height]).toEqual([8, 20]);
});

test('down with jump still drops through a plank', () => {
  const { run } = twins('P.\n==\n..\n##', [crouch]);
  run(5, down);
  expect(run(30, { ...down, ...jump }).at(-1)).toMatchObject({ y: 48, state: 'crouch' });
});
