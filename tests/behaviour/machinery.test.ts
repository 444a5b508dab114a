import { createCharacter, createWorld, platformOutline, playReplay, record, stateHash } from '@surefoot/controller';
import { createWorld as createCoreWorld } from '@surefoot/controller/core';
import { describe, expect, test } from 'vitest';
import { field, jump, levelOf, rig, right } from './rig.js';

/** The character starts at (224, 96), which is the middle of the top of `platform 12,6 4x…`. */
const on = (platform: string, position = { x: 224, y: 96 }, more = '') => {
  const made = rig('compiled', field(`platform ${platform}\n${more}`), { position });
  return { ...made, lift: made.world.platforms[0] };
};
const beside = (platform: string) => on(platform, { x: 40, y: 160 });
const types = (signals: { type: string }[]) => signals.map(({ type }) => type);

describe('driving a platform', () => {
  test('it pauses where it is, and resumes from there with its rider', () => {
    const { lift, run } = on('12,6 4x0.5 move=0,-4');
    run(10);
    lift.pause();
    expect([lift.paused, lift.y, lift.previous.y]).toEqual([true, 86, 87]);
    expect(run(20).map(({ y }) => y)).toEqual(Array(20).fill(86));
    lift.resume();
    expect(run(3).map(({ y }) => y)).toEqual([85, 84, 83]);
  });

  test('it goes straight to a stop, turns round on the way, and stays until it is resumed', () => {
    const { lift, run } = on('12,6 4x0.5 move=0,-2>2,-2 paused phase=0.125');
    const after = (ticks: number) => (run(ticks), [lift.x, lift.y]);
    expect(after(5)).toEqual([192, 80]);
    lift.goTo(2);
    expect(after(20)).toEqual([196, 64]);
    lift.goTo(0);
    expect([after(5), after(200)]).toEqual([
      [192, 65],
      [192, 96],
    ]);
    lift.goTo(1);
    after(10);
    lift.pause();
    lift.resume();
    expect(after(200)).toEqual([192, 64]);
    lift.resume();
    expect(after(7)).toEqual([199, 64]);
    expect(() => lift.goTo(3)).toThrow(/stop is 3/);
  });

  test('a loop is taken the shorter way, and a platform with no path stays', () => {
    const { lift, run } = beside('12,6 1x1 move=2,0>2,2>0,2 loop paused');
    lift.goTo(3);
    run(32);
    expect([lift.x, lift.y]).toEqual([192, 128]);
    const still = beside('12,6 1x1');
    still.lift.goTo(0);
    still.run(2);
    expect(JSON.stringify(still.world.snapshot())).not.toContain('null');
  });

  test('one that starts when stood on waits, makes one round trip, and waits again', () => {
    const { lift, run, hero } = beside('12,6 4x0.5 move=2,0 startWhenStoodOn');
    run(30);
    expect(lift.x).toBe(192);
    hero.teleport({ x: 224, y: 96 });
    run(11);
    expect([lift.x, hero.position.x]).toEqual([202, 234]);
    hero.teleport({ x: 40, y: 160 });
    const places = Array.from({ length: 100 }, () => (run(1), lift.x));
    expect([Math.max(...places), ...new Set(places.slice(54))]).toEqual([224, 192]);
  });
});

describe('crumbling', () => {
  test('it holds for its time, drops its rider, and comes back', () => {
    const { lift, step } = on('12,6 4x0.5 crumble=0.5 returnAfter=1');
    const states = Array.from({ length: 100 }, () => `${step().contacts.platform} ${lift.state}`);
    expect([0, 29, 30, 89, 90].map((i) => states[i])).toEqual([
      '1 crumbling',
      '1 crumbling',
      '0 gone',
      '0 gone',
      '0 whole',
    ]);
  });

  test('it does not come back into a character', () => {
    const { lift, run, signals } = on('12,9 4x1 crumble=0 returnAfter=0.5', { x: 224, y: 144 });
    expect(run(20).at(-1)).toMatchObject({ x: 224, y: 160 });
    const stay = Array.from({ length: 70 }, () => `${run(1)[0].y} ${lift.state}`);
    expect(new Set(stay)).toEqual(new Set(['160 gone']));
    run(60, right);
    expect(lift.state).toBe('whole');
    expect(types(signals)).not.toContain('stuck');
  });
});

