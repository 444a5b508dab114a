import { readFileSync } from 'node:fs';
import {
  createCharacter,
  createWorld,
  openReplay,
  parseReplay,
  playReplay,
  record,
  stateHash,
} from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, jump, rig, right, runtimes } from '../behaviour/rig.js';
import { entities } from './kinds.js';
import { abilities, runs, yardGame } from './runs.js';

const text = (name: string) => readFileSync(new URL(`fixtures/recorded/${name}.replay.json`, import.meta.url), 'utf8');
const viaJson = <T>(value: T): T => JSON.parse(JSON.stringify(value));
const code = { abilities, entities };

describe.each(Object.keys(runs))('the committed replay "%s"', (name) => {
  test.each(runtimes)('matches on the %s runtime', (runtime) => {
    const { message, ticks } = playReplay(text(name), { ...code, runtime });
    const advice = 'If the change is meant, raise SIMULATION_VERSION and run `npm run record:replays`';
    expect(message, advice).toBe(`All ${ticks} ticks match the recording.`);
  });

  test('is what recording it again gives', () => {
    const { inputs, hashes } = JSON.parse(text(name));
    expect(runs[name]({ runtime: 'compiled' })).toMatchObject({ inputs, hashes });
  });

  test('stays in sync when every tick is undone through JSON and played again', () => {
    const playback = openReplay(text(name), { ...code, runtime: 'compiled' });
    const { game, character } = playback;
    const parts = () => (game ? [game] : [character.world, character]);
    const subject = game ?? character;
    while (playback.step()) {
      const [hash, snapshots] = [stateHash(subject), parts().map((part) => viaJson(part.snapshot()))];
      // A tick of something else, so that whatever a snapshot leaves out is wrong from here on.
      if (!game) character.world.step();
      subject.step({ moveX: -1, jump: playback.tick % 2 === 0 });
      parts().forEach((part, i) => part.restore(snapshots[i] as never));
      expect(stateHash(subject)).toBe(hash);
    }
    expect(playback.firstDifference).toBeNull();
  });
});

test('a game stays in sync when it is made anew from JSON, all along a replay', () => {
  const playback = openReplay(text('game'), { ...code, runtime: 'compiled' });
  const { game } = playback;
  while (playback.step()) {
    if (playback.tick % 20 !== 0) continue;
    const [saved, fresh] = [game.save(), yardGame('compiled')];
    fresh.player.setTuning(game.player.tuning);
    fresh.restore(viaJson(game.snapshot()));
    const [ours, theirs] = [game, fresh].map((each) => [1, 2, 3].map(() => (each.step(right), stateHash(each))));
    expect(theirs).toEqual(ours);
    game.load(saved);
  }
  expect(playback.firstDifference).toBeNull();
});

test('the committed replays are worth comparing: they reach slopes, platforms, abilities and host calls', () => {
  const seen = new Set<string>();
  for (const name of Object.keys(runs)) {
    const playback = openReplay(text(name), { ...code, runtime: 'compiled' });
    const { character, game } = playback;
    for (const source of [character, game]) source?.on('*', ({ type }) => seen.add(type));
    while (playback.step()) seen.add(character.state).add(character.slope ? 'slope' : '');
    for (const { method } of JSON.parse(text(name)).calls) seen.add(method);
  }
  const wanted = 'slope boarded bounced hurt died climb dash shot coinCollected checkpointReached broke entered';
  const calls = 'spawn remove restore restart send setTile setTuning moveBox teleportBox removeBox addZone enter';
  expect(`${wanted} ${calls}`.split(' ').filter((word) => !seen.has(word))).toEqual([]);
});

describe('recording and playing', () => {
  function short() {
    const { hero, run } = rig('actor', field());
    const recorder = record(hero);
    run(20, right);
    hero.impulse({ x: 0, y: -100 });
    run(15, { ...right, ...jump });
    const replay = recorder.stop();
    run(5);
    expect(recorder.ticks).toBe(35);
    return viaJson(replay) as any;
  }

  test('inputs are kept as runs, and the host’s calls by tick', () => {
    expect(short()).toMatchObject({
      format: 'surefoot-replay',
      inputs: [
        [20, right],
        [15, { ...right, ...jump }],
      ],
      calls: [{ tick: 20, args: [{ type: 'impulse', velocity: { x: 0, y: -100 } }] }],
    });
  });

  test.each<[number, (replay) => unknown]>([
    [1, (replay) => (replay.tuning.acceleration = 1600.0000001)],
    [21, (replay) => replay.calls.pop()],
    [21, (replay) => delete replay.inputs[1][1].jump],
    [35, (replay) => (replay.hashes = `${replay.hashes.slice(0, -8)}00000000`)],
  ])('playing names tick %d as the first that differs, and goes on to the end', (tick, change) => {
    const replay = short();
    change(replay);
    expect(playReplay(replay)).toMatchObject({
      tick: 35,
      firstDifference: tick,
      message: `Tick ${tick} of 35 is the first that differs.`,
    });
  });

  test('one from an older simulation plays, and says that it may differ', () => {
    const { mayDiffer, message, tick } = playReplay({ ...short(), simulation: 0 });
    expect([mayDiffer, tick, message]).toEqual([true, 35, expect.stringContaining('so it may differ')]);
  });

  test('text with a byte-order mark and Windows line ends opens', () => {
    const replay = short();
    expect(parseReplay(`\uFEFF${JSON.stringify(replay, null, 2).replaceAll('\n', '\r\n')}\r\n`)).toEqual(replay);
  });

  test('an engine’s own vectors, and one input object that is changed in place, are recorded by value', () => {
    class Vector {
      x = 30;
      y = -50;
      readonly owner = this;
    }
    const { hero, step, world } = rig('compiled', field('platform 9,2 1x1'));
    const recorder = record(hero);
    const [vector, input] = [new Vector(), { moveX: 1, menu: 'open' }];
    hero.impulse(vector);
    hero.teleport(vector, { keepSpeed: true });
    world.platforms[0].moveTo(vector);
    step(input);
    input.moveX = vector.x = -1;
    step(input);
    expect(playReplay(JSON.stringify(recorder.stop()))).toMatchObject({ tick: 2, firstDifference: null });
  });

  test('a rewind across a door is recorded', () => {
    const { hero, run, level } = rig('compiled', field());
    const recorder = record(hero);
    run(5, right);
    const before = hero.snapshot();
    hero.enter(createWorld({ ...level, openSides: true }), level.spawn);
    hero.step(jump);
    hero.restore(before);
    run(5, right);
    expect(playReplay(JSON.stringify(recorder.stop()))).toMatchObject({ tick: 11, firstDifference: null });
  });

  test('other characters in the same world do not disturb a recording', () => {
    const { hero, world, step } = rig('compiled', field('platform 1,159px 64x4px move=3,-3'));
    const other = createCharacter({ world, position: hero.position });
    const recorder = record(hero);
    for (let tick = 0; tick < 30; tick++) other.step(step(right).grounded ? jump : {});
    expect(playReplay(recorder.stop())).toMatchObject({ tick: 30, firstDifference: null });
  });

  test('it says which code a replay needs', () => {
    expect(() => playReplay(text('game'), { entities })).toThrow('needs "wallJump" among its abilities');
    expect(() => playReplay(text('game'), { abilities })).toThrow('needs "crate" among its entities');
  });
});
