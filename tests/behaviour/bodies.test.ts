import { createCharacter, createWorld, presets, queryBox, raycast, record, playReplay } from '@surefoot/controller';
import { crouch, push } from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { fork } from '@surefoot/controller/tools';
import { describe, expect, test, vi } from 'vitest';
import { createMachine, transition } from 'xstate';
import { field, levelOf, runtimes } from './rig.js';

const CRATE = { pushable: true, tuning: { width: 16, height: 16 } };
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

describe.each(
  runtimes.flatMap((runtime) => [
    [runtime, 'forwards'],
    [runtime, 'backwards'],
  ]),
)('bodies, %s, stepped %s', (runtime: any, order) => {
  function yard(text = field()) {
    const world = createWorld(levelOf(text));
    const all: any[] = [];
    const add = (x, y, options: any = { solid: true }): any => {
      all.push(createCharacter({ world, position: { x, y }, runtime, ...options }));
      return all.at(-1);
    };
    /** `inputs` are by the order of adding. No two bodies may overlap after any tick. */
    function run(ticks, inputs: any[] = [], each = (_tick: number) => {}) {
      for (let tick = 0; tick < ticks; tick++) {
        world.step();
        for (const body of order === 'forwards' ? all : [...all].reverse()) body.step(inputs[all.indexOf(body)]);
        for (const a of all)
          for (const b of all)
            if (a !== b && overlap(a.body, b.body) && a.state !== 'dead' && b.state !== 'dead')
              throw new Error(`Overlap on tick ${tick}`);
        each(tick);
      }
    }
    return { world, add, run, all };
  }

  test('one that has crouched under a stack lifts it to stand up, unless a roof is in the way', () => {
    const { add, run, world } = yard();
    const hero = add(100, 160, { abilities: [crouch] });
    const crates = [add(100, 146, CRATE), add(100, 130, CRATE)];
    const seen = () => [hero.state, hero.body.height, ...crates.map(({ position, state }) => `${position.y} ${state}`)];
    run(10, [{ moveY: 1 }]);
    expect(seen()).toEqual(['crouch', 8, '152 idle', '136 idle']);
    const roof = world.addPlatform({ x: 80, y: 101, width: 40, height: 16 });
    run(10, [], () => expect(seen()).toEqual(['crouch', 8, '152 idle', '136 idle']));
    roof.remove();
    run(10, [], () => expect(seen()).toEqual(['idle', 14, '146 idle', '130 idle']));
  });

  test.each([true, false])('a character (solid: %s) stops at a solid one, and stands on it', (solid) => {
    const { add, run, world } = yard();
    const [hero, other] = [add(40, 160, { solid }), add(100, 160)];
    run(60, [{ moveX: 1 }]);
    expect([hero.body.x + hero.body.width, other.position.x, hero.state]).toEqual([other.body.x, 100, 'idle']);
    hero.teleport({ x: 100, y: 100 });
    run(40);
    expect([hero.position.y, hero.contacts.standingOn === other]).toEqual([other.body.y, true]);
    run(60, [{}, { moveX: 1 }], () => expect([hero.body.x, hero.grounded]).toEqual([other.body.x, true]));
    expect(raycast(world, { x: 0, y: 155 }, { x: 900, y: 155 }).character).toBe(other);
    expect(raycast(world, { x: 0, y: 155 }, { x: 900, y: 155 }, { ignore: other })).toBeUndefined();
    expect(queryBox(world, other.body).characters).toEqual([other]);
  });

  test('a row of crates is pushed in one steady state, more slowly the heavier it is, until a wall stops it', () => {
    const speeds = [1, 3].map((count) => {
      const { add, run, world } = yard();
      const hero = add(40, 160, { abilities: [push] });
      const crates = Array.from({ length: count }, (_, i) => add(60 + 16 * i, 160, CRATE));
      world.addPlatform({ x: 200, y: 100, width: 16, height: 60 });
      run(20, [{ moveX: 1 }]);
      const speed = hero.velocity.x;
      run(300, [{ moveX: 1 }], () => {
        expect([hero.state, hero.contacts.pushing === crates[0]]).toEqual(['push', true]);
        expect(hero.body.x + hero.body.width).toBe(crates[0].body.x);
      });
      expect(crates.at(-1).body.x).toBe(184);
      const { x } = hero.position;
      run(10, [{ moveX: 1 }], () => expect([hero.position.x, hero.velocity.x]).toEqual([x, 0]));
      return speed;
    });
    expect(speeds).toEqual([presets.snappy.runSpeed / 2, presets.snappy.runSpeed / 4]);
  });

  test('a crate with another on it goes up a slope, down one, and off a ledge', () => {
    const { add, run } = yard(
      '................\n................\n................\n......./#\\......\n.P..../###\\.....\n#############...\n................\n################',
    );
    const [hero, crate, top] = [add(24, 80), add(44, 80, CRATE), add(44, 64, CRATE)];
    run(15, [{ moveX: 1 }]);
    const input = { moveX: 1 };
    run(400, [input], () => {
      if (!crate.grounded) input.moveX = 0;
      if (crate.body.x < 205)
        expect([hero.state, hero.body.x + hero.body.width, crate.grounded]).toEqual(['run', crate.body.x, true]);
      if (crate.body.x < 205) expect([top.body.x, top.position.y]).toEqual([crate.body.x, crate.body.y]);
    });
    expect([crate.position.y, top.position.y]).toEqual([112, 96]);
  });

  test.each([
    [0, -90],
    [0, 50],
    [150, 0],
    [-70, -70],
  ])('a stack and its neighbour stay put on a lift that goes %d, %d', (x, y) => {
    const { add, run, world, all } = yard();
    const lift = world.addPlatform({
      x: 100,
      y: 100,
      width: 64,
      height: 8,
      path: [{ x: 100 + x, y: 100 + y }],
      speed: 83,
    });
    for (let i = 0; i < 3; i++) add(130, 100 - 16 * i, CRATE);
    add(117, 100);
    add(146, 100, CRATE);
    const places = () => all.map(({ body, grounded }) => [body.x - lift.x, body.y - lift.y, grounded]);
    const first = places();
    run(200, [], () => {
      expect(places()).toEqual(first);
      expect(all[2].position.y - all[2].previous.y).toBe(lift.y - lift.previous.y);
    });
  });

  test('a crate that is pushed from both sides stays', () => {
    const { add, run, all } = yard();
    add(87, 160);
    add(113, 160);
    add(100, 160, CRATE);
    run(90, [{ moveX: 1 }, { moveX: -1 }], () => expect(all[2].position.x).toBe(100));
    expect(all.map(({ state }) => state)).toEqual(['idle', 'idle', 'idle']);
  });

  test('a jump lifts a rider, and a ceiling over the rider stops it', () => {
    const { add, run, world } = yard();
    const [low, high] = [add(100, 160), add(100, 146)];
    world.addPlatform({ x: 60, y: 100, width: 80, height: 20 });
    let top = 160;
    run(50, [{ jump: true }], () => {
      top = Math.min(top, high.body.y);
      expect([high.position.y, high.grounded]).toEqual([low.body.y, true]);
    });
    expect([top, low.state, high.state]).toEqual([120, 'idle', 'idle']);
  });

  test('a platform pushes a row, and crushes only against a wall', () => {
    const { add, run, world, all } = yard();
    world.addPlatform({ x: 60, y: 100, width: 16, height: 60, path: [{ x: 160, y: 100 }] });
    add(90, 160);
    add(110, 160, CRATE);
    add(130, 160);
    run(100);
    expect(all.map(({ body, state }) => [body.x, state])).toEqual([
      [176, 'idle'],
      [186, 'idle'],
      [202, 'idle'],
    ]);
  });

  test('two that are made in one place part', () => {
    const { add, run } = yard();
    const [a, b] = [add(100, 160), add(100, 160)];
    run(30);
    expect([a.grounded, b.grounded]).toEqual([true, true]);
  });

  test('two with no room to part pass through each other until they are clear', () => {
    const { add, world } = yard(`${'#'.repeat(9)}\n${'#'.repeat(9)}\n###P#####\n${'#'.repeat(9)}\n${'#'.repeat(9)}`);
    const [a, b] = [add(56, 48), add(56, 48)];
    const step = (input?) => [world.step(), a.step(input), b.step()];
    step();
    expect([a.body, a.context.stuck, b.context.stuck]).toEqual([b.body, false, false]);
    for (const column of [4, 5]) world.setTile(column, 2, null);
    for (let tick = 0; tick < 30; tick++) step({ moveX: 1 });
    for (let tick = 0; tick < 40; tick++) step({ moveX: -1 });
    expect([b.position.x, a.body.x]).toEqual([56, b.body.x + b.body.width]);
  });

  test('a hazard that jumps over a body in one tick kills it, though the world’s step moves that body', () => {
    const { add, run, world } = yard();
    const hero = add(100, 160);
    world.addZone({ x: 40, y: 100, width: 2, height: 60, hazard: {}, path: [{ x: 400, y: 100 }], speed: 2400 });
    run(3);
    expect(hero.state).toBe('dead');
  });

  test('groups pass through each other, and a stopped or dead body is in nobody’s way', () => {
    const { add, world } = yard();
    const hero = add(40, 160, { solid: true, passesThrough: ['ghost'] });
    add(70, 160, { solid: true, group: 'ghost' });
    add(100, 160).kill();
    add(130, 160).stop();
    for (let tick = 0; tick < 90; tick++) {
      world.step();
      hero.step({ moveX: 1 });
    }
    expect(hero.position.x).toBeGreaterThan(160);
  });
});

