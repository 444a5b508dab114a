import { presets, scaleTuning } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, jump, left, rig, right, runtimes } from './rig.js';

const ground = (...rows: string[]) => [...rows, '#'.repeat(rows[0].length)].join('\n');
const hills = {
  '45°': ground('..../##\\....', '.P./####\\...'),
  '26°': ground('.....ab#BA.....', '.P.ab#####BA...'),
  curved: ground('.....mnNM.....', '.P.uw####WU...'),
  'one-way 45°': ground('....{==}....', '.P.{....}...'),
  'one-way 26°': ground('.....ef=FE.....', '.P.ef.....FE...'),
};

describe.each(runtimes)('slopes, %s', (runtime) => {
  describe.each([8, 16, 35, 128])('with %d px tiles', (tileSize) => {
    const tuning = scaleTuning(presets.starter, { from: 16, to: tileSize });
    const on = (map: string, changes = {}, options = {}) =>
      rig(runtime, map, { tuning: { ...tuning, ...changes }, tileSize, ...options });

    test.each(Object.keys(hills))('a %s hill is crossed both ways on the ground, at full speed', (name) => {
      for (const changes of [{}, { stepHeight: 0 }]) {
        const { until, level } = on(hills[name], changes);
        const there = until(({ x }) => x > (level.columns - 2) * tileSize, right);
        const back = until(({ x }) => x < 2 * tileSize, left);
        for (const frames of [there, back]) {
          expect(frames.filter(({ grounded }) => !grounded)).toEqual([]);
          expect(frames.slice(15).filter(({ vx }) => Math.abs(vx) !== tuning.runSpeed)).toEqual([]);
          expect([Math.min(...frames.map(({ y }) => y)), frames.at(-1).y]).toEqual([0, 2 * tileSize]);
        }
      }
    });

    const cliff = ground('.....t##', '.....s##', '....t###', '.P..s###');

    test('a steep slope cannot be walked up, or climbed by jumping at it', () => {
      const { run, until } = on(cliff, { jumpSpeed: tuning.jumpSpeed / 2 });
      expect(run(60, right).filter(({ y }) => y !== 4 * tileSize)).toEqual([]);
      const hops = [1, 2, 3, 4].flatMap(() => [...until(({ grounded }) => grounded, { ...right, ...jump }), ...run(1)]);
      expect(hops.filter(({ grounded, y }) => grounded && y !== 4 * tileSize)).toEqual([]);
    });

    test('dropped on a steep slope, it slides to the foot and only then lands', () => {
      const { until, heard } = on(cliff, {}, { position: { x: 5.2 * tileSize, y: 0 } });
      const slide = until(({ grounded }) => grounded);
      expect(slide.at(-1).y).toBe(4 * tileSize);
      expect(slide.slice(0, -1).every(({ state }) => state === 'fall')).toBe(true);
      expect(heard('landed')).toHaveLength(1);
    });

    test('maxSlope says what is steep', () => {
      expect(on(cliff, { maxSlope: 2 }).run(60, right).at(-1)).toMatchObject({ y: 0, grounded: true });
      expect(on(hills['45°'], { maxSlope: 0.99 }).run(60, right).at(-1)).toMatchObject({ y: 2 * tileSize, vx: 0 });
    });

    test('a quarter pipe is climbed only as far as it is gentle, and a dome is slid off', () => {
      const { y, grounded } = on(ground('.P.J#')).run(60, right).at(-1);
      expect([grounded, y / tileSize]).toEqual([true, expect.closeTo(0.72, 0.7)]);
      const dome = on(ground('.P....', '..()..'), {}, { position: { x: 1.8 * tileSize, y: 0 } });
      expect(dome.run(60).at(-1).y).toBe(2 * tileSize);
    });

    test('wedged between two steep slopes, it stands and can jump', () => {
      const { run, step } = on(ground('..P.', '#Tt#', '#Ss#'));
      expect(run(60).at(-1).state).toBe('idle');
      expect(step(jump).state).toBe('jump');
    });

    test('a jump glides along a 45° ceiling, and a walk stops under one', () => {
      const { run, heard, hero } = on(ground('..7###', '...7##', '......', '...P..'));
      run(20, jump);
      expect([heard('bumped'), hero.position.x < 2 * tileSize, hero.position.y < 0]).toEqual([[], true, true]);
      const { x, contacts } = on(ground('.P.7#')).run(60, right).at(-1);
      expect(contacts.right).toBe(true);
      expect(x + tuning.width / 2 - 3 * tileSize).toBeCloseTo(tileSize - tuning.height, -0.4);
    });

    test('a one-way slope is jumped through from below, and walked under from behind', () => {
      const { until, run, heard } = on(ground('......', '.{....', '......', '.P....'));
      expect(until(({ grounded }) => grounded, jump).at(-1).y).toBeLessThan(2 * tileSize);
      expect([heard('bumped'), run(5).at(-1).state]).toEqual([[], 'idle']);
      const under = on(ground('.P..}......')).run(40, right);
      expect(under.filter(({ y, contacts }) => y !== tileSize || contacts.right)).toEqual([]);
    });
  });

  test('slope is the rise over run of the ground', () => {
    const { until, hero } = rig(runtime, ground('.P.ab\\..'));
    const at = (x: number) => until((frame) => frame.x >= x, { moveX: 0.3 }) && hero.slope;
    expect([at(30), at(60), at(92), at(120)]).toEqual([0, 0.5, -1, 0]);
  });

  test.each([
    ['flat', '###.'],
    ['rising', '###/'],
    ['falling', '###\\'],
  ])('running off a %s ledge keeps its speed, with no hop', (kind, edge) => {
    const rows = kind === 'rising' ? ['.P./........', '####........'] : ['.P..........', `${edge}........`];
    const { until } = rig(runtime, ground(...rows, '............', '............', '............'));
    const last = until(({ grounded }) => !grounded, right).at(-1);
    const fall = [last, ...until(({ grounded }) => grounded, right)];
    expect(fall.filter(({ vx, vy, y }, i) => vx !== 200 || vy < 0 || y < fall[i - 1]?.y)).toEqual([]);
  });

  test.each([0, 2, 5])('with a stepHeight of %d it walks up and down such a step, and no taller one', (stepHeight) => {
    const over = (height: number) => {
      const block = height ? `block 80,${160 - height}px 32x${height}px` : '';
      return rig(runtime, field(block), { tuning: { stepHeight } }).run(40, right);
    };
    const frames = over(stepHeight);
    expect(frames.slice(8).filter(({ grounded, vx }) => !grounded || vx !== 200)).toEqual([]);
    expect(Math.min(...frames.map(({ y }) => y))).toBe(160 - stepHeight);
    expect(over(stepHeight + 1).at(-1)).toMatchObject({ x: 75, y: 160, contacts: { right: true } });
  });
});
