import { wallJump } from '@surefoot/controller/abilities';
import { describe, expect, test } from 'vitest';
import { runtimes, stage, times } from './stage.js';

const cliff = ['......P#.', ...times(20, '.......#.'), '#########'];
const right = { moveX: 1 };

describe.each(runtimes)('wallJump on the %s runtime', (runtime) => {
  const sliding = (tuning = {}) => {
    const scene = stage(cliff, [wallJump], runtime, { tuning });
    scene.play(right, 20);
    return scene;
  };

  test('slides while pushing against a wall, down to the floor', () => {
    const { hero, play, until } = sliding();
    const { y } = hero.position;
    play(right, 30);
    expect([hero.state, hero.position.y - y]).toEqual(['wallSlide', 30]);
    until(right, () => hero.grounded);
    expect(hero.state).toBe('idle');
  });

  test.each([{}, { moveX: -1 }, { moveX: 1, moveY: 1 }])('lets go with %o', (input) => {
    const { hero, play } = sliding();
    play(input);
    expect(hero.state).toBe('fall');
    expect(hero.velocity.y).toBeGreaterThan(60);
  });

  test('kicks away, and ignores steering for 12 ticks', () => {
    const { hero, play, jumps } = sliding();
    play({ ...right, jump: true }, 12);
    expect([jumps(), hero.state, hero.velocity.x, hero.facing]).toEqual([['wall'], 'jump', -150, -1]);
    play({ ...right, jump: true });
    expect(hero.velocity.x).toBeGreaterThan(-150);
  });

  test.each([
    [3, ['wall']],
    [4, []],
  ])('from %i px away gives the jumps %j', (gap, expected) => {
    const { play, jumps } = stage(cliff, [wallJump], runtime, { at: { x: 107 - gap, y: 64 } });
    play({ jump: true });
    expect(jumps()).toEqual(expected);
  });

  test.each([
    [6, ['wall']],
    [7, []],
  ])('a press on tick %i after steering off the wall gives %j', (tick, expected) => {
    const { play, jumps } = sliding({ wallJumpReach: 0 });
    play({ moveX: -1 }, tick - 1);
    play({ moveX: -1, jump: true });
    expect(jumps()).toEqual(expected);
  });

  test('a single wall cannot be climbed', () => {
    const { hero, play, until } = sliding();
    const { y } = hero.position;
    play({ ...right, jump: true }, 2);
    until({ ...right, jump: true }, () => hero.body.x >= 99 && hero.velocity.x > 0);
    expect(hero.position.y).toBeGreaterThan(y);
  });

  test.each([2, 3, 4])('a shaft %i tiles wide can', (width) => {
    const gap = '.'.repeat(width);
    const rows = [...times(20, `#${gap}#`), `#P${gap.slice(1)}#`, '#'.repeat(width + 2)];
    const { hero, play, until } = stage(rows, [wallJump], runtime);
    for (let jump = 0, moveX = 1; jump < 6; jump++, moveX = -moveX) {
      play({ moveX, jump: true });
      until({ moveX, jump: true }, () => hero.contacts.left || hero.contacts.right);
      play({ moveX });
    }
    expect(hero.position.y).toBeLessThan(21 * 16 - 6 * 24);
  });

  test.each([
    ["a plank's side", ['..P=.', ...times(6, '...=.'), '#####']],
    ["the map's edge", ['....P', ...times(6, '.....'), '#####']],
    ['a steep slope', ['...Pt', '....s', '...t#', '...s#', '..t##', '..s##', '.t###', '.s###', '#####']],
  ])('%s is no wall', (_, rows) => {
    const { hero, play, jumps } = stage(rows, [wallJump], runtime, { tuning: { jumpBufferTime: 0, coyoteTime: 0 } });
    hero.teleport({ x: hero.position.x + 3, y: 19 });
    for (let tick = 0; tick < 20 && !hero.grounded; tick++) {
      play({ ...right, jump: tick % 2 === 0 });
      expect(hero.state).not.toBe('wallSlide');
    }
    expect(jumps()).toEqual([]);
  });
});
