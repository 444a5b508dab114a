import { playReplay, record } from '@surefoot/controller';
import { shoot } from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { describe, expect, test } from 'vitest';
import { door, key, parseAscii, walker } from '../index.js';

const legend = `[legend]
W = entity walker
X = entity walker speed=200 facing=right
K = entity key
R = entity key lock=red
D = entity door 1x2
Q = entity door 1x2 opens=targets
[map]
`;
const code = { abilities: [shoot], entities: [walker(), key(), door()] };

describe.each(['actor', 'compiled'])('on the %s runtime', (runtime) => {
  function start(rows: string[], tileSize = 16) {
    const game = createGame({ level: parseAscii(legend + rows.join('\n'), { tileSize }), ...code, runtime });
    const signals = [];
    game.on('*', ({ type }) => signals.push(type));
    const play = (input, ticks) => Array.from({ length: ticks }, () => game.step(input));
    const states = (type) => game.entities.filter((entity) => entity.type === type).map(({ state }) => state);
    return { game, signals, play, states };
  }

  test.each([
    ['ledges', ['P...W...', '#.####..', '########'], 32, 96],
    ['walls', ['P#..W.#.', '########'], 32, 96],
    ['spikes', ['P^..W.^.', '########'], 30, 98],
    ['ledges beyond a hill', ['....W...', 'P../#\\..', '#.#####.'], 32, 112],
    ['ledges, at speed', ['P...X...', '#.####..', '########'], 32, 96],
  ])('a walker patrols between %s', (name, rows, left, right) => {
    const { game } = start(rows);
    const [enemy] = game.entities;
    const edges = [];
    for (let tick = 0; tick < 500; tick++) {
      game.step();
      edges.push(enemy.x, enemy.x + enemy.width);
      expect(enemy.character.grounded).toBe(true);
    }
    const short = [Math.min(...edges) - left, right - Math.max(...edges)];
    for (const pixels of short) expect(name.includes('speed') ? [0, 1, 2, 3] : [0]).toContain(pixels);
  });

  test('a walker is sized by its box', () => {
    expect(start(['P.W', '###'], 32).game.entities[0]).toMatchObject({ width: 24, height: 20 });
  });

  test('a walker with a bad property is refused by place', () => {
    const { game } = start(['P..', '###']);
    const entity = { type: 'walker', x: 32, y: 0, width: 16, height: 16, properties: { facing: 'up' } };
    expect(() => game.spawn(entity)).toThrow('The walker at 32,0 has speed 30 and facing "up"');
    expect(game.entities).toEqual([]);
  });

  test('a walker kills from the side, unless the player is invulnerable', () => {
    const [open, shielded] = [start(['.P.W', '####']), start(['.P.W', '####'])];
    const causes = [];
    open.game.player.on('died', ({ cause }) => causes.push(cause));
    shielded.game.player.knockback({ x: 0, y: 0 }, { invulnerableTime: 2 });
    for (const { play } of [open, shielded]) play({}, 60);
    expect([causes, shielded.game.deaths]).toEqual([['walker'], 0]);
  });

  test('a stomp bounces the player, and the walker goes', () => {
    const { game, signals, play, states } = start(['..P.', '....', '....', '..W.', '####']);
    while (signals.length === 0) game.step();
    expect([signals, states('walker'), game.player.state]).toEqual([['stomped'], ['beaten'], 'jump']);
    expect(game.player.velocity.y).toBeCloseTo(-0.85 * game.player.tuning.jumpSpeed);
    play({}, 60);
    expect([game.entities, game.deaths]).toEqual([[], 0]);
  });

  test('a shot beats a walker', () => {
    const { play, states } = start(['P....W', '######']);
    play({ shoot: true }, 14);
    expect(states('walker')).toEqual(['beaten']);
  });

  test('a key opens one door of its own lock', () => {
    const { game, play, states, signals } = start(['........', 'PRK.D.D.', '########']);
    play({ moveX: 1 }, 90);
    expect([states('key'), states('door'), game.player.position.x]).toEqual([
      ['collected', 'used'],
      ['open', 'shut'],
      91,
    ]);
    expect(signals.filter((type) => type !== 'doorTried')).toEqual(['keyCollected', 'keyCollected', 'doorOpened']);
  });

  test('a door for targets opens with the last of them, and takes no key', () => {
    const { play, states } = start(['.......', 'PK++.Q.', '#######']);
    play({ moveX: 1 }, 60);
    play({ moveX: -1, shoot: true }, 14);
    expect([states('target'), states('door')]).toEqual([['standing', 'broken'], ['shut']]);
    play({ shoot: true }, 14);
    expect([states('key'), states('door')]).toEqual([['collected'], ['open']]);
  });

  test('a snapshot on any tick, and a replay, hold them all', () => {
    const rows = ['..............', 'PK.D.....W..W.', '##############'];
    const [{ game, states }, { game: twin }] = [start(rows), start(rows)];
    const recorder = record(game);
    for (let tick = 0; tick < 140; tick++) {
      twin.restore(JSON.parse(JSON.stringify(game.snapshot())));
      for (const each of [game, twin]) each.step({ moveX: tick < 40 ? 1 : 0, shoot: tick > 40 });
      expect(twin.snapshot()).toEqual(game.snapshot());
    }
    expect([states('door'), states('walker')]).toEqual([['open'], []]);
    expect(playReplay(JSON.stringify(recorder.stop()), code).firstDifference).toBeNull();
    game.restart();
    expect([states('door'), states('walker'), game.world.platforms.length]).toEqual([
      ['shut'],
      ['walking', 'walking'],
      1,
    ]);
  });
});
