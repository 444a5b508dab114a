import { createCharacter, presets, scaleTuning } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, jump, left, rig, right, runtimes } from './rig.js';

describe.each(runtimes)('running, %s', (runtime) => {
  test('starter reaches 200 px/s on tick 8, and stops 6 ticks after letting go', () => {
    const { until, hero } = rig(runtime, field());
    expect(until(({ vx }) => vx === 200, right)).toHaveLength(8);
    expect(hero.state).toBe('run');
    expect(until(({ vx }) => vx === 0)).toHaveLength(6);
    expect(hero.state).toBe('idle');
  });

  test('starter holds 200 px/s over 600 px without leaving the floor', () => {
    const { run } = rig(runtime, field());
    const { x } = run(8, right).at(-1);
    const frames = run(180, right);
    expect(frames.every(({ vx, grounded, y }) => vx === 200 && grounded && y === 160)).toBe(true);
    expect(frames.at(-1).x - x).toBeCloseTo(600, 5);
  });

  test('an analog direction sets the speed, and one past 1 counts as 1', () => {
    const { run, hero } = rig(runtime, field());
    expect(run(30, { moveX: 0.25 }).at(-1).vx).toBe(50);
    expect(run(30, { moveX: 7 }).at(-1).vx).toBe(200);
    expect(run(30, { moveX: -0.5 }).at(-1).vx).toBe(-100);
    expect(hero.facing).toBe(-1);
  });

  test.each([
    [{}, 1600, 1600, 2200],
    [{ turnScale: 2, airAccelerationScale: 0.5, airDecelerationScale: 0.25 }, 3200, 800, 550],
  ])('with %j it turns at %d px/s², and in the air gains %d and loses %d', (tuning, turn, gain, loss) => {
    const turning = rig(runtime, field(), { tuning });
    turning.run(10, right);
    expect(turning.step(left).vx).toBeCloseTo(200 - turn / 60);
    const { step, run } = rig(runtime, field(), { tuning });
    step(jump);
    expect(run(3, right).at(-1).vx).toBeCloseTo((3 * gain) / 60);
    expect(step().vx).toBeCloseTo((3 * gain - loss) / 60);
  });

  const classic = { tuning: presets.classic, tileSize: 64 };

  test('classic is at 420 px/s at once, slides 63 px, and rests in idle', () => {
    const { step, until, hero } = rig(runtime, field(), classic);
    const { vx, x } = step(right);
    expect(vx).toBe(420);
    const slide = until(({ state }) => state === 'idle');
    expect(slide[0].vx).toBeCloseTo(420 * 0.9);
    expect(Math.abs(hero.position.x - x - 63)).toBeLessThanOrEqual(1);
  });

  test('classic stops flush against walls and floors', () => {
    const { run, hero } = rig(runtime, '.P...#\n.....#\n.....#\n######', classic);
    run(60, right);
    expect(hero.position).toEqual({ x: 288, y: 192 });
    expect(hero.body).toEqual({ x: 256, y: 128, width: 64, height: 64 });
    expect(hero.contacts).toEqual({ floor: true, ceiling: false, left: false, right: true, platform: 0 });
  });

  const runner = { tuning: presets.runner, tileSize: 32 };

  test('runner walks without the run button, and keeps its momentum', () => {
    const { run, until, step } = rig(runtime, field(), runner);
    expect(run(40, right).at(-1).vx).toBe(216);
    expect(run(40, { ...right, run: true }).at(-1).vx).toBe(360);
    expect(step(right).vx).toBeCloseTo(360 - 800 / 60);
    expect(until(({ vx }) => vx === 0).length).toBeGreaterThan(20);
  });

  test('runner jumps higher from a run', () => {
    const { run, jumpHeight } = rig(runtime, field(), runner);
    const standing = jumpHeight();
    run(40, { ...right, run: true });
    expect(standing).toBeGreaterThanOrEqual(100);
    expect(jumpHeight(Infinity, { ...right, run: true }) / standing).toBeCloseTo(1.12 * 1.12, 1);
  });

  test('the run button does nothing in a tuning that has none', () => {
    expect(
      rig(runtime, field())
        .run(20, { ...right, run: true })
        .at(-1).vx,
    ).toBe(200);
  });

  test('tuning can change while the game runs', () => {
    const { run, hero, jumpHeight } = rig(runtime, field());
    run(10, right);
    hero.setTuning({ runSpeed: 90, jumpSpeed: 200, height: 20 });
    expect(run(10, right).at(-1).vx).toBe(90);
    expect(hero.body).toMatchObject({ y: 140, height: 20 });
    expect(jumpHeight()).toBeCloseTo(22.1, 1);
  });

  test.each([8, 35, 128])('a tuning scaled to %d px tiles runs and jumps as many tiles', (tileSize) => {
    const tuning = scaleTuning(presets.starter, { from: 16, to: tileSize });
    const { run, jumpHeight } = rig(runtime, field(), { tuning, tileSize });
    expect(jumpHeight() / tileSize).toBeCloseTo(85 / 16, 2);
    expect(run(8, right).at(-1).vx / tileSize).toBe(12.5);
    expect(tuning.coyoteTime).toBe(0.1);
  });
});

test('the presets have their documented numbers', () => {
  const windows = { coyoteTime: 0.1, jumpBufferTime: 0.1, jumpCut: 0.5, autoJump: false };
  expect(presets.starter).toMatchObject({ ...windows, width: 10, height: 14, gravity: 980, jumpSpeed: 400 });
  expect(presets.starter).toMatchObject({ fallGravityScale: 1, maxFallSpeed: 1000, cornerCorrection: 0 });
  expect(presets.classic).toMatchObject({ width: 64, height: 64, gravity: 3600, jumpSpeed: 900, maxFallSpeed: 3600 });
  expect(presets.classic).toMatchObject({ coyoteTime: 0, jumpBufferTime: 0, jumpCut: 1, cornerCorrection: 0 });
  expect(presets.snappy).toMatchObject({ ...windows, fallGravityScale: 2, cornerCorrection: 5 });
});

test('snappy fills in what a tuning leaves out', () => {
  const { world, hero } = rig('actor', field());
  const { tuning } = createCharacter({ world, position: hero.position, tuning: { runSpeed: 99 } });
  expect(tuning).toEqual({ ...presets.snappy, runSpeed: 99 });
});
