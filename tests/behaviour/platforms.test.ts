import { describe, expect, test } from 'vitest';
import { field, jump, left, rig, right, runtimes } from './rig.js';

describe.each(runtimes)('platforms, %s', (runtime) => {
  /** The character stands at (224, 96), in the middle of a platform. */
  const riding = (options: string, tuning = {}, more = '') =>
    rig(runtime, field(`platform 12,6 4x0.5 ${options}\n${more}`), { tuning, position: { x: 224, y: 96 } });

  test('a path goes there and back, and never past its ends', () => {
    const { world } = rig(runtime, field());
    const lift = world.addPlatform({ x: 64, y: 96, width: 48, height: 8, path: [{ x: 64, y: 32 }], speed: 60 });
    const fast = world.addPlatform({ x: 0, y: 0, width: 8, height: 8, path: [{ x: -30, y: 40 }], speed: 1234 });
    const places = Array.from({ length: 256 }, () => (world.step(), [lift.y, fast.x, fast.y]));
    expect([0, 63, 64, 127, 191].map((tick) => places[tick][0])).toEqual([95, 32, 33, 96, 32]);
    expect(places.filter(([, x, y]) => x > 0 || x < -30 || y < 0 || y > 40)).toEqual([]);
  });

  test('a path can wait at its ends, loop, and start part of the way round', () => {
    const { world } = rig(runtime, field());
    const box = { x: 0, y: 0, width: 8, height: 8, speed: 60 };
    const path = [{ x: 30, y: 0 }];
    const boxes = [
      { path, wait: 0.5 },
      { path: [...path, { x: 30, y: 40 }], loop: true },
      { path, phase: 0.5 },
    ];
    const platforms = boxes.map((options) => world.addPlatform({ ...box, ...options }));
    const places = Array.from({ length: 120 }, () => (world.step(), platforms.map(({ x, y }) => `${x},${y}`)));
    expect([44, 69, 94, 119].map((tick) => places[tick])).toEqual([
      ['30,0', '30,15', '15,0'],
      ['20,0', '30,40', '20,0'],
      ['0,0', '15,20', '5,0'],
      ['0,0', '0,0', '30,0'],
    ]);
  });

  test.each(['move=0,3', 'move=0,-3 oneWay', 'move=3,0', 'move=-2,3 oneWay', 'move=2,-3>-2,-3 loop'])(
    'a rider is carried with no gap: %s',
    (path) => {
      for (const speed of [13.7, 900]) {
        const { world, step, signals } = riding(`${path} speed=${speed}`);
        for (let tick = 0; tick < 150; tick++) {
          const { x, y, state } = step();
          expect([x - world.platforms[0].x, y, state]).toEqual([32, world.platforms[0].y, 'idle']);
        }
        expect(signals).toEqual([]);
      }
    },
  );

  test('a rider walks as on the ground', () => {
    const { run, world } = riding('move=-9,3 speed=77');
    const onGround = rig(runtime, field()).run(10, right).at(-1).x - 40;
    expect(run(10, right).at(-1).x - world.platforms[0].x - 32).toBe(onGround);
  });

  test('jumping ends the ride, and landing begins one', () => {
    const { step, until, signals } = riding('move=9,0 speed=30');
    expect(step(jump).contacts.platform).toBe(0);
    expect(until(({ grounded }) => grounded, jump).at(-1).contacts.platform).toBe(1);
    expect(signals.map(({ type }) => type)).toEqual(['jumped', 'alighted', 'landed', 'boarded']);
  });

  test('a wall wipes the rider off', () => {
    const { run } = riding('move=9,0 speed=120', {}, 'block 16,4 1x2');
    const frames = run(70);
    expect(Math.max(...frames.map(({ x }) => x))).toBe(251);
    expect(frames.at(-1)).toMatchObject({ x: 251, y: 160, state: 'idle' });
  });

  test.each([
    ['all', '3,-4', 30, -440],
    ['all', '3,4', 30, -360],
    ['upward', '3,-4', 30, -440],
    ['upward', '-3,4', -30, -400],
    ['none', '3,-4', 0, -400],
  ])('inheriting %s from a platform going %s, a jump leaves at (%d, %d)', (inheritVelocity, move, vx, vy) => {
    const { run, step } = riding(`move=${move} speed=50`, { inheritVelocity });
    run(5);
    expect(step(jump)).toMatchObject({ vx: expect.closeTo(vx), vy: expect.closeTo(vy) });
  });

  const floating = { tuning: { gravity: 0 }, position: { x: 200, y: 87 } };
  // The body spans x = 195 to 205 and y = 73 to 87.
  const pushes = [
    ['right', '160,64px 32x32px move=20,0px', { x: 217, y: 87 }, '210,0px 16x160px'],
    ['left', '208,64px 32x32px move=-20,0px', { x: 183, y: 87 }, '174,0px 16x160px'],
    ['down', '184,38px 32x32px move=0,20px', { x: 200, y: 104 }, '100,92px 200x16px'],
    ['up', '184,90px 32x32px move=0,-20px', { x: 200, y: 70 }, '100,52px 200x16px'],
  ] as const;

  test.each(pushes)('a solid platform pushes %s, at any speed', (_, block, end) => {
    for (const speed of [60, 1200]) {
      const { run } = rig(runtime, field(`platform ${block} speed=${speed} wait=9`), floating);
      expect(run(25).at(-1)).toMatchObject(end);
    }
  });

  test.each(pushes)('pushed %s into a wall, it is crushed once', (_, block, _end, wall) => {
    const { run, heard } = rig(runtime, field(`platform ${block} speed=60\nblock ${wall}`), floating);
    run(100);
    expect(heard('died')).toMatchObject([{ cause: 'crushed' }]);
  });

  test.each([
    [4, { state: 'idle', x: 36 }],
    [5, { state: 'dead', x: 40 }],
  ])('under a block that overlaps it by %d px, with a slipDistance of 4', (overlap, end) => {
    const { run } = rig(runtime, field(`platform ${45 - overlap},100px 2x2 move=0,28px`));
    expect(run(40).at(-1)).toMatchObject(end);
  });

  test('a one-way platform picks up from below, and never pushes or crushes', () => {
    const lifted = rig(runtime, field('platform 1,11 3x0.5 move=0,-5 speed=300 wait=9 oneWay'));
    expect(lifted.run(30).at(-1)).toMatchObject({ y: 96, contacts: { platform: 1 } });
    const passed = rig(runtime, field('platform 1,7 3x0.5 move=0,4 wait=9 oneWay\nplatform 5,9 1x1 move=-5,0 oneWay'));
    expect(passed.run(90).filter(({ x, y }) => x !== 40 || y !== 160)).toEqual([]);
    const roofed = riding('move=0,-5 oneWay wait=9', {}, 'block 12,3 4x1');
    expect(roofed.run(150).at(-1)).toMatchObject({ y: 160, state: 'idle' });
  });

  test('a platform that the host drives carries, lends its speed, and pushes', () => {
    const { world, step, hero } = riding('');
    const [platform] = world.platforms;
    for (let tick = 1; tick <= 40; tick++) {
      platform.moveTo({ x: 192 + tick * 0.75, y: 96 + 20 * Math.sin(tick / 5) });
      expect(step()).toMatchObject({ x: platform.x + 32, y: platform.y, state: 'idle' });
    }
    platform.moveTo({ x: 192 + 41 * 0.75, y: 96 + 20 * Math.sin(8) });
    expect(step(jump)).toMatchObject({ vx: 45, vy: -400 });
    hero.teleport({ x: 300, y: 160 });
    platform.teleport({ x: 200, y: 150 });
    platform.moveTo({ x: 400, y: 150 });
    expect(step(left).x).toBe(469);
  });

  test('a platform that is not moved again stays, and so does its rider', () => {
    const { world, run, step } = riding('');
    world.platforms[0].moveTo({ x: 197, y: 96 });
    expect(run(3).map(({ x }) => x)).toEqual([229, 229, 229]);
    expect(step(jump).vx).toBe(0);
  });
});
