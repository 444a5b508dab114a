import { ladder } from '@surefoot/controller/abilities';
import { describe, expect, test } from 'vitest';
import { runtimes, stage } from './stage.js';

const tower = ['.....', '.....', '##H##', '..H..', '..H..', '.PH..', '#####'];
const [up, down] = [{ moveY: -1 }, { moveY: 1 }];

describe.each(runtimes)('ladder on the %s runtime', (runtime) => {
  const halfway = () => {
    const scene = stage(tower, [ladder], runtime, { at: { x: 40, y: 96 } });
    scene.play(up, 12);
    return scene;
  };

  test.each([30, 50])('from x = %i, centres, climbs, and stands on the top with no hop', (x) => {
    const { hero, play } = stage(tower, [ladder], runtime, { at: { x, y: 96 } });
    const states = new Set();
    for (let tick = 0; tick < 70; tick++) {
      play(up);
      states.add(hero.state);
      expect(hero.position.y).toBeGreaterThanOrEqual(32);
    }
    expect([hero.position, [...states]]).toEqual([{ x: 40, y: 32 }, ['climb', 'idle']]);
  });

  test.each([32, 48])('from the top at x = %i, down goes through the strip to the floor', (x) => {
    const { hero, play } = stage(tower, [ladder], runtime, { at: { x, y: 32 } });
    play(down, 20);
    expect(hero.state).toBe('climb');
    play(down, 50);
    expect([hero.position, hero.state]).toEqual([{ x: 40, y: 96 }, 'idle']);
  });

  test('is walked past, and out of reach from beside it', () => {
    const { hero, play } = stage(tower, [ladder], runtime);
    play(up, 5);
    expect(hero.state).toBe('idle');
    play({ moveX: 1 }, 60);
    expect(hero.position).toEqual({ x: 75, y: 96 });
  });

  test('holds still with no input, and is left sideways', () => {
    const { hero, play, until } = halfway();
    const { position } = hero;
    play({}, 30);
    expect([hero.position, hero.state]).toEqual([position, 'climb']);
    until({ moveX: 1 }, () => hero.state !== 'climb');
    expect(hero.state).toBe('fall');
  });

  test('a jump leaves it for 15 ticks, even with up held', () => {
    const { hero, play, jumps } = halfway();
    play({ ...up, jump: true }, 15);
    expect([jumps(), hero.state]).toEqual([['ladder'], 'jump']);
    play({ ...up, jump: true });
    expect(hero.state).toBe('climb');
  });

  test('down with jump lets go', () => {
    const { hero, play, jumps } = halfway();
    play({ ...down, jump: true }, 3);
    expect([jumps(), hero.state]).toEqual([[], 'fall']);
  });

  test('passes a plank on the way, and stops on the one where it ends', () => {
    const { hero, world, play } = stage(['.P.', '.H.', '.H.', '.H.', '===', '...', '###'], [ladder], runtime);
    world.addPlatform({ x: 0, y: 40, width: 48, height: 6, oneWay: true });
    play(down, 120);
    expect([hero.position.y, hero.state]).toEqual([64, 'idle']);
  });

  test('drops off the end of a hanging one', () => {
    const { hero, until } = stage(['.P.', '.H.', '...', '...', '###'], [ladder], runtime);
    until(down, () => hero.state === 'fall');
    expect(hero.body.y).toBe(32);
  });

  test('climbs a wide zone where it took hold, and rests at a top with no strip', () => {
    const { hero, world, play } = stage(['.....', '.....', '.....', '.P...', '#####'], [ladder], runtime);
    world.addZone({ x: 8, y: 20, width: 64, height: 44, tag: 'ladder' });
    play(up, 90);
    expect([hero.body.x, hero.body.y + 14, hero.state]).toEqual([19, 20, 'climb']);
  });

  test('an upward impulse throws it off', () => {
    const { hero } = halfway();
    hero.impulse({ x: 0, y: -200 });
    expect(hero.state).toBe('jump');
  });
});
