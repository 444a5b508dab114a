import { shoot } from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { parseAscii } from '@surefoot/levels';
import { describe, expect, test } from 'vitest';
import { runtimes, stage } from './stage.js';

const floor = ['.P..................', '####################'];
const ways = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);

describe.each(runtimes)('shoot on the %s runtime', (runtime) => {
  test.each(ways)('aims towards (%i, %i) at one speed', (x, y) => {
    const { play, sent } = stage(floor, [shoot], runtime);
    play({ moveX: x, moveY: y, shoot: true });
    const speed = 320 / Math.hypot(x, y);
    const velocity = { x: expect.closeTo(x * speed), y: expect.closeTo(y * speed) };
    expect(sent('shot')).toEqual([{ type: 'shot', position: { x: 24, y: 9 }, velocity, range: 160, size: 4 }]);
  });

  test('fires every 15 ticks while held, and leaves the movement alone', () => {
    const [armed, plain] = [stage(floor, [shoot], runtime), stage(floor, [], runtime)];
    const shots = [];
    for (let tick = 0; tick < 45; tick++) {
      for (const { play } of [armed, plain]) play({ moveX: 1, jump: tick > 14, shoot: true });
      expect([armed.hero.state, armed.hero.position]).toEqual([plain.hero.state, plain.hero.position]);
      if (armed.sent('shot').length > shots.length) shots.push(tick);
    }
    expect(shots).toEqual([0, 15, 30]);
  });

  test.each([
    ['.P....+.......', 'broken', 'target-1'],
    ['.P..#.+.......', 'standing', null],
    ['.P...........+', 'standing', null],
  ])('in a game, a shot along %s leaves the target %s', (row, state, hit) => {
    const game = createGame({ level: parseAscii(`${row}\n${'#'.repeat(14)}`), abilities: [shoot], runtime });
    const stops = [];
    game.on('projectileStopped', (signal) => stops.push(signal.hit));
    game.step({ shoot: true });
    expect(game.entities.map(({ type }) => type)).toEqual(['target', 'projectile']);
    for (let tick = 0; tick < 60; tick++) game.step();
    expect([game.entities.map((entity) => entity.state), stops]).toEqual([[state], [hit]]);
  });
});
