import { createCharacter, createWorld, playReplay, presets, record } from '@surefoot/controller';
import { crouch, wallJump } from '@surefoot/controller/abilities';
import { describe, expect, test } from 'vitest';
import { levelOf, rig, runtimes } from './rig.js';

const BOX = ['########', ...Array(5).fill('#......#'), '#..P...#', '########'].join('\n');
const snappy = { tuning: presets.snappy };

describe.each(runtimes)('gravity, %s', (runtime) => {
  test.each([
    ['up', { x: 56, y: 16 }, { moveX: 1 }, { x: 1, y: 0 }, [10, 14]],
    ['left', { x: 16, y: 105 }, { moveY: -1 }, { x: 0, y: -1 }, [14, 10]],
    ['right', { x: 112, y: 105 }, { moveY: -1 }, { x: 0, y: -1 }, [14, 10]],
  ] as const)('pulled %s, it lands there, and runs along the screen’s axes', (direction, feet, input, way, size) => {
    const { hero, run, heard } = rig(runtime, BOX, snappy);
    const recorder = record(hero);
    hero.setGravityDirection(direction);
    expect([hero.gravityDirection, hero.state]).toEqual([direction, 'fall']);
    run(60);
    expect([hero.position, hero.state, heard('landed')[0].position]).toEqual([feet, 'idle', feet]);
    expect([hero.body.width, hero.body.height]).toEqual(size);
    run(10, input);
    expect(hero.velocity).toEqual({ x: 120 * way.x + 0, y: 120 * way.y + 0 });
    expect(hero.snapshot().version).toBe(2);
    expect(playReplay(recorder.stop()).firstDifference).toBeNull();
  });

  test('abilities answer the turned input on the very tick of a turn', () => {
    const { hero, world, run, until } = rig(runtime, BOX, { tuning: { width: 12, height: 12 }, abilities: [wallJump] });
    hero.teleport({ x: 22, y: 30 });
    hero.setGravityDirection('left');
    run(5);
    world.addZone({ x: 0, y: 0, width: 128, height: 128, gravityDirection: 'down' });
    until(() => hero.gravityDirection === 'down', { moveX: -1 });
    expect(hero.state).toBe('wallSlide');
  });

  test('it flips in a corridor as high as the body', () => {
    const { hero } = rig(runtime, '####\n.P..\n####', { tuning: { height: 16 } });
    hero.setGravityDirection('up');
    expect([hero.position.y, hero.body.y, hero.grounded]).toEqual([16, 16, true]);
  });

  test('a turn waits until the turned body has room', () => {
    const { hero, until } = rig(runtime, '.....\n.....\n#P#..\n#.#..\n#####', { tuning: { width: 10, height: 20 } });
    hero.teleport({ x: 24, y: 64 });
    hero.setGravityDirection('right');
    expect(hero.gravityDirection).toBe('down');
    hero.impulse({ x: 0, y: -400 });
    until(() => hero.gravityDirection === 'right');
    expect(hero.body.y + hero.body.height).toBeLessThanOrEqual(32);
  });

  test('a zone turns it while it is inside, and its border flips nothing', () => {
    const { hero, world, step } = rig(runtime, '########\n...P....\n########', {
      tuning: { ...presets.snappy, height: 16 },
    });
    world.addZone({ x: 0, y: 0, width: 56, height: 48, gravityDirection: 'down' });
    world.addZone({ x: 56, y: 0, width: 30, height: 48, gravityDirection: 'up' });
    const seen = (ticks, input) =>
      new Set(Array.from({ length: ticks }, (_, i) => (step(input(i)), hero.gravityDirection)));
    expect(seen(60, (i) => ({ moveX: i < 9 || hero.position.x >= 56 ? -0.2 : 0.2 }))).toEqual(new Set(['up']));
    seen(40, () => ({ moveX: 1 }));
    expect([hero.gravityDirection, hero.position.y]).toEqual(['down', 32]);
  });

  test('a zone is entered once, and not left while the body is in it', () => {
    const { world, run, signals } = rig(runtime, BOX, { gravityDirection: 'up' });
    world.addZone({ x: 0, y: 0, width: 128, height: 64 });
    run(60);
    expect(signals.map(({ type }) => type)).toEqual(['entered', 'landed']);
  });

  test('a crouching body waits until it has room to turn at its full height', () => {
    const text = '.....\n.....\n#P#..\n#.#..\n#####';
    const { hero, run } = rig(runtime, text, {
      tuning: { width: 10, height: 20, crouchHeight: 8 },
      abilities: [crouch],
    });
    hero.teleport({ x: 24, y: 64 });
    run(2, { moveY: 1 });
    hero.setGravityDirection('right');
    run(5, { moveY: 1 });
    expect([hero.state, hero.gravityDirection]).toEqual(['crouch', 'down']);
    hero.teleport({ x: 60, y: 30 });
    expect(hero.gravityDirection).toBe('right');
  });

  test('it falls out of the top, and comes back with its own gravity', () => {
    const world = createWorld(levelOf('....\n.P..\n####'));
    const hero = createCharacter({ world, position: { x: 24, y: 10 }, gravityDirection: 'up', runtime });
    for (let tick = 0; tick < 60; tick++) {
      world.step();
      hero.step();
    }
    expect(hero.state).toBe('dead');
    hero.respawn({ x: 24, y: 10 });
    expect([hero.gravityDirection, hero.position]).toEqual(['up', { x: 24, y: 10 }]);
    expect(() => hero.setGravityDirection('north' as never)).toThrow('one of down, up, left, right');
  });
});
