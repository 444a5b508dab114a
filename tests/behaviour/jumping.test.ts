import { jumpFromHeight, presets } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, jump, rig, runtimes } from './rig.js';

describe.each(runtimes)('the shape of a jump, %s', (runtime) => {
  test('starter peaks at 85.0 px, or 48.8 px when held for 6 ticks', () => {
    expect(rig(runtime, field()).jumpHeight()).toBeCloseTo(85.0, 1);
    expect(rig(runtime, field()).jumpHeight(6)).toBeCloseTo(48.8, 1);
  });

  test('classic peaks at 120 px, however briefly jump is held', () => {
    for (const held of [1, 20]) {
      expect(rig(runtime, field(), { tuning: presets.classic, tileSize: 64 }).jumpHeight(held)).toBeCloseTo(120, 5);
    }
  });

  test('letting go cuts the speed once', () => {
    const { step, heard } = rig(runtime, field());
    const speeds = [jump, {}, {}, jump, {}].map((input) => step(input).vy);
    const cut = (-400 + 980 / 60) / 2;
    expect(speeds).toEqual([-400, ...[0, 1, 2, 3].map((ticks) => expect.closeTo(cut + (ticks * 980) / 60))]);
    expect(heard('jumpCut')).toEqual([{ type: 'jumpCut', ticks: 1 }]);
  });

  test('letting go does not cut a rise that was no jump', () => {
    const { step, hero } = rig(runtime, field());
    hero.impulse({ x: 0, y: -300 });
    expect(step().vy).toBeCloseTo(-300 + 980 / 60);
  });

  test('the state follows the body with no lag, and the landing tells its speed', () => {
    const { until, heard } = rig(runtime, field());
    const frames = until(({ grounded }) => grounded, jump);
    expect(frames.map(({ state }) => state)).toEqual(
      frames.map(({ y, vy }) => (y === 160 ? 'idle' : vy < 0 ? 'jump' : 'fall')),
    );
    const speed = expect.closeTo(frames.at(-2).vy + 980 / 60);
    expect(heard('landed')).toEqual([{ type: 'landed', speed, position: { x: 40, y: 160 } }]);
  });

  test.each([60, 120, 30])('jumpFromHeight gives the height and time asked for at %d ticks a second', (tickRate) => {
    for (const [height, timeToApex] of [
      [48, 0.35],
      [85, 0.408],
      [7.5, 0.1],
      [300, 1.23],
    ]) {
      const tuning = jumpFromHeight({ height, timeToApex, tickRate });
      const rise = rig(runtime, field(), { tuning, tickRate }).until(({ vy }) => vy > -1e-6, jump);
      expect(Math.abs(160 - Math.min(...rise.map(({ y }) => y)) - height)).toBeLessThan(0.5);
      expect(Math.abs(rise.length - 1 - timeToApex * tickRate)).toBeLessThanOrEqual(1);
    }
  });

  test('fallGravityScale applies only while falling, up to maxFallSpeed', () => {
    const { until, run } = rig(runtime, field(), { tuning: { fallGravityScale: 2, maxFallSpeed: 150 } });
    const rise = until(({ vy }) => vy >= 0, jump);
    expect(rise[1].vy - rise[0].vy).toBeCloseTo(980 / 60);
    const fall = run(10, jump);
    expect(fall[1].vy - fall[0].vy).toBeCloseTo(1960 / 60);
    expect(fall[9].vy).toBe(150);
  });

  test('an apex hang lowers gravity near the top, only while jump is held', () => {
    const gains = (held: boolean) => {
      const { until, run } = rig(runtime, field(), { tuning: { apexSpeed: 60, apexGravityScale: 0.25, jumpCut: 1 } });
      const [before, last] = until(({ vy }) => vy > -60, jump).slice(-2);
      return [last.vy - before.vy, run(1, { jump: held })[0].vy - last.vy].map((gain) => Math.round(gain * 60));
    };
    expect(gains(true)).toEqual([980, 245]);
    expect(gains(false)).toEqual([980, 980]);
  });

  test('a zone scales gravity for as long as the body is in it', () => {
    const { run } = rig(runtime, field('gravity 0,6 6x4 scale=0.5'));
    const frames = run(20, jump);
    expect(frames[2].vy - frames[1].vy).toBeCloseTo(490 / 60);
    expect(frames[19].vy - frames[18].vy).toBeCloseTo(980 / 60);
  });
});

describe.each(runtimes)('ledge push-off, %s', (runtime) => {
  // The corner's cell spans x = 48 to 64, and its underside is at y = 32.
  const map = (cell: string, beside = '.') =>
    `[map]\n.......\n..${beside}${cell}${beside}..\n.......\n.P.....\n#######\n[entities]\n`;
  const corners = { tile: map('#'), platform: `${map('.')}block 3,1 1x1` };

  describe.each(['tile', 'platform'])('on a %s', (kind) => {
    const clip = (overlap: number, way: number, cornerCorrection = 5) => {
      const x = 56 + way * (13 - overlap);
      const { run, heard } = rig(runtime, corners[kind], { tuning: { cornerCorrection }, position: { x, y: 64 } });
      const { x: end, vy } = run(5, jump).at(-1);
      return {
        moved: end - x,
        vy,
        pushes: heard('pushedOff').map(({ distance }) => distance),
        bumps: heard('bumped').length,
      };
    };

    test.each([1, -1])('towards %d it moves by just the overlap, and keeps its speed', (way) => {
      for (const overlap of [1, 3, 5]) {
        const moved = overlap * way;
        expect(clip(overlap, way)).toEqual({
          moved,
          vy: expect.closeTo(-400 + (4 * 980) / 60),
          pushes: [moved],
          bumps: 0,
        });
      }
    });

    test.each([1, -1])('towards %d one pixel more bumps', (way) => {
      expect(clip(6, way)).toMatchObject({ moved: 0, pushes: [], bumps: 1 });
      expect(clip(1, way, 0)).toMatchObject({ moved: 0, pushes: [], bumps: 1 });
    });
  });

  test('it never pushes into a solid', () => {
    const options = { tuning: { cornerCorrection: 5 }, position: { x: 46, y: 64 } };
    const { run, heard } = rig(runtime, `${map('#')}block 23,0px 16x64px`, options);
    expect(run(10, jump).every(({ x }) => x === 46)).toBe(true);
    expect(heard('bumped')).toHaveLength(1);
  });
});
