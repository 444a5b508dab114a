import { ladder, wallJump } from '@surefoot/controller/abilities';
import { presets } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, rig as starterRig, runtimes } from './rig.js';

const rig = (runtime, text, options: any = {}) =>
  starterRig(runtime, text, { ...options, tuning: { ...presets.snappy, ...options.tuning } });
const states = (frames) => [...new Set(frames.map(({ state }) => state))];

describe.each(runtimes)('attached to what moves, %s', (runtime) => {
  test.each([
    ['resize', (hero, tick) => hero.resize({ height: 12 + (tick % 2) })],
    ['setTuning', (hero, tick) => hero.setTuning({ height: 12 + (tick % 2) })],
    ['impulse', (hero) => hero.impulse({ x: 0, y: 0 })],
  ])('%s between the world’s step and its own does not shake a rider off', (_, call) => {
    for (const y of [190, 10]) {
      const { world, hero } = rig(runtime, field());
      const lift = world.addPlatform({ x: 40, y: 96, width: 48, height: 8, path: [{ x: 300, y }], speed: 60 });
      hero.teleport({ x: 64, y: 96 });
      for (let tick = 0; tick < 120; tick++) {
        world.step();
        call(hero, tick);
        hero.step();
        expect([hero.position.x - lift.x, hero.position.y - lift.y, hero.grounded]).toEqual([24, 0, true]);
      }
    }
  });

  test.each([7, 30, 61])('pushing a wall that moves away at %d px/s is one steady run', (speed) => {
    for (const way of [1, -1]) {
      const { world, hero, run } = rig(runtime, field());
      hero.teleport({ x: 480, y: 160 });
      world.addPlatform({
        x: 472 + 16 * way,
        y: 96,
        width: 16,
        height: 64,
        path: [{ x: 472 + 400 * way, y: 96 }],
        speed,
      });
      expect(states(run(150, { moveX: way }))).toEqual(['run']);
    }
  });

  test.each([30, -30])('it slides down a wall that moves at %d px/s', (speed) => {
    const { world, hero, run } = rig(runtime, field(), { abilities: [wallJump] });
    const path = [{ x: 300 + 5 * speed, y: -300 }];
    world.addPlatform({ x: 300, y: -300, width: 16, height: 460, path, speed: Math.abs(speed) });
    hero.teleport({ x: 294, y: -200 });
    run(20, { moveX: 1 });
    const frames = run(120, { moveX: 1 });
    expect(states(frames)).toEqual(['wallSlide']);
    expect(new Set(frames.map(({ vy }) => vy))).toEqual(new Set([60]));
  });

  test.each([
    [200, 0],
    [0, -80],
    [-90, -60],
  ])('a ladder that moves by %d, %d carries its climber', (x, y) => {
    const { world, hero, run, step } = rig(runtime, field(), { abilities: [ladder] });
    const path = [{ x: 200 + x, y: 20 + y }];
    const zone = world.addZone({ x: 200, y: 20, width: 16, height: 100, tag: 'ladder', path, speed: 60 });
    hero.teleport({ x: 208, y: 80 });
    run(5, { moveY: -1 });
    const offset = () => [hero.body.x - zone.x, hero.body.y - zone.y];
    const first = offset();
    for (let tick = 0; tick < 300; tick++) expect([step().state, offset()]).toEqual(['climb', first]);
  });

  test.each([300, -40])('an impulse of %d px/s knocks a climber off at that speed', (x) => {
    const { world, hero, run } = rig(runtime, field(), { abilities: [ladder] });
    world.addZone({ x: 32, y: 20, width: 16, height: 140, tag: 'ladder' });
    run(40, { moveY: -1 });
    run(1);
    hero.impulse({ x, y: 0 });
    expect([hero.state, hero.velocity.x]).toEqual(['fall', x]);
    expect(states(run(3, { moveY: -1 }))).toEqual(['fall']);
  });

  test.each([900, 2000])('it stays alive inside a cage that moves at %d px/s', (speed) => {
    for (const [across, down] of [
      [300, 300],
      [300, 0],
      [-300, 170],
    ]) {
      const { world, hero, step } = rig(runtime, field());
      const bar = (x, y, width, height) => {
        const path =
          across === 300 && down === 0
            ? [
                { x: x + 300, y },
                { x: x + 300, y: y + 300 },
              ]
            : [{ x: x + across, y: y + down }];
        return world.addPlatform({ x, y, width, height, path, speed });
      };
      const [floor] = [bar(392, -260, 80, 8), bar(392, -308, 80, 8), bar(392, -300, 8, 40), bar(464, -300, 8, 40)];
      hero.teleport({ x: 430, y: -260 });
      for (let tick = 0; tick < 600; tick++) {
        step({ moveX: tick % 100 < 50 ? 1 : -1, jump: tick % 23 < 12 });
        const { x, y, width, height } = hero.body;
        const inside = x >= floor.x + 8 && x + width <= floor.x + 72 && y >= floor.y - 40 && y + height <= floor.y;
        expect([tick, hero.state === 'dead', inside]).toEqual([tick, false, true]);
      }
    }
  });
});

describe.each(runtimes)('tight places, %s', (runtime) => {
  test('in the air, a body grows away from a ceiling', () => {
    const { hero } = rig(runtime, '####\n....\n....\n.P..\n####');
    hero.resize({ height: 8 });
    hero.teleport({ x: 24, y: 25 });
    expect(hero.resize({ height: 14 })).toBe(true);
    expect(hero.body).toMatchObject({ y: 16, height: 14 });
  });

  test.each([1, -1])('falling down a wall, it enters a tunnel only if it pushes that way (%d)', (way) => {
    const rows = [...Array(12).fill('..####'), '......', ...Array(3).fill('..####'), 'P.####', '######'];
    const text = rows.map((row) => (way > 0 ? row : row.split('').reverse().join(''))).join('\n');
    for (let height = 0; height < 20; height++) {
      const ends = [way, 0].map((moveX) => {
        const { hero, run } = rig(runtime, text);
        hero.teleport({ x: 48 - way * (16 + hero.body.width / 2), y: 30 + 7.3 * height });
        return run(90, { moveX }).at(-1).y;
      });
      expect(ends).toEqual([208, 272]);
    }
  });

  test('running at a steep slope, it comes to rest against it', () => {
    const { run, heard } = rig(runtime, '........\n.P.ut...\n########');
    const frames = run(240, { moveX: 1 });
    expect(heard('landed')).toEqual([]);
    expect(new Set(frames.slice(60).map(({ x, y, state }) => `${x} ${y} ${state}`)).size).toBe(1);
  });
});
