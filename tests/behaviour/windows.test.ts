import { presets } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, jump, rig, right, runtimes } from './rig.js';

const ledge = `.P........\n###.......\n${'..........\n'.repeat(12)}##########`;

describe.each(runtimes)('coyote time and the jump buffer, %s', (runtime) => {
  /** The jumps from a press on the nth tick that begins in the air. */
  function offLedge(nth: number, options?) {
    const { until, run, heard } = rig(runtime, ledge, options);
    until(({ grounded }) => !grounded, right);
    run(nth - 1);
    run(3, jump);
    return heard('jumped');
  }

  /** A drop from 96 px, with a press so many ticks before the first tick that begins on the ground. */
  function beforeLanding(early: number, options = {}, held = true) {
    const drop = () => rig(runtime, field(), { ...options, position: { x: 40, y: 64 } });
    const fall = drop().until(({ grounded }) => grounded).length;
    const { run, step, heard } = drop();
    run(fall - early);
    step(jump);
    const waiting = run(early - 1, { jump: held });
    expect(waiting.at(-1)?.grounded ?? true).toBe(true);
    return { ...step({ jump: held }), jumps: heard('jumped') };
  }

  test.each([1, 3, 5, 6])('a press on tick %d in the air jumps', (nth) => {
    expect(offLedge(nth)).toMatchObject([{ kind: 'ground', coyote: true, coyoteTick: nth, buffered: false }]);
  });

  test.each([7, 9])('a press on tick %d in the air does not', (nth) => {
    expect(offLedge(nth)).toEqual([]);
  });

  test.each([1, 2, 5, 6])('a press %d ticks early takes off on the first tick that begins on the ground', (early) => {
    const jumps = [{ buffered: true, bufferedTicks: early, coyote: false, speed: 400 }];
    expect(beforeLanding(early)).toMatchObject({ state: 'jump', vy: -400, jumps });
  });

  test.each([7, 9])('a press %d ticks early has expired', (early) => {
    expect(beforeLanding(early)).toMatchObject({ state: 'idle', jumps: [] });
  });

  test('a buffered tap leaves at 200 px/s', () => {
    expect(beforeLanding(3, {}, false).vy).toBe(-200);
  });

  test.each([
    [120, 0.1, 12],
    [30, 0.1, 3],
    [60, 0.15, 9],
    [60, 0.107, 6],
    [60, 0.11, 7],
  ])('at %d ticks a second, windows of %d s last %d ticks', (tickRate, seconds, ticks) => {
    const options = { tickRate, tuning: { coyoteTime: seconds, jumpBufferTime: seconds } };
    expect([offLedge(ticks, options).length, offLedge(ticks + 1, options).length]).toEqual([1, 0]);
    expect([ticks, ticks + 1].map((early) => beforeLanding(early, options).jumps.length)).toEqual([1, 0]);
  });

  test('with no windows, only a press on the ground jumps', () => {
    const options = { tuning: { coyoteTime: 0, jumpBufferTime: 0 } };
    expect(offLedge(1, options)).toEqual([]);
    expect(beforeLanding(1, options).jumps).toEqual([]);
    expect(rig(runtime, field(), options).step(jump).state).toBe('jump');
  });

  test('both counters are in the context, and a take-off closes both', () => {
    const { until, step, hero } = rig(runtime, ledge);
    until(({ grounded }) => !grounded, right);
    const counters = (input?) => step(input) && [hero.context.coyote, hero.context.buffer];
    expect([counters(), counters(), counters(jump)]).toEqual([
      [5, -1],
      [4, -1],
      [-1, -1],
    ]);
    expect([counters(), counters(jump), counters(jump)].map(([, buffer]) => buffer)).toEqual([-1, 6, 5]);
  });

  test.each([
    ['3 ticks into a jump', 2],
    ['just after the apex', 26],
  ])('a second press %s does nothing', (_, held) => {
    const { run, step, heard } = rig(runtime, field());
    run(held, jump);
    expect(step().state).toBe(held < 24 ? 'jump' : 'fall');
    run(80, jump);
    expect(heard('jumped')).toHaveLength(1);
  });

  test('one press under a ceiling 1 px above the head takes off once', () => {
    const { run, heard } = rig(runtime, field('block 0,129px 96x16px'));
    expect(run(40, jump)[0]).toMatchObject({ y: 159, contacts: { ceiling: true } });
    expect([heard('jumped').length, heard('bumped').length, heard('landed').length]).toEqual([1, 1, 1]);
  });

  test.each([
    ['starter', 16, 1],
    ['snappy', 16, 1],
    ['classic', 64, 4],
  ])('holding jump for two seconds in %s', (preset, tileSize, jumps) => {
    const { run, heard } = rig(runtime, field(), { tuning: presets[preset], tileSize });
    run(120, jump);
    expect(heard('jumped')).toHaveLength(jumps);
  });
});
