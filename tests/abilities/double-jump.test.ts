import { doubleJump } from '@surefoot/controller/abilities';
import { describe, expect, test } from 'vitest';
import { runtimes, stage, times } from './stage.js';

const jump = { jump: true };
const ledge = ['P.......', '#.......', ...times(20, '........'), '########'];

describe.each(runtimes)('doubleJump on the %s runtime', (runtime) => {
  test.each([0, 1, 2])('allows %i jumps in the air, and as many again after landing', (airJumps) => {
    const { hero, play, until, jumps } = stage(['.P.', '###'], [doubleJump], runtime, { tuning: { airJumps } });
    for (let round = 0; round < 2; round++) {
      for (let tick = 0; tick < 24; tick++) play({ jump: tick % 6 < 5 });
      until({}, () => hero.grounded);
    }
    const once = ['ground', ...times(airJumps, 'double')];
    expect(jumps()).toEqual([...once, ...once]);
  });

  test('a coyote jump does not spend it', () => {
    const { hero, play, until, jumps } = stage(ledge, [doubleJump], runtime);
    until({ moveX: 1 }, () => !hero.grounded);
    play({}, 5);
    play(jump, 10);
    play();
    play(jump);
    expect(jumps()).toEqual(['ground', 'double']);
  });

  test.each([
    [0, 'ground'],
    [2, 'ground'],
    [6, 'ground'],
    [7, 'double'],
  ])('a press %i ticks before the first tick on the ground is a %s jump', (early, kind) => {
    const drop = () => stage(['.P.', ...times(6, '...'), '###'], [doubleJump], runtime);
    const trial = drop();
    const ticks = trial.until({}, () => trial.hero.grounded);
    const { play, jumps } = drop();
    play({}, ticks - early);
    play(jump, 10);
    expect(jumps()).toEqual([kind]);
  });

  test('a press just above spikes does not wait for the ground', () => {
    const { hero, play, until, jumps } = stage(['.P.', ...times(5, '...'), '.^.', '###'], [doubleJump], runtime);
    until({}, () => hero.position.y > 96);
    play(jump, 10);
    expect([jumps(), hero.state]).toEqual([['double'], 'jump']);
  });

  test('a press while sliding down a steep slope jumps at once', () => {
    const { hero, play, jumps } = stage(
      ['..Pt', '...s', '..t#', '..s#', '.t##', '.s##', '####'],
      [doubleJump],
      runtime,
    );
    play({}, 16);
    expect(hero.position.x).toBeLessThan(40);
    play(jump);
    expect(jumps()).toEqual(['double']);
  });

  test('a press that waited for ground which it then misses still jumps', () => {
    const { hero, play, jumps } = stage(ledge, [doubleJump], runtime, { at: { x: 19, y: 8 } });
    hero.impulse({ x: 120, y: 60 });
    play({ moveX: 1, jump: true });
    expect(jumps()).toEqual([]);
    play({ moveX: 1, jump: true }, 5);
    expect(jumps()).toEqual(['double']);
  });
});
