import { readFileSync } from 'node:fs';
import { createCharacter, createWorld, playReplay, presets, stateHash, tileShape } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { describe, expect, test } from 'vitest';
import { field, jump, left, levelOf, rig, right, runtimes } from '../behaviour/rig.js';
import { entities } from './kinds.js';
import { millGame, millInput } from './mill.js';
import { abilities } from './runs.js';

const fixture = (name: string) => JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8'));
const viaJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));

describe.each(runtimes)('snapshots, %s', (runtime) => {
  function play(map: string) {
    const game = createGame({ level: levelOf(map), tuning: presets.starter, entities, runtime });
    const heard: string[] = [];
    game.on('*', ({ type }) => heard.push(type));
    game.player.on('*', ({ type }) => heard.push(type));
    const run = (ticks: number, input?) => Array.from({ length: ticks }, () => (game.step(input), stateHash(game)));
    return { game, heard, run, ids: () => game.entities.map(({ id }) => id) };
  }

  test('restoring is silent, can be repeated, and keeps listeners, `player` and `actor` working', () => {
    const { game, heard, run } = play('.P.o.C..^.\n##########');
    const { player, actor, world } = game;
    run(3, right);
    const snapshot = game.snapshot();
    const text = JSON.stringify(snapshot);
    const future = run(100, right);
    const signals = heard.splice(0);
    expect(signals).toEqual(expect.arrayContaining(['coinCollected', 'checkpointReached', 'died', 'respawned']));
    for (let time = 0; time < 3; time++) {
      game.restore(snapshot);
      expect([heard, game.coins, game.deaths, player.state]).toEqual([[], 0, 0, 'run']);
      expect([run(100, right), heard.splice(0)]).toEqual([future, signals]);
    }
    expect([game.player === player, game.actor === actor, game.world === world]).toEqual([true, true, true]);
    expect(JSON.stringify(snapshot)).toBe(text);
  });

  test('a snapshot is the caller’s: changing it afterwards changes nothing', () => {
    const { game, run } = play('[map]\n.P.o..\n######\n[entities]\ntrigger 0,0 6x1\nentity frog 5,0');
    game.world.addPlatform({ x: 0, y: -40, width: 8, height: 8, path: [{ x: 50, y: -40 }] });
    game.world.setTile(0, 0, tileShape('half'));
    run(20, right);
    const snapshot = game.snapshot();
    game.restore(snapshot);
    const hash = stateHash(game);
    const spoil = (data): void => {
      for (const key of Object.keys(data)) {
        if (data[key] && typeof data[key] === 'object') spoil(data[key]);
        data[key] = 7;
      }
    };
    spoil(snapshot);
    expect(stateHash(game)).toBe(hash);
  });

  test('save and load do the same in memory', () => {
    const { game, run } = play('[map]\n.P.o....^\n#########\n[entities]\nentity crate 5,0');
    run(5, right);
    const saved = game.save();
    const future = run(90, right);
    for (let time = 0; time < 2; time++) {
      game.load(saved);
      expect(run(90, right)).toEqual(future);
    }
    expect(() => play('P\n#').game.load(saved)).toThrow("this game's save()");
  });

  test('a world’s snapshot undoes edits, and platforms in hand stay valid', () => {
    const { world, run } = rig(runtime, field('platform 5,5 2x1 move=4,0'));
    const [lift] = world.platforms;
    const added = world.addPlatform({ x: 0, y: 0, width: 8, height: 8 });
    run(10);
    const snapshot = viaJson(world.snapshot());
    world.setTile(2, 10, null);
    lift.remove();
    added.teleport({ x: 50, y: 50 });
    world.addZone({ x: 0, y: 0, width: 8, height: 8 });
    run(10);
    world.restore(snapshot);
    expect([world.tick, lift.x, added.x, world.zones, world.shapeAt(2, 10).name]).toEqual([10, 90, 0, [], 'solid']);
    lift.teleport({ x: 3, y: 3 });
    expect(world.platforms.map(({ x }) => x)).toEqual([3, 0]);
  });

  test('a restored character feels the ground go, even when the tick is the same', () => {
    const { world, hero, run, step } = rig(runtime, field());
    const whole = world.snapshot();
    world.setTile(2, 10, null);
    const holed = world.snapshot();
    world.restore(whole);
    run(5);
    world.restore(holed);
    expect([hero.state, step().state]).toEqual(['idle', 'fall']);
  });

  test('a solid entity blocks, and comes back solid after it was removed and another was spawned', () => {
    const { game, run, ids } = play('[map]\n.P......\n########\n[entities]\nentity crate 3,0');
    run(8, right);
    const whole = viaJson(game.snapshot());
    expect([ids(), game.world.platforms.length]).toEqual([['crate-1'], 1]);
    run(1, right);
    expect(game.player.position.x).toBe(43);
    run(3, right);
    const broken = viaJson(game.snapshot());
    const future = run(30, right);
    expect([ids(), game.coins, game.world.platforms]).toEqual([['coin-2'], 1, []]);
    game.restore(whole);
    expect([ids(), game.entities[0].context, game.totalCoins]).toEqual([['crate-1'], { knocks: 0 }, 0]);
    run(1, right);
    expect(game.player.contacts.right).toBe(true);
    const fresh = play('[map]\n.P......\n########\n[entities]\nentity crate 3,0');
    fresh.game.restore(broken);
    expect(fresh.run(30, right)).toEqual(future);
  });

  test('entities with characters and regions, spawned or not, pass to a fresh game on the other runtime', () => {
    const map = '[map]\n........\n.P......\n########\n[entities]\nentity frog 3,1';
    const { game, run } = play(map);
    game.spawn({ type: 'frog', x: 100, y: 0, width: 8, height: 8 });
    game.spawn({ type: 'sledge', x: 0, y: 24, width: 12, height: 8 });
    run(75);
    expect(game.player.position.x).toBe(54);
    const other = createGame({
      level: game.level,
      tuning: presets.starter,
      entities,
      runtime: runtimes.find((it) => it !== runtime),
    });
    other.restore(viaJson(game.snapshot()));
    expect(other.entities.map(({ id, state }) => `${id} ${state}`)).toEqual([
      'frog-1 startled',
      'frog-2 calm',
      'sledge-3 sliding',
    ]);
    expect(other.entities[0].context.hops).toBeGreaterThan(1);
    for (const input of [jump, left, right]) {
      expect(Array.from({ length: 30 }, () => (other.step(input), stateHash(other)))).toEqual(run(30, input));
    }
  });

  test('version 2 of each format still opens', () => {
    const { level, tuning } = fixture('replay-v2');
    const game = createGame({ level, tuning, abilities, entities, runtime });
    game.restore(fixture('game-v2'));
    const { player, world } = game;
    expect([game.data, player.disabled, player.gravityDirection]).toEqual([{ hearts: 2 }, ['dash'], 'up']);
    expect([player.tuning.jumpSpeed, world.platforms.at(-1).paused]).toEqual([380, true]);
    const snapshot = game.snapshot();
    world.restore(fixture('world-v2'));
    player.restore(fixture('character-v2'));
    expect(game.snapshot()).toEqual(snapshot);
    expect(playReplay(fixture('replay-v2'), { abilities, entities, runtime }).firstDifference).toBeNull();
  });

  test('version 2 of a game of two rooms and two players still opens, and plays on', () => {
    const game = millGame(runtime);
    game.restore(fixture('game-of-rooms-v2'));
    expect(game.standings.map(({ room }) => room.name)).toEqual(['Mill', 'Yard']);
    expect(game.players.map(({ gravityDirection }) => gravityDirection)).toEqual(['up', 'down']);
    expect([game.coins, game.player.disabled, game.world.platforms[0].state]).toEqual([1, [], 'gone']);
    const crate = game.entities.find(({ type }) => type === 'crate');
    expect(game.players[1].contacts.standingOn).toBe(crate.character);

    const played = millGame(runtime);
    for (let tick = 0; tick < 320; tick++) played.step(millInput(tick));
    for (let tick = 260; tick < 320; tick++) game.step(millInput(tick));
    expect(game.snapshot()).toEqual(played.snapshot());
  });

  describe('version 1 of each format still opens', () => {
    const { level, tuning } = fixture('replay-v1');

    test('world and character', () => {
      const world = createWorld(level);
      const hero = createCharacter({ world, position: level.spawn, tuning, abilities, runtime });
      world.restore(fixture('world-v1'));
      hero.restore(fixture('character-v1'));
      expect([world.tick, world.shapeAt(0, 7), world.shapeAt(0, 0).pixels[0]]).toEqual([80, null, '####............']);
      expect(world.platforms.find(({ width, height }) => width === 16 && height === 4).x).toBe(80);
      expect([hero.state, hero.body.x]).toEqual(['jump', fixture('character-v1').context.x]);
    });

    test('game', () => {
      const game = createGame({ level, tuning, abilities, entities, runtime });
      game.restore(fixture('game-v1'));
      expect([game.world.tick, game.coins, game.player.state]).toEqual([80, fixture('game-v1').context.coins, 'jump']);
      expect(game.entities.map(({ type }) => type)).not.toContain('crate');
    });

    test('replay, which verifies although the state has gained fields', () => {
      const { tick, firstDifference, mayDiffer } = playReplay(fixture('replay-v1'), { abilities, entities, runtime });
      expect([tick, firstDifference, mayDiffer]).toEqual([80, null, true]);
    });
  });
});
