import { playReplay, record, stateHash } from '@surefoot/controller';
import { capture, fork, rewind } from '@surefoot/controller/tools';
import { gameOptionsFor } from '@surefoot/levels';
import { describe, expect, test } from 'vitest';
import { play, room, throughJson } from './rig.js';

const HALL = '........|........|........|########';
const MIDDLE = '........|........|...P....|########';
const [right, left] = [{ moveX: 1 }, { moveX: -1 }];
const placesOf = (game) => game.players.map(({ position }) => position.x);

describe.each(['actor', 'compiled'])('several players on the %s runtime', (runtime) => {
  const level = room(
    'Field',
    '0,0',
    '................|................|.....P..........|################',
    'entity coin 3,2',
    'entity checkpoint 7,2',
    'entity coin 9,2',
    'entity walker 14,2 speed=0',
  );
  const players = [{}, { tuning: { runSpeed: 60 } }];
  const options = { players, runtime, loseCoinsOnDeath: true };

  test('each has its own input and tuning', () => {
    const { game, run } = play(level, options);
    run(20, [left, right]);
    expect(game.player).toBe(game.players[0]);
    expect(game.players.map(({ velocity }) => velocity.x)).toEqual([-game.player.tuning.runSpeed, 60]);
    run(30, left);
    expect(game.players[1].velocity.x).toBe(0);
    expect(() => game.step([left, left, left])).toThrow(/at most one for each of the 2 players/);
  });

  test('each has its own deaths, checkpoint and coins at risk, and signals say who it was', () => {
    const { game, until } = play(level, options);
    const heard: string[] = [];
    game.on('*', ({ type, player }) => heard.push(`${type} ${player as number}`));
    until(() => game.standings[1].deaths === 1, [left, right]);
    expect(heard.toSorted()).toEqual(['bit 1', 'checkpointReached 1', 'coinCollected 0', 'coinCollected 1']);
    expect([game.deaths, game.coins, game.player.state === 'dead']).toEqual([0, 1, false]);
    game.player.kill();
    until(() => game.players.every(({ state }) => state !== 'dead'));
    expect([placesOf(game), game.coins]).toEqual([[88, 120], 0]);
    until(() => game.respawnPoint.x === 120, right);
  });

  test('snapshots, forks and replays hold them all', () => {
    const { game, run } = play(level, options);
    const recorder = record(game);
    run(140, [{ jump: true }, right]);
    game.players[1].setTuning({ runSpeed: 80 });
    const [snapshot, moment, copy] = [throughJson(game.snapshot()), capture(game), fork(game)];
    const future = (subject) => {
      for (let i = 0; i < 90; i++) subject.step([left, right]);
      return stateHash(subject);
    };
    const hash = future(game);
    expect(game.standings[1].deaths).toBeGreaterThan(0);
    const fresh = play(level, { ...options, players: [{}, { tuning: { runSpeed: 80 } }] }).game;
    fresh.restore(snapshot);
    expect([future(fresh), future(copy)]).toEqual([hash, hash]);
    copy.players[1].setTuning({ runSpeed: 10 });
    rewind(copy, moment);
    expect(future(copy)).toBe(hash);
    const played = playReplay(JSON.stringify(recorder.stop()), { entities: gameOptionsFor(level).entities });
    expect([played.firstDifference, stateHash(played.game)]).toEqual([null, hash]);
    expect(() => play(level).game.restore(snapshot)).toThrow(/number of players in snapshot is 2/);
  });

  test('solid players stop at each other, in a replay too', () => {
    const { game, run } = play(level, { runtime, players: [{ solid: true }, { solid: true }] });
    const recorder = record(game);
    game.players[1].teleport({ x: 20, y: 48 });
    run(90, left);
    expect(placesOf(game)).toEqual([20 + game.player.body.width, 20]);
    expect(playReplay(recorder.stop(), { entities: gameOptionsFor(level).entities }).firstDifference).toBe(null);
  });

  test('a game of one is stored as it always was', () => {
    const { game, run } = play(level, { players: 1, runtime, loseCoinsOnDeath: true });
    run(40, left);
    expect([game.coins, game.snapshot().version]).toEqual([1, 1]);
    expect(JSON.stringify(game.snapshot())).not.toMatch(/others|"player":\d/);
  });
});

describe('two players in a world', () => {
  test('may part: each has its room, and both rooms are awake', () => {
    const rooms = [
      room('West', '-8,0', HALL, 'entity coin 0,0'),
      room('Middle', '0,0', MIDDLE, 'entity gem 0,0'),
      room('East', '8,0', HALL, 'entity key 0,0'),
    ];
    const { game, run, awake } = play(rooms, { players: 2 });
    const heard: unknown[] = [];
    game.on('roomEntered', ({ name, player }) => heard.push([name, player]));
    run(90, [left, right]);
    expect(heard).toEqual([
      ['West', 0],
      ['East', 1],
    ]);
    expect([game.level.name, game.standings[1].room.name, awake()]).toEqual([
      'West',
      'East',
      ['coin idle', 'key idle'],
    ]);
  });

  test('go to another depth together, and one who dies there comes back beside the other', () => {
    const rooms = [
      room('Up', '0,0', MIDDLE, 'entity door 6,2 id=a to=Down#b'),
      { ...room('Down', '0,0', HALL, 'entity door 1,2 id=b to=Up#a'), depth: 1 },
    ];
    const { game, until, run } = play(rooms, { players: 2 });
    until(() => game.level.name === 'Down', [{}, right]);
    expect(placesOf(game)).toEqual([24, 24]);
    run(20, right);
    run(20);
    game.players[1].kill();
    run(60);
    expect([game.level.name, placesOf(game)[1]]).toEqual(['Down', game.player.position.x]);
    for (const player of game.players) player.kill();
    run(60);
    expect([game.standings.map((each) => each.room.name), placesOf(game)]).toEqual([
      ['Up', 'Up'],
      [56, 56],
    ]);
  });
});