describe('curves', () => {
  const places = (platform: string, ticks: number[]) => {
    const { lift, world } = beside(platform);
    const all = Array.from({ length: 240 }, () => (world.step(), [lift.x - 192, lift.y - 96]));
    return ticks.map((tick) => all[tick - 1]);
  };

  test('an eased path takes as long as a plain one, and is slow at its ends', () => {
    expect(places('12,6 1x1 move=4,0 ease', [2, 16, 32, 62, 64]).map(([x]) => x)).toEqual([0, 10, 32, 64, 64]);
  });

  test('a circle and a pendulum follow the true sine', () => {
    const ticks = Array.from({ length: 240 }, (_, i) => i + 1);
    const off = (found: number[][], angle: (tick: number) => number) =>
      Math.max(
        ...found
          .flatMap(([x, y], i) => [x + 48 * Math.sin(angle(i + 1)), y + 48 - 48 * Math.cos(angle(i + 1))])
          .map(Math.abs),
      );
    const round = (tick: number) => (tick / 120) * Math.PI;
    expect(off(places('12,6 1x1 pivot=0,-3 orbit=4', ticks), round)).toBeLessThan(0.500001);
    const swung = places('12,6 1x1 pivot=0,-3 orbit=4 swing=60', ticks);
    expect(off(swung, (tick) => (Math.sin(round(tick)) * Math.PI) / 3)).toBeLessThan(0.500001);
  });

  test.each(['pivot=0,-2 orbit=1.3', 'pivot=0,-4 orbit=-2 swing=70 oneWay', 'move=3,-3 ease outline=0,0>4,0>2,1'])(
    'a rider is carried with no gap: %s',
    (options) => {
      const { lift, step, signals } = on(`12,6 4x1 ${options}`);
      for (let tick = 0; tick < 200; tick++) {
        const { x, y, state } = step();
        expect([x - lift.x, y, state]).toEqual([32, lift.y, 'idle']);
      }
      expect(signals).toEqual([]);
    },
  );
});

describe('shapes', () => {
  test('a character walks over a moving hill without leaving it', () => {
    const { run } = on('12,6 8x2 outline=0,2>4,0>8,2 move=-3,-1 speed=30', { x: 200, y: 120 });
    run(10);
    const frames = run(36, right);
    expect(frames.filter(({ grounded }) => !grounded)).toEqual([]);
    expect(Math.min(...frames.map(({ y }) => y))).toBeLessThan(96);
  });

  test('a fast, thin shape pushes a character and does not pass it, and a round block crushes', () => {
    const pushed = on('5,8 2x32px outline=0,0>2,0px>2,32px>0,32px move=20,0 speed=3000', { x: 150, y: 160 });
    expect(pushed.run(7).at(-1).x).toBeGreaterThan(380);
    const crushed = on('10,2 8x4 outline=ellipse move=0,4', { x: 224, y: 160 });
    crushed.run(64);
    expect(crushed.heard('died')).toMatchObject([{ cause: 'crushed' }]);
  });
});