test('a pure transition moves no other body', () => {
  const world = createWorld(levelOf(field()));
  const hero = createCharacter({ world, position: { x: 87, y: 160 } });
  const crate = createCharacter({ world, position: { x: 100, y: 160 }, ...CRATE });
  for (let tick = 0; tick < 20; tick++) {
    world.step();
    hero.step({ moveX: 1 });
  }
  const before = crate.snapshot();
  let snapshot: any = hero.actor.getSnapshot();
  for (let tick = 0; tick < 5; tick++)
    [snapshot] = transition(snapshot.machine, snapshot, { type: 'tick', input: { moveX: 1 } });
  expect(crate.snapshot()).toEqual(before);
});

describe('a solid character outside a game', () => {
  function alone() {
    const world = createWorld(levelOf(field()));
    world.addPlatform({ x: 20, y: 100, width: 64, height: 8, path: [{ x: 200, y: 60 }] });
    const hero = createCharacter({ world, position: { x: 40, y: 100 }, solid: true, weight: 3 });
    const run = (ticks) => Array.from({ length: ticks }, () => [world.step(), hero.step({ moveX: 0.2 })]);
    return { hero, run, addCrate: () => createCharacter({ world, position: { x: 300, y: 160 }, ...CRATE }) };
  }

  test('is solid in its replay and in its fork', () => {
    const { hero, run } = alone();
    const recorder = record(hero);
    run(30);
    const playback = playReplay(JSON.stringify(recorder.stop()));
    expect(playback.firstDifference).toBeNull();
    for (const copy of [playback.character, fork(hero)])
      expect(queryBox(copy.world, copy.body).characters).toEqual([copy]);
  });

  test('is recorded only for as long as it has no others to collide with', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { hero, run, addCrate } = alone();
    const recorder = record(hero);
    run(10);
    addCrate();
    run(10);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('ended early')]]);
    warn.mockRestore();
    expect(playReplay(recorder.stop()).message).toBe('All 10 ticks match the recording.');
    expect(() => record(hero)).toThrow('Make them entities of a game');
    const game = createGame({ level: levelOf(field()) });
    createCharacter({ world: game.world, position: { x: 300, y: 160 }, ...CRATE });
    expect(() => record(game)).toThrow('Make them entities of a game');
  });
});

