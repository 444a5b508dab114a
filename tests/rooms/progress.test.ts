import { readFileSync } from 'node:fs';
import { playReplay, record } from '@surefoot/controller';
import { gameOptionsFor } from '@surefoot/levels';
import { describe, expect, test } from 'vitest';
import { play, room, throughJson } from './rig.js';

const HALL = '........|........|........|########';
const START = '........|........|.P......|########';
const home = room('Home', '0,0', START, 'entity coin 3,2', 'entity key 4,2 lock=red id=k', 'entity key 5,2 lock=blue');
const hall = room(
  'Hall',
  '8,0',
  HALL,
  'entity door 1,2 1x3 lock=red id=gate',
  'entity powerup 3,2 ability=dash id=boots',
  'entity checkpoint 5,2 id=flag',
  'entity coin 6,0',
  'entity walker 7,2 speed=0',
);

function played(rooms: unknown = [home, hall]) {
  const rig = play(rooms, { data: { hearts: 3 } });
  rig.walkTo(218);
  rig.game.setData({ hearts: 1 });
  rig.game.player.setModifier('cape', { jumpSpeed: 400 });
  rig.game.spawn({ type: 'coin', x: 130, y: 0, width: 8, height: 8, properties: { value: 5 } });
  return rig;
}

const summary = ({ game, awake }) => ({
  at: [game.level.name, game.player.position],
  coins: [game.coins, game.totalCoins],
  player: [game.player.disabled, game.player.tuning.jumpSpeed, game.data],
  seen: game.roomsSeen.map(({ name }) => name),
  awake: awake(),
});

const expected = {
  at: ['Hall', { x: 216, y: 48 }],
  coins: [1, 7],
  player: [[], 400, { hearts: 1 }],
  seen: ['Home', 'Hall'],
  awake: [
    'key collected',
    'door open',
    'powerup collected',
    'checkpoint raised',
    'coin idle',
    'walker walking',
    'coin idle',
  ],
};

describe('progress', () => {
  test('opens in a fresh game at the checkpoint, and saves the same again', () => {
    const { game } = played();
    const progress = throughJson(game.saveProgress());
    const rig = play([home, hall], { data: { hearts: 3 } });
    expect(rig.game.loadProgress(progress)).toEqual({ lost: [] });
    expect([summary(rig), rig.game.time, rig.entered]).toEqual([expected, game.time, []]);
    expect(rig.game.saveProgress()).toEqual(progress);
    rig.walkTo(20);
    expect(rig.awake()).toEqual(['coin collected', 'key used', 'key collected']);
  });

  test('a file of version 1 opens', () => {
    const rig = play([home, hall]);
    const text = readFileSync(new URL('fixtures/progress-1.json', import.meta.url), 'utf8');
    expect([rig.game.loadProgress(text), summary(rig)]).toEqual([{ lost: [] }, expected]);
  });

  test('follows rooms and entities that were moved, reordered and added', () => {
    const entities = hall.entities.map((entity) => ({ ...entity, x: entity.x - 16 })).toReversed();
    const moved = { ...hall, place: { x: 128, y: 160 }, entities };
    const rig = play([room('New', '-8,0', HALL, 'entity coin 1,1'), moved, home], { data: { hearts: 3, maps: 0 } });
    expect(rig.game.loadProgress(played().game.saveProgress()).lost).toEqual([]);
    expect(summary(rig)).toMatchObject({
      at: ['Hall', { x: 200, y: 208 }],
      coins: [1, 8],
      player: [[], 400, { hearts: 1, maps: 0 }],
    });
    expect(rig.awake()).toEqual(expect.arrayContaining(['door open', 'checkpoint raised', 'key collected']));
  });

  test('reports what is gone, and keeps the rest', () => {
    const rig = play([home]);
    const { lost } = rig.game.loadProgress(played().game.saveProgress());
    expect(lost.map(({ message }) => message)).toEqual([
      'The checkpoint flag in "Hall" is gone, so the player is at the start.',
      'The room Hall is gone.',
      'The door gate in "Hall" is gone.',
      'The powerup boots in "Hall" is gone.',
      'The checkpoint flag in "Hall" is gone.',
      'The coin @2,0 in "Hall" is gone.',
      'The ability dash is no longer in the game.',
    ]);
    expect([rig.game.player.position, rig.awake()]).toEqual([
      { x: 24, y: 48 },
      ['coin collected', 'key used', 'key collected'],
    ]);
  });

  test('works in a lone level, where an opened door is no longer solid', () => {
    const level = room(
      'Lone',
      '0,0',
      START,
      'entity key 2,2',
      'entity door 4,2 1x3',
      'entity coin 3,2',
      'entity coin 7,0',
    );
    const { game, walkTo } = play(level);
    walkTo(100);
    game.remove('coin-4');
    const rig = play(level);
    rig.game.loadProgress(game.saveProgress());
    expect([rig.awake(), rig.game.world.platforms.length]).toEqual([['key used', 'door open', 'coin collected'], 0]);
  });

  test('loading it is in a replay', () => {
    const { game, run } = play([home, hall]);
    const recorder = record(game);
    game.loadProgress(played().game.saveProgress());
    run(20, { moveX: -1 });
    const { abilities, entities } = gameOptionsFor([home, hall]);
    const { firstDifference, game: again } = playReplay(throughJson(recorder.stop()), { abilities, entities });
    expect([firstDifference, again.level.name]).toEqual([null, 'Hall']);
  });

  test('a damaged file is refused or reported in this package’s words', () => {
    const good = played().game.saveProgress();
    const { game } = play([home, hall]);
    const before = game.snapshot();
    expect(() => game.loadProgress('{"format":')).toThrow(/not JSON, or is cut short/);
    expect(() => game.loadProgress({ ...good, version: 2 })).toThrow(/newer Surefoot/);
    expect(() => game.loadProgress({ ...good, coins: 'many' } as never)).toThrow(/progress.coins is "many"/);
    expect(game.snapshot()).toEqual(before);
    const spoil = (holder: object): void => {
      for (const [key, value] of Object.entries(holder)) {
        for (holder[key] of [null, -1, 'x', [], {}]) {
          try {
            game.loadProgress(good);
            game.step();
            game.restore(game.snapshot());
          } catch (error) {
            expect(`${key}: ${error.name} ${error.message}`).toMatch(/: SurefootError progress/);
          }
        }
        holder[key] = value;
        if (value && typeof value === 'object') spoil(value);
      }
    };
    spoil(good);
  });
});

test('a reusable checkpoint works again on return, and a plain one only once', () => {
  const reached = (option: string) => {
    const { game, walkTo } = play([
      room('A', '0,0', START, `entity checkpoint 3,2 ${option}`),
      room('B', '8,0', HALL, 'entity checkpoint 3,2'),
    ]);
    const places: number[] = [];
    game.on('checkpointReached', ({ position }) => places.push(position.x));
    walkTo(200);
    walkTo(20);
    return places;
  };
  expect([reached(''), reached('reusable')]).toEqual([
    [56, 184],
    [56, 184, 56],
  ]);
});
