import { createCharacter, createCharacterMachine, createWorld, presets, tileShape } from '@surefoot/controller';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { type AnyActorRef, createActor, createMachine, sendTo } from 'xstate';
import { field, jump, left, levelOf, rig, right, runtimes } from './rig.js';

describe.each(runtimes)('what a host does to a character, %s', (runtime) => {
  test('a teleport stops it unless asked not to, and leaves nothing to draw between', () => {
    const { hero, run, signals } = rig(runtime, field());
    run(10, right);
    hero.teleport({ x: 300.25, y: 100 }, { keepSpeed: true });
    expect([hero.state, hero.velocity, hero.previous]).toEqual(['fall', { x: 200, y: 0 }, { x: 300.25, y: 100 }]);
    hero.teleport({ x: 500, y: 165 });
    expect([hero.state, hero.position, signals]).toEqual(['idle', { x: 500, y: 160 }, []]);
  });

  test('an impulse adds to its speed, and an upward one grants no coyote jump', () => {
    const { hero, run, step, heard } = rig(runtime, field());
    run(10, right);
    hero.impulse({ x: 50, y: -300 });
    expect([hero.state, hero.velocity]).toEqual(['jump', { x: 250, y: -300 }]);
    step(jump);
    expect(heard('jumped')).toEqual([]);
  });

  test('a knockback locks input and wards off hazards, each to the tick', () => {
    const { hero, run, until } = rig(runtime, field('hazard 0,0 60x10'));
    hero.knockback({ x: -30, y: -300 }, { lockTime: 0.1, invulnerableTime: 0.2 });
    const speeds = run(7, right).map(({ vx }) => vx);
    expect([speeds.slice(0, 6), speeds[6] > -30, hero.invulnerable]).toEqual([Array(6).fill(-30), true, true]);
    expect(until(({ state }) => state === 'dead')).toHaveLength(6);
  });

  test('a crouch keeps the feet in place, and standing up is refused under a roof', () => {
    const { hero, run } = rig(runtime, field('block 64,136px 48x16px'));
    expect([hero.resize({ height: 8 }), hero.position]).toEqual([true, { x: 40, y: 160 }]);
    run(15, right);
    const before = hero.snapshot();
    expect([hero.resize({ height: 9 }), hero.snapshot()]).toEqual([false, before]);
    run(15, right);
    expect([hero.resize({ height: 14 }), hero.body.height]).toEqual([true, 14]);
  });

  test('widening beside a wall steps away from it', () => {
    const { hero, run } = rig(runtime, field());
    run(30, left);
    expect([hero.resize({ width: 15 }), hero.body.x, hero.position.x]).toEqual([true, 0, 7.5]);
  });

  test('it enters another room with its speed, and a snapshot takes it back', () => {
    const { hero, run, world } = rig(runtime, field('platform 16,159px 144x1px\ntrigger 0,0 9x10'));
    run(10, right);
    const before = hero.snapshot();
    const room = createWorld(levelOf('.....\n..P.#\n#####'));
    hero.enter(room, { x: 8, y: 32 });
    expect([hero.world === room, hero.state, hero.velocity.x, hero.contacts.platform]).toEqual([true, 'run', 200, 0]);
    for (let tick = 0; tick < 30; tick++) hero.step(right);
    expect(hero.position).toEqual({ x: 59, y: 32 });
    hero.restore(before);
    expect([hero.world === world, hero.contacts.platform]).toEqual([true, 1]);
    expect(() => hero.enter(createWorld(room.level, { tickRate: 120 }), { x: 8, y: 32 })).toThrow('tickRate is 120');
  });

  test('a zone signals on the way in and out, even when it is crossed in one tick or removed', () => {
    const { hero, run, signals, world } = rig(runtime, field('trigger 5,9 name=door\ntrigger 20,9 name=far'));
    run(40, right);
    hero.impulse({ x: 15_000, y: 0 });
    run(1);
    hero.teleport({ x: 88, y: 160 });
    run(3);
    world.zones[0].remove();
    run(1);
    const told = signals.map(({ type, zone, name }) => `${type} ${name ?? zone}`);
    expect(told).toEqual(['entered door', 'exited door', 'entered far', 'exited far', 'entered door', 'exited 1']);
  });

  test('any number of characters share a world, and pass through each other', () => {
    const { world, hero, run } = rig(runtime, field());
    const other = createCharacter({ world, position: { x: 60, y: 160 }, runtime });
    const alone = rig(runtime, field()).run(20, right);
    expect(Array.from({ length: 20 }, () => (other.step(), run(1, right)[0]))).toEqual(alone);
    expect([other.position.x, hero.position.x > 60]).toEqual([60, true]);
  });

  test('listeners hear after the step, in order, may call back, and may stop', () => {
    const { hero, step, signals } = rig(runtime, field());
    const stop = hero.on('jumped', () => hero.kill(hero.state));
    step(jump);
    stop();
    hero.respawn({ x: 40, y: 160 });
    for (let tick = 0; tick < 20; tick++) step();
    expect(step(jump).state).toBe('jump');
    expect(signals.map(({ type, cause }) => cause ?? type)).toEqual([
      'jumped',
      'jump',
      'respawning',
      'respawned',
      'jumped',
    ]);
  });
});