describe('turning', () => {
  test.each(['', 'oneWay'])('a rider stays on the same part of a tilting bar, always grounded %s', (kind) => {
    const { run, lift, signals } = on(`10,6 8x0.5 spin=3 tilt=30 ${kind}`, { x: 264, y: 96 });
    const frames = run(180 * 5);
    expect(frames.filter(({ state }) => state !== 'idle')).toEqual([]);
    expect(signals).toEqual([]);
    expect(frames[44].y).toBeGreaterThan(110);
    expect(frames[134].y).toBeLessThan(80);
    expect(Math.abs(frames.at(-1).x - 264)).toBeLessThan(4);
    expect([lift.angle, frames.at(-1).y]).toEqual([0, 96]);
  });

  test.each(['', 'oneWay'])('a rider slides off a bar that turns past the steepest slope %s', (kind) => {
    const { until, lift, heard } = on(`11,3 6x0.5 spin=12 ${kind}`, { x: 240, y: 48 });
    until(({ grounded }) => !grounded);
    expect(lift.angle).toBeCloseTo(45.5, 0);
    expect(until(({ grounded }) => grounded).at(-1).y).toBe(160);
    expect(heard('died')).toEqual([]);
  });

  test('a wheel carries its rider over the top at the speed of its rim, and drops it', () => {
    const { run, until } = on('12,4 4x4 outline=ellipse spin=8', { x: 224, y: 64 });
    expect(run(20).at(-1).x - 224).toBeCloseTo((2 * Math.PI * 32) / 24, 0);
    expect(until(({ y }) => y === 160).at(-1).x).toBeGreaterThan(256);
  });

  test('a turning bar sweeps a character along the floor', () => {
    const { run, heard } = on('11,6.5 6x0.5 spin=-4 angle=160', { x: 224, y: 160 });
    expect(run(90).at(-1).x).toBeGreaterThan(240);
    expect(heard('died')).toEqual([]);
  });

  test.each([
    ['up', '10,6 8x0.5 spin=-3', { x: 264, y: 104 }, ({ x, y }) => [x, 200 - y]],
    ['left', '216,36px 8x128px spin=3', { x: 224, y: 140 }, ({ x, y }) => [y + 124, 320 - x]],
    ['right', '224,36px 8x128px spin=-3', { x: 224, y: 140 }, ({ x, y }) => [y + 124, x - 128]],
  ])('with gravity %s, a tilting bar carries its rider in the same way', (gravityDirection, bar, position, upright) => {
    const usual = on('10,6 8x0.5 spin=3 tilt=30', { x: 264, y: 96 }).run(200);
    const turned = rig('compiled', field(`platform ${bar} tilt=30`), { position, gravityDirection }).run(200);
    expect(turned.map(upright)).toEqual(usual.map(({ x, y }) => [x, y]));
  });

  test('stacked bodies ride a tilting bar with no gap', () => {
    const { world, hero } = on('10,6 8x0.5 spin=3 tilt=25', { x: 200, y: 64 });
    const box = (y: number) =>
      createCharacter({ world, position: { x: 200, y }, pushable: true, tuning: { width: 16, height: 16 } });
    const stack = [box(96), box(80), hero];
    for (let tick = 0; tick < 200; tick++) {
      world.step();
      for (const body of tick % 2 ? stack : stack.toReversed()) body.step();
      if (tick === 0) continue;
      expect(stack.map(({ grounded, position }) => [grounded, position.y - hero.position.y])).toEqual(
        [32, 16, 0].map((below) => [true, below]),
      );
    }
  });

  test('platformOutline gives the corners to draw', () => {
    const { lift } = beside('12,6 4x1 angle=90');
    expect(platformOutline(lift).map(({ x, y }) => `${x},${y}`)).toEqual(['232,72', '232,136', '216,136', '216,72']);
  });
});

test('all of it is in snapshots and replays, and a level without it keeps version 1', () => {
  const more = 'platform 12,8 4x0.5 crumble=1.2 move=3,0 startWhenStoodOn\nplatform 20,6 move=0,2';
  const { world, hero, level, run } = on('12,6 4x0.5 spin=2', undefined, more);
  expect(world.snapshot().version).toBe(1);
  const recorder = record(hero);
  run(30);
  world.platforms[2].pause();
  run(30);
  world.platforms[2].goTo(1);
  hero.teleport({ x: 200, y: 128 });
  run(5);
  const other = createWorld(level);
  const twin = createCharacter({ world: other, position: level.spawn, tuning: hero.tuning });
  other.restore(JSON.parse(JSON.stringify(world.snapshot())));
  twin.restore(hero.snapshot());
  expect([other.snapshot().version, other.platforms[1].state]).toEqual([2, 'crumbling']);
  for (let tick = 0; tick < 150; tick++) {
    run(1, jump);
    other.step();
    twin.step(jump);
    expect(stateHash(twin)).toBe(stateHash(hero));
  }
  world.platforms[2].resume();
  run(5);
  const played = playReplay(JSON.parse(JSON.stringify(recorder.stop())));
  expect(stateHash(played.character)).toBe(stateHash(hero));
});

test('bad options are refused by name', () => {
  const level = levelOf(field());
  const add =
    (options, make = createWorld) =>
    () =>
      make(level).addPlatform({ x: 0, y: 0, width: 8, height: 8, ...options });
  expect(add({ orbit: 2 })).toThrow(/platform\.pivot .* together with orbit/);
  expect(add({ spin: 0 })).toThrow(/platform\.spin is 0/);
  expect(add({ outline: [{ x: 0, y: 0 }] })).toThrow(/platform\.outline .* 3 to 256 corners/);
  expect(add({ spin: 1, width: 5000 })).toThrow(/platform\.width is 5000/);
  expect(add({ spin: 1 }, createCoreWorld)).toThrow(/platform\.spin .* surefoot\/controller/);
  expect(() => levelOf(field('platform 1,1 tilt=20'))).toThrow(/tilt needs spin/);
});
