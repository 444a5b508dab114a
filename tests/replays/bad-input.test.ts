import { readFileSync } from 'node:fs';
import {
  createCharacter,
  createWorld,
  jumpFromHeight,
  limits,
  playReplay,
  record,
  SurefootError,
  stateHash,
  tileShape,
} from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { createMachine } from 'xstate';
import { field, jump, levelOf, rig, right, runtimes } from '../behaviour/rig.js';
import { entities } from './kinds.js';
import { abilities, yardGame } from './runs.js';

const box = { x: 0, y: 0, width: 8, height: 8 };

function expectRefusal(attempt: () => unknown, words: string): void {
  let error: unknown;
  try {
    attempt();
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toBeInstanceOf(SurefootError);
  expect((error as Error).message).toContain(words);
}

/** Copies of some JSON, each with one value replaced, and the path to that value. */
function* damaged(
  whole: unknown,
  values: readonly unknown[],
  skip: RegExp,
  path: string[] = [],
): Generator<[string, any]> {
  const part = path.reduce((data: any, key) => data[key], whole);
  for (const key of Object.keys(part)) {
    const place = [...path, key].join('.');
    if (skip.test(place)) continue;
    for (const value of values) {
      const copy = structuredClone(whole);
      path.reduce((data: any, step) => data[step], copy)[key] = value;
      yield [`${place} = ${JSON.stringify(value)}`, copy];
    }
    if (part[key] && typeof part[key] === 'object') yield* damaged(whole, values, skip, [...path, key]);
  }
}

afterEach(() => vi.restoreAllMocks());

describe.each(runtimes)('bad input, %s', (runtime) => {
  test.each<[string, (game: any) => unknown]>([
    ['input.moveX is NaN', (game) => game.step({ moveX: Number.NaN })],
    ['input.moveY is Infinity', ({ player }) => player.step({ moveX: 1, moveY: Infinity })],
    ['input.moveX is "1"', ({ player }) => player.step({ moveX: '1' })],
    ['input.jump is 1', (game) => game.step({ jump: 1 })],
    ['input is null', (game) => game.step(null)],
    ['position.x is NaN', ({ player }) => player.teleport({ x: Number.NaN, y: 0 })],
    ['position.y is undefined', ({ player }) => player.respawn({ x: 0 })],
    ['position.x is 17000000; it must be a number from -16000000', ({ player }) => player.teleport({ x: 17e6, y: 0 })],
    ['impulse.y is -Infinity', ({ player }) => player.impulse({ x: 1, y: -Infinity })],
    ['impulse.x is 1000001', ({ player }) => player.impulse({ x: limits.speed + 1, y: 0 })],
    ['lockTime is -1', ({ player }) => player.knockback({ x: 1, y: 1 }, { lockTime: -1 })],
    ['height is 0', ({ player }) => player.resize({ height: 0 })],
    ['cause is 5', ({ player }) => player.kill(5)],
    ['tuning.gravty (900) is unknown', ({ player }) => player.setTuning({ runSpeed: 5, gravty: 900 })],
    ['tuning.gravity is NaN', ({ player }) => player.setTuning({ runSpeed: 5, gravity: Number.NaN })],
    ['tuning.jumpCut is 1.5; it must be a number from 0 to 1', ({ player }) => player.setTuning({ jumpCut: 1.5 })],
    ['tuning.width is 10.5; it must be a whole number', ({ player }) => player.setTuning({ width: 10.5 })],
    ['it must be one of all, upward, none', ({ player }) => player.setTuning({ inheritVelocity: true })],
    ['signal is "jump"', ({ player }) => player.on('jump', () => {})],
    ['platform.width is 0', ({ world }) => world.addPlatform({ ...box, width: 0 })],
    ['platform.path[0].y is NaN', ({ world }) => world.addPlatform({ ...box, path: [{ x: 0, y: Number.NaN }] })],
    ['platform.speed is -1', ({ world }) => world.addPlatform({ ...box, speed: -1 })],
    ['platform.oneway (true) is unknown', ({ world }) => world.addPlatform({ ...box, oneway: true })],
    ['zone.gravityScale is -1', ({ world }) => world.addZone({ ...box, gravityScale: -1 })],
    ['position.x is NaN', ({ world }) => world.platforms[0].moveTo({ x: Number.NaN, y: 0 })],
    ['Use teleport', ({ world }) => world.platforms[0].moveTo({ x: 1e6, y: 0 })],
    ['column is 1.5', ({ world }) => world.setTile(1.5, 0, null)],
    ['16 rows', ({ world }) => world.setTile(1, 0, tileShape('solid', 8))],
    ['entity.type is "dragon"', (game) => game.spawn({ ...box, type: 'dragon' })],
    ['entity.x is NaN', (game) => game.spawn({ ...box, type: 'coin', x: Number.NaN })],
    ['properties.value is "ten"', (game) => game.spawn({ ...box, type: 'coin', properties: { value: 'ten' } })],
    ['id is "coin-9"', (game) => game.remove('coin-9')],
    ['snapshot is "{}"', (game) => game.restore('{}')],
    ['snapshot.format is "surefoot-world"', (game) => game.restore(game.world.snapshot())],
    ['a newer Surefoot', (game) => game.restore({ ...game.snapshot(), version: 3 })],
    ['a newer Surefoot', ({ world }) => world.restore({ ...world.snapshot(), version: 3 })],
    ['a newer Surefoot', ({ player }) => player.restore({ ...player.snapshot(), version: 3 })],
    ['another level', (game) => game.restore(createGame({ level: levelOf('P\n#') }).snapshot())],
    ['another level', ({ player }) => player.restore(rig('actor', 'P\n#').hero.snapshot())],
    ['snapshot.tickRate is 120', (game) => game.world.restore(createWorld(game.level, { tickRate: 120 }).snapshot())],
    ['snapshot.player.abilities', (game) => game.restore(createGame({ level: game.level, abilities }).snapshot())],
    ['use restore', (game) => game.load(game.snapshot())],
  ])('%s', (words, attempt) => {
    const [game, twin] = [1, 2].map(() => createGame({ level: levelOf(field('platform 9,2 1x1')), runtime }));
    const recorder = record(game);
    const step = () => [game, twin].map((each) => (each.step({ ...right, ...jump }), stateHash(each)));
    step();
    const before = [stateHash(game), game.player.tuning];
    expectRefusal(() => attempt(game), words);
    expect([stateHash(game), game.player.tuning]).toEqual(before);
    expect(new Set(step()).size).toBe(1);
    expect(recorder.stop().calls).toEqual([]);
  });

  test('a listener that throws is reported, and harms neither the others nor the actor', () => {
    const report = vi.spyOn(console, 'error').mockImplementation(() => {});
    const game = createGame({ level: levelOf('.Po.\n####'), runtime });
    const heard: string[] = [];
    for (const source of [game, game.player]) {
      source.on('*', () => {
        throw new Error('a fault in the host');
      });
      source.on('*', ({ type }) => heard.push(type));
    }
    for (let tick = 0; tick < 80; tick++) game.step({ ...right, jump: tick > 20 });
    expect([heard, report.mock.calls.length]).toEqual([['coinCollected', 'jumped', 'landed'], 3]);
    expect([game.actor.getSnapshot().status, game.player.actor?.getSnapshot().status ?? 'active']).toEqual([
      'active',
      'active',
    ]);
  });

  test('an entity that throws throws from the step, and the game goes on', () => {
    const explode = () => {
      throw new Error('a fault in the entity');
    };
    const machine = createMachine({
      initial: 'a',
      states: { a: { on: { touch: { target: 'b', actions: explode } } }, b: {} },
    });
    const game = createGame({ level: levelOf('.P..o\n#####'), entities: [{ type: 'mine', machine }], runtime });
    const mine = game.spawn({ type: 'mine', x: 20, y: 8, width: 8, height: 8 });
    expect(() => game.step()).toThrow('a fault in the entity');
    game.remove(mine.id);
    for (let tick = 0; tick < 40; tick++) game.step(right);
    expect([game.coins, game.actor.getSnapshot().status]).toEqual([1, 'active']);
  });
});

test.each<[string, (level: any) => unknown]>([
  ['level.columns × rows is 10000000000', (level) => createWorld({ ...level, columns: 1e5, rows: 1e5 })],
  ['level.columns is 1000000000', (level) => createWorld({ ...level, columns: 1e9 })],
  ['level.tileSize is 257', (level) => createWorld({ ...level, tileSize: 257 })],
  ['level.cells[1] is 9', (level) => createWorld({ ...level, cells: [0, 9] })],
  ['level.spawn.x is NaN', (level) => createGame({ level: { ...level, spawn: { x: Number.NaN, y: 0 } } })],
  ['tileSize is 100000', () => tileShape('solid', 1e5)],
  ['tickRate is 0', (level) => createWorld(level, { tickRate: 0 })],
  ['world is an object', (level) => createCharacter({ world: level, position: level.spawn })],
  ['runtime is "fast"', (level) => createGame({ level, runtime: 'fast' as never })],
  ['tuning.runSpeed is 1e+21', (level) => createGame({ level, tuning: { runSpeed: 1e21 } })],
  ['tuning.height is 1025', (level) => createGame({ level, tuning: { height: 1025 } })],
  [
    'box.surface.friction is NaN',
    ({ spawn }) => {
      const query = (_, found) => found.box(0, 16, 16, 16, { surface: { friction: Number.NaN } });
      return createCharacter({
        world: createWorld({ tileSize: 16, bounds: { ...box, width: 16 }, query }),
        position: spawn,
      });
    },
  ],
  ['timeToApex is 0', () => jumpFromHeight({ height: 40, timeToApex: 0 })],
  [
    'uses after',
    (level) => createGame({ level, entities: [{ type: 'a', machine: createMachine({ after: { 9: {} } }) }] }),
  ],
])('refused at creation: %s', (words, attempt) => {
  expectRefusal(() => attempt(levelOf('P\n#')), words);
});

describe('damaged files', () => {
  const read = (name: string) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8');
  const values = [null, 'x', -7.5];

  test('a snapshot with any one value spoilt is refused with the game as it was, or plays on soundly', () => {
    const game = yardGame('compiled');
    game.spawn({ type: 'sledge', x: 0, y: 0, width: 8, height: 8 });
    game.spawn({ type: 'projectile', x: 0, y: 20, width: 2, height: 2, properties: { vx: 9 } });
    game.world.setTile(0, 0, tileShape('slope63Low:y'));
    const start = game.save();
    const hash = stateHash(game);
    for (let tick = 0; tick < 70; tick++) game.step(right);
    const snapshot = game.snapshot();
    const outcomes = { refused: 0, accepted: 0 };
    const problems: string[] = [];
    for (const [place, copy] of damaged(snapshot, values, /pixels\.\d\d|character\.context\./)) {
      game.load(start);
      try {
        game.restore(copy);
      } catch (error) {
        const named = error instanceof SurefootError && error.message.includes('snapshot.');
        if (!named || stateHash(game) !== hash) problems.push(`${place}: ${String(error)}`);
        outcomes.refused++;
        continue;
      }
      outcomes.accepted++;
      // Only its own machine knows what an entity's context may hold.
      if (/^entities\.\d\.context\.|^entities\.\d\.context /.test(place)) continue;
      try {
        game.step(jump);
        game.restore(JSON.parse(JSON.stringify(game.snapshot())));
      } catch (error) {
        problems.push(`${place}, later: ${String(error)}`);
      }
    }
    expect(problems).toEqual([]);
    expect(outcomes.refused).toBeGreaterThan(4 * outcomes.accepted);
  });

  test('a replay with any one value spoilt is refused in this package’s words, or plays', () => {
    const { hero, run, world } = rig('compiled', '[map]\n.P.\n###\n[entities]\nplatform 2,0 1x1');
    const recorder = record(hero);
    run(1, right);
    world.platforms[0].moveTo({ x: 1, y: 1 });
    world.setTile(0, 0, null);
    hero.setTuning({ gravity: 5 });
    hero.knockback({ x: 1, y: 1 });
    run(1, jump);
    const problems: string[] = [];
    for (const [place, copy] of damaged(recorder.stop(), values, /pixels\.|context\./)) {
      try {
        playReplay(copy, { runtime: 'compiled' });
      } catch (error) {
        if (!(error instanceof SurefootError) || !error.message.includes('replay'))
          problems.push(`${place}: ${String(error)}`);
      }
    }
    expect(problems).toEqual([]);
  });

  test.each<[string, (text: string) => unknown]>([
    ['not JSON, or is cut short', (text) => text.slice(0, 2000)],
    ['not JSON, or is cut short', () => ''],
    ['replay.format is "surefoot-game"', () => read('game-v1')],
    [
      'pieces[0][4].surface.friction is "n/a"',
      () => read('recorded/own-terrain.replay').replace('"friction":0.7', '"friction":"n/a"'),
    ],
    ['replay.version is 3', (text) => ({ ...JSON.parse(text), version: 3 })],
    ['a newer Surefoot', (text) => ({ ...JSON.parse(text), simulation: 999 })],
    ['for each of the 1000000000000 ticks', (text) => ({ ...JSON.parse(text), inputs: [[1e12, {}]] })],
    ['another level', (text) => text.replace('"openSides":false', '"openSides":true')],
  ])('a replay is refused: %s', (words, change) => {
    expectRefusal(() => playReplay(change(read('replay-v1')) as string, { abilities, entities }), words);
  });
});