describe.each(runtimes)('surfaces, %s', (runtime) => {
  const on = (surface: string, options?) => rig(runtime, `[legend]\n# = solid ${surface}\n${field()}`, options);

  test('friction scales speeding up and slowing down, on the ground only', () => {
    const { until, step } = on('friction=0.1');
    expect(until(({ vx }) => vx > 199.99, right)).toHaveLength(75);
    expect(step().vx).toBeCloseTo(200 - 220 / 60);
    expect(step(jump).vx).toBeCloseTo(200 - 220 / 60 - 2200 / 60);
  });

  test('a conveyor carries an idle character, and a jump keeps its speed', () => {
    const { run } = on('conveyor=30');
    expect(run(60).at(-1)).toMatchObject({ x: 70, vx: 0, state: 'idle' });
    expect(run(90, jump).at(-1).x).toBe(115);
  });

  test('a bouncy floor gives back its part of the landing speed, until the bouncing ends', () => {
    const { until, heard } = on('bounce=0.5', { position: { x: 40, y: 0 } });
    const fall = until(({ vy }) => vy < 0);
    expect(fall.at(-1).vy).toBeCloseTo(-(fall.at(-2).vy + 980 / 60) / 2);
    until(({ state }) => state === 'idle');
    // A third rebound would be slower than four ticks of gravity.
    expect(heard('landed')[0].speed / 2).toBeLessThanOrEqual((4 * 980) / 60);
    expect([heard('bounced').length, heard('landed').length]).toEqual([2, 1]);
  });

  test('a spring throws whatever walks on to it, and the jump button changes nothing', () => {
    const throws = [{}, jump].map((input) => {
      const { until, run, heard } = rig(runtime, field('block 64,159px 32x1px launch=500'));
      expect(until(({ vy }) => vy < 0, right).at(-1)).toMatchObject({ vy: -500, state: 'jump' });
      return [run(3, input), run(30), heard('jumped')];
    });
    expect(throws[1]).toEqual(throws[0]);
  });
});