describe.each(runtimes)('solid entities, %s', (runtime) => {
  const machine = createMachine({ initial: 'firm', states: { firm: { tags: ['solid'] } } });
  const level = levelOf(field('entity ram 100,146px 10x14px'));

  test.each([
    [10, 14],
    [30, 7],
    [3, 40],
  ])('a solid kind with a %d × %d character stands on the floor, and blocks where it is', (width, height) => {
    const step = (self) => self.character.step({ moveX: 0.25 });
    const entities = [{ type: 'ram', machine, character: { tuning: { width, height } }, step }];
    const game = createGame({ level, entities, runtime });
    const recorder = record(game);
    const [ram] = game.entities;
    let middle;
    for (let tick = 0; tick < 200; tick++) {
      game.step({ moveX: 1 });
      if (tick === 120) middle = JSON.stringify(game.snapshot());
      expect([ram.y + ram.height, overlap(ram, game.player.body)]).toEqual([160, false]);
    }
    expect(ram.x - game.player.body.x - game.player.body.width).toBeLessThan(2);
    expect(playReplay(recorder.stop(), { entities }).firstDifference).toBeNull();
    const fresh = createGame({ level, entities, runtime });
    fresh.restore(JSON.parse(middle));
    for (let tick = 121; tick < 200; tick++) fresh.step({ moveX: 1 });
    expect(fresh.snapshot()).toEqual(game.snapshot());
  });
});
