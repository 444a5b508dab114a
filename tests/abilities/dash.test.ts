import { dash } from '@surefoot/controller/abilities';
import { describe, expect, test } from 'vitest';
import { runtimes, stage, times } from './stage.js';

const hall = [...times(20, '.'.repeat(20)), '.........P..........', '#'.repeat(20)];
const air = { x: 160, y: 96 };
const ways = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);

describe.each(runtimes)('dash on the %s runtime', (runtime) => {
  test.each(ways)('goes 45 px in a straight line towards (%i, %i)', (x, y) => {
    const { hero, play, sent } = stage(hall, [dash], runtime, { at: air });
    play({ moveX: x, moveY: y, dash: true });
    play({ moveX: -x }, 7);
    expect(hero.state).toBe('dash');
    play();
    expect(hero.state).toBe(y < 0 ? 'jump' : 'fall');
    expect(hero.position.x - air.x).toBeCloseTo((45 * x) / Math.hypot(x, y));
    expect(hero.position.y - air.y).toBeCloseTo((45 * y) / Math.hypot(x, y));
    expect(sent('dashed')).toEqual([{ type: 'dashed', direction: { x, y } }]);
  });

  test.each([60, 120])('with no direction goes the way it faces, and ends slower, at %i ticks a second', (tickRate) => {
    const { hero, play } = stage(hall, [dash], runtime, { tickRate });
    play({ dash: true }, 0.15 * tickRate);
    expect([hero.position.x, hero.velocity.x, hero.state]).toEqual([152 + 45, 150, 'run']);
  });

  test('there is one in the air, and the ground gives it back', () => {
    const { hero, play, until, sent } = stage(hall, [dash], runtime, { at: air });
    for (let tick = 0; tick < 40; tick++) play({ dash: tick % 2 === 0 });
    expect(sent('dashed')).toHaveLength(1);
    until({}, () => hero.grounded);
    play({ dash: true });
    expect(sent('dashed')).toHaveLength(2);
  });

  test('a spring ends it and gives it back', () => {
    const { hero, world, play, until, sent } = stage(hall, [dash], runtime, { at: air });
    world.addPlatform({ x: 144, y: 116, width: 32, height: 8, surface: { launch: 400 } });
    until({ moveY: 1, dash: true }, () => sent('bounced').length > 0);
    expect([hero.state, hero.velocity.y]).toEqual(['jump', -400]);
    play({}, 10);
    play({ dash: true });
    expect(hero.state).toBe('dash');
  });

  test('a press during the cooldown waits for its end', () => {
    const { hero, play } = stage(hall, [dash], runtime);
    play({ dash: true }, 9);
    play({}, 5);
    play({ dash: true }, 4);
    expect(hero.state).not.toBe('dash');
    play();
    expect(hero.state).toBe('dash');
  });

  test('a jump from the ground cuts it short and keeps its speed', () => {
    const { hero, play, jumps } = stage(hall, [dash], runtime);
    play({ dash: true }, 3);
    play({ moveX: 1, jump: true });
    expect([hero.state, jumps()]).toEqual(['jump', ['ground']]);
    expect(hero.velocity.x).toBeGreaterThan(270);
  });

  test('dashing up leaves no coyote jump', () => {
    const { play, jumps } = stage(hall, [dash], runtime);
    play({ moveY: -1, dash: true });
    play({ jump: true }, 12);
    expect(jumps()).toEqual([]);
  });

  test.each([
    [5, 96],
    [6, 102],
  ])('clipping a ledge by %i px leaves the feet at %i', (clip, feet) => {
    const { hero, world, play, until } = stage(hall, [dash], runtime, { at: { x: 160, y: 96 + clip } });
    world.addPlatform({ x: 180, y: 96, width: 64, height: 64 });
    play({ dash: true });
    until({}, () => hero.state !== 'dash');
    expect([hero.position.y, hero.grounded]).toEqual([feet, clip === 5]);
  });

  test.each([
    ['a knockback', (hero) => hero.knockback({ x: -100, y: -100 }), { x: -100, y: -100 }],
    ['a teleport', (hero) => hero.teleport(air), { x: 0, y: 0 }],
  ])('%s ends it', (_, interrupt, velocity) => {
    const { hero, play } = stage(hall, [dash], runtime);
    play({ dash: true }, 2);
    interrupt(hero);
    expect(hero.state).not.toBe('dash');
    expect(hero.velocity).toEqual(velocity);
  });
});
