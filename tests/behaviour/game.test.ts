import { presets } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { describe, expect, test } from 'vitest';
import { jump, left, levelOf, right, runtimes } from './rig.js';

describe.each(runtimes)('the rules of the game, %s', (runtime) => {
  function play(row: string, options = {}) {
    const level = levelOf(`[legend]\n5 = coin value=5\n[map]\n${row}\n${'#'.repeat(row.length)}`);
    const game = createGame({ level, tuning: presets.starter, runtime, ...options });
    const signals: any[] = [];
    game.on('*', (signal) => signals.push(signal));
    game.player.on('*', (signal) => signals.push(signal));
    const run = (ticks: number, input?) => Array.from({ length: ticks }, () => (game.step(input), game.player.state));
    const until = (state: string, input?): number => {
      for (let ticks = 1; ticks < 1000; ticks++) if (run(1, input)[0] === state) return ticks;
      throw new Error(`The player never came to ${state}.`);
    };
    return { game, run, until, heard: (type: string) => signals.filter((signal) => signal.type === type) };
  }

  test('removing a collected coin leaves the total, and removing another lowers it', () => {
    const { game, run } = play('.Po......5');
    run(10, right);
    game.remove('coin-1');
    expect([game.coins, game.totalCoins]).toEqual([1, 6]);
    game.remove('coin-2');
    expect([game.coins, game.totalCoins]).toEqual([1, 1]);
  });

  test('a snapshot that is respawning with no ticks left comes back to life', () => {
    const { game, run } = play('.P..');
    game.player.respawn(game.level.spawn);
    const snapshot = game.snapshot();
    snapshot.player.context.respawnTicks = 0;
    game.restore(snapshot);
    expect(run(1)).toEqual(['idle']);
  });

  test('a coin has a value and counts once', () => {
    const { game, run, heard } = play('.P.o.5..');
    expect([game.coins, game.totalCoins]).toEqual([0, 6]);
    run(60, right);
    run(60, left);
    expect(heard('coinCollected')).toMatchObject([
      { id: 'coin-1', value: 1 },
      { id: 'coin-2', value: 5 },
    ]);
    expect([game.coins, game.entities.map(({ state }) => state)]).toEqual([6, ['collected', 'collected']]);
  });

  test('no speed skips a coin', () => {
    const { game, run } = play('.P..o..o..o..o........', { tuning: { runSpeed: 9000, acceleration: 1e9 } });
    run(3, right);
    expect(game.coins).toBe(4);
  });

  test('a teleport or a respawn collects nothing on the way', () => {
    const { game, run } = play('.P..o..o..');
    game.player.teleport({ x: 150, y: 16 });
    run(2);
    game.player.kill();
    run(90);
    expect([game.coins, game.player.position.x]).toEqual([0, 24]);
  });

  test('coins, checkpoints and goals that are spawned later are wired too', () => {
    const { game, run } = play('.P........');
    ['coin', 'checkpoint', 'goal'].forEach((type, i) =>
      game.spawn({ type, x: 48 + 32 * i, y: 0, width: 16, height: 16 }),
    );
    run(60, right);
    expect([game.coins, game.totalCoins, game.respawnPoint, game.finished]).toEqual([1, 1, { x: 88, y: 16 }, true]);
  });

  test('with no checkpoint touched, the player comes back at the start', () => {
    const { game, until } = play('.P..^..C');
    until('dead', right);
    until('idle');
    expect([game.deaths, game.player.position]).toEqual([1, { x: 24, y: 16 }]);
  });

  test('a checkpoint raises its flag and signals once, even after a respawn on it', () => {
    const { game, run, until, heard } = play('.P..C..^');
    until('dead', right);
    until('idle');
    run(10);
    expect(game.player.position).toEqual({ x: 72, y: 16 });
    expect(heard('checkpointReached')).toMatchObject([{ position: { x: 72, y: 16 } }]);
    expect(game.entities[0].state).toBe('raised');
  });

  test('dead ignores input, and a second kill is no second death', () => {
    const { game, run, heard } = play('.P....');
    game.player.kill('lava');
    game.player.kill('acid');
    game.player.impulse({ x: 100, y: -100 });
    expect(new Set(run(29, { ...right, ...jump }))).toEqual(new Set(['dead']));
    expect([game.deaths, game.player.position]).toEqual([1, { x: 24, y: 16 }]);
    expect(heard('died')).toEqual([{ type: 'died', cause: 'lava', position: { x: 24, y: 16 } }]);
  });

  test('respawning lasts a set number of ticks and cannot be killed', () => {
    const { game, until, heard } = play('.P....', { tuning: { respawnTime: 0.2 }, respawnDelay: 1 });
    game.player.kill();
    expect(until('respawning')).toBe(60);
    game.player.kill();
    // The tick that brought it back was the first of the twelve.
    expect(until('idle', right)).toBe(11);
    expect([game.deaths, heard('respawning').length, heard('respawned').length]).toEqual([1, 1, 1]);
  });

  test('a respawn starts with no old speed, press or ride', () => {
    const { game, run, heard } = play('.P..........', {
      respawnDelay: 0,
      tuning: { respawnTime: 0, jumpBufferTime: 1 },
    });
    game.world.addPlatform({ x: 80, y: -32, width: 64, height: 8, path: [{ x: 120, y: -32 }] });
    game.player.teleport({ x: 100, y: -32 });
    run(3, right);
    expect(game.player.contacts.platform).toBe(1);
    game.player.kill();
    expect(run(20)).toEqual(Array(20).fill('idle'));
    game.player.teleport({ x: 24, y: -90 });
    run(3, { ...right, ...jump });
    game.player.kill();
    expect(run(20, jump)).toEqual(Array(20).fill('idle'));
    expect([game.player.position, heard('jumped'), heard('alighted').length]).toEqual([{ x: 24, y: 16 }, [], 1]);
  });

  test.each([
    [false, 6, 'collected'],
    [true, 1, 'idle'],
  ])('with loseCoinsOnDeath %s, %d coins survive a death', (loseCoinsOnDeath, coins, state) => {
    const { game, until } = play('.P.o.C..5..^', { loseCoinsOnDeath });
    until('dead', right);
    until('idle');
    expect([game.coins, game.entities[0].state, game.entities[2].state]).toEqual([coins, 'collected', state]);
    until('dead', right);
    expect([game.coins, game.deaths]).toEqual([coins, 2]);
  });

  test('the goal finishes the game once, stops the clock, and takes the controls', () => {
    const { game, run, heard } = play('.P.G..........');
    run(30, right);
    const { time } = game;
    expect(run(30, { ...right, ...jump }).at(-1)).toBe('idle');
    expect([game.finished, game.time, heard('goalReached').length]).toEqual([true, time, 1]);
    expect(time).toBeCloseTo(10 / 60);
  });

  test('a restart puts everything back, with the listeners still there', () => {
    const { game, run, until, heard } = play('.P.o.C..^');
    const start = game.snapshot();
    until('dead', right);
    game.world.setTile(0, 1, null);
    game.spawn({ type: 'coin', x: 0, y: 0, width: 4, height: 4 });
    game.restart();
    expect(game.snapshot()).toEqual(start);
    run(15, right);
    expect([game.coins, game.deaths, heard('coinCollected').length, heard('restarted').length]).toEqual([1, 0, 2, 1]);
  });

  test('the player and every entity are children of the game’s actor', () => {
    const { game } = play('.PoCG');
    const { children, value } = game.actor.getSnapshot();
    expect([value, Object.keys(children)]).toEqual(['playing', ['player', 'coin-1', 'checkpoint-2', 'goal-3']]);
    if (runtime === 'actor') expect(children.player).toBe(game.player.actor);
  });
});