test('a cage of platforms that move as one never crushes or loses what is in it', () => {
  const way = fc.integer({ min: -200, max: 200 });
  const inputs = fc.array(fc.record({ moveX: fc.constantFrom(-1, 0, 1), jump: fc.boolean() }), { minLength: 12 });
  const room = fc.constantFrom(0, 1, 3, 30);
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  const property = fc.property(
    way,
    way,
    fc.nat(900),
    room,
    room,
    order,
    inputs,
    (dx, dy, speed, w, h, sides, script) => {
      const world = createWorld({
        name: 'void',
        tileSize: 16,
        bounds: { x: -999, y: -999, width: 1998, height: 1998 },
        query() {},
      });
      const [width, height] = [10 + w, 14 + h];
      const boxes = [
        [-40, height, width + 80, 40],
        [-40, -40, width + 80, 40],
        [-40, 0, 40, height],
        [width, 0, 40, height],
      ].map(([x, y, across, down]) => ({ x, y, width: across, height: down, path: [{ x: x + dx, y: y + dy }], speed }));
      const floor = sides.map((side) => world.addPlatform(boxes[side]))[sides.indexOf(0)];
      const hero = createCharacter({ world, position: { x: 5, y: height }, runtime: 'compiled' });
      for (let tick = 0; tick < 120; tick++) {
        world.step();
        hero.step(script[Math.floor(tick / 10)]);
        const [x, y] = [hero.body.x - floor.x - 40, floor.y - hero.body.y - 14];
        if (hero.state === 'dead' || x < 0 || x > w || y < 0 || y > h)
          throw new Error(`${hero.state} at ${x},${y} on tick ${tick}`);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

describe.each(runtimes)('a world over the host’s own terrain, %s', (runtime) => {
  test('plays as the same level does, and sees changes at once', () => {
    const text = '..........\n.....==...\n.P./#\\..^.\n##########';
    const { level, run } = rig(runtime, text);
    const cells = [...level.cells];
    const world = createWorld({
      tileSize: 16,
      bounds: { x: 0, y: 0, width: 160, height: 64 },
      query: (_, found) =>
        cells.forEach((cell, i) => cell && found.shape(16 * (i % 10), 16 * Math.floor(i / 10), level.shapes[cell - 1])),
    });
    const hero = createCharacter({ world, position: level.spawn, tuning: presets.starter, runtime });
    for (const input of [...Array(20).fill(right), ...Array(60).fill(jump), ...Array(60).fill(left)]) {
      world.step();
      hero.step(input);
      expect(run(1, input)[0]).toMatchObject({ ...hero.position, state: hero.state });
    }
    cells[30] = 0;
    hero.step();
    expect([hero.state, hero.velocity.y]).toEqual(['fall', 980 / 60]);
    expect(() => world.setTile(0, 0, tileShape('solid'))).toThrow('Change your own terrain');
  });
});

describe('the character machine under a plain XState parent', () => {
  function family() {
    const level = levelOf(field());
    const world = createWorld(level);
    const heard: any[] = [];
    const parent = createActor(
      createMachine({
        invoke: { id: 'hero', src: createCharacterMachine() as any, input: { world, position: level.spawn } },
        on: {
          tick: { actions: sendTo('hero', ({ event }) => event) },
          died: { actions: sendTo('hero', { type: 'respawn', position: { x: 99, y: 160 } }) },
          '*': { actions: ({ event }) => heard.push(event) },
        },
      }),
    ).start();
    return { world, heard, parent, child: parent.getSnapshot().children.hero as AnyActorRef };
  }

  test('takes events from the parent, and signals to it', () => {
    const { parent, child, heard, world } = family();
    const before = child.getSnapshot();
    world.step();
    parent.send({ type: 'tick', input: jump });
    expect(child.getSnapshot().value).toEqual({ alive: { airborne: 'jump' } });
    expect([before.context.vy, before.context.grounded]).toEqual([0, true]);
    child.send({ type: 'kill' });
    expect(heard).toMatchObject([
      { type: 'jumped', from: 'hero' },
      { type: 'respawning', position: { x: 99, y: 160 } },
    ]);
  });

  test('answers a bad event with `failed`, and lives on with its parent', () => {
    const report = vi.spyOn(console, 'error').mockImplementation(() => {});
    const { parent, child, heard } = family();
    const before = child.getSnapshot();
    parent.send({ type: 'tick', input: { moveX: Number.NaN } });
    expect(heard).toMatchObject([
      { type: 'failed', error: { message: expect.stringContaining('input.moveX is NaN') } },
    ]);
    expect([child.getSnapshot() === before, parent.getSnapshot().status]).toEqual([true, 'active']);
    report.mockRestore();
  });
});
