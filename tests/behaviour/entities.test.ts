import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createCharacter, createWorld, playReplay, record } from '@surefoot/controller';
import { dash, shoot } from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { assign, createMachine, enqueueActions, fromCallback, raise, sendParent, sendTo, spawnChild } from 'xstate';
import { field, levelOf, rig, runtimes } from './rig.js';

const BOX = { x: 200, y: 140, width: 16, height: 16 };

afterEach(() => vi.restoreAllMocks());

describe.each(runtimes)('%s', (runtime) => {
  function withBell(config, kind = {}) {
    const entities = [{ type: 'bell', machine: createMachine(config), ...kind }];
    const game = createGame({ level: levelOf(field('entity bell 20,9')), entities, runtime, abilities: [shoot] });
    const heard: any[] = [];
    game.on('*', (signal) => heard.push(signal));
    return { game, heard, entities };
  }

  describe('a handle to what is gone touches nothing', () => {
    test.each([
      ['addZone', 'restart'],
      ['addPlatform', 'restart'],
      ['addZone', 'restore'],
      ['addPlatform', 'load'],
    ])('%s, then %s', (add, undo) => {
      const { game } = withBell({});
      const start = undo === 'load' ? game.save() : game.snapshot();
      const old = game.world[add](BOX);
      game[undo](start);
      const young = game.world[add](BOX);
      const before = game.snapshot();
      old.remove();
      for (const call of ['teleport', 'moveTo'])
        expect(() => old[call]({ x: 201, y: 140 })).toThrow('has been removed');
      expect(() => old.pause()).toThrow('has been removed');
      expect([young.id, game.snapshot()]).toEqual([old.id, before]);
    });

    test('an entity, its actor and its character, when another has taken its id', () => {
      const { game } = withBell({ initial: 'a', states: { a: { on: { go: 'b' } }, b: {} } }, { character: {} });
      const old: any = game.spawn({ type: 'bell', ...BOX });
      game.restart();
      const young = game.spawn({ type: 'bell', ...BOX });
      const before = game.snapshot();
      old.send({ type: 'go' });
      old.actor.send({ type: 'go' });
      old.character.kill();
      old.character.actor?.send({ type: 'kill' });
      expect([young.id, game.snapshot()]).toEqual([old.id, before]);
    });
  });

  describe('an entity’s signal is heard', () => {
    test.each([{ from: 'north' }, { from: 'player' }, { from: 7 }, {}])('with the data %o', (data) => {
      const rang = vi.fn();
      const { game, heard } = withBell(
        { on: { ring: { actions: sendParent({ type: 'rang', ...data }) } } },
        { rules: { rang } },
      );
      game.entities[0].send({ type: 'ring' });
      expect([heard, rang.mock.calls.length]).toEqual([[{ type: 'rang', id: 'bell-1', ...data }], 1]);
    });

    test('from its first state, placed or spawned, and not again when a restore makes it anew', () => {
      const born = vi.fn();
      const { game, heard } = withBell(
        { initial: 'a', states: { a: { entry: sendParent({ type: 'born' }) } } },
        { rules: { born } },
      );
      game.step();
      game.spawn({ type: 'bell', ...BOX });
      const both = game.snapshot();
      game.remove('bell-2');
      game.restore(both);
      expect([heard.map(({ id }) => id), born.mock.calls.length]).toEqual([['bell-1', 'bell-2'], 2]);
    });

    test.each(['tick', 'died', 'jumped'])(
      'when it is named %s, and the game does not take it for the player’s',
      (type) => {
        const { game, heard } = withBell({ on: { ring: { actions: sendParent({ type }) } } });
        game.entities[0].send({ type: 'ring' });
        expect([heard, game.deaths, game.actor.getSnapshot().value]).toEqual([[{ type, id: 'bell-1' }], 0, 'playing']);
      },
    );
  });

  describe('what a restore would lose is refused', () => {
    const child = fromCallback(() => {});
    const ending = { initial: 'a', states: { a: { on: { go: 'b' } }, b: { type: 'final' } } };

    test.each<[string, object]>([
      ['after', { after: { 100: {} } }],
      ['a delay', { on: { go: { actions: raise({ type: 'late' }, { delay: 100 }) } } }],
      ['a delay', { entry: sendParent({ type: 'late' }, { delay: 100 }) }],
      ['a delay', { exit: sendTo(({ self }) => self, { type: 'late' }, { delay: 0 }) }],
      ['a child actor', { on: { go: { actions: spawnChild(child) } } }],
      ['a child actor', { context: ({ spawn }) => (spawn(child), {}) }],
      ['a final state', ending],
      ['a final state', { type: 'parallel', states: { one: ending, two: ending } }],
    ])('%s, when the game is made (%#)', (feature, config) => {
      expect(() => withBell(config)).toThrow(`uses ${feature} at`);
    });

    test.each<[string, unknown]>([
      ['a delay', enqueueActions(({ enqueue }) => enqueue.raise({ type: 'late' }, { delay: 100 }))],
      ['a child actor', enqueueActions(({ enqueue }) => enqueue.spawnChild(child))],
      ['a child actor', assign(({ spawn }) => (spawn(child), {}))],
    ])('%s that shows only when it runs, with nothing changed (%#)', (feature, actions) => {
      const { game } = withBell({ initial: 'a', states: { a: { on: { go: { target: 'b', actions } } }, b: {} } });
      const before = game.snapshot();
      expect(() => game.entities[0].send({ type: 'go' })).toThrow(`uses ${feature} at`);
      expect(game.snapshot()).toEqual(before);
    });

    test('but a final state that ends only a region works, also after a restore', () => {
      const both = {
        type: 'parallel',
        states: { one: ending, two: { ...ending, states: { a: { on: { on: 'b' } }, b: { type: 'final' } } } },
      };
      const config = { initial: 'both', states: { both: { ...both, onDone: 'over' }, over: {} } };
      const [{ game }, { game: fresh }] = [withBell(config), withBell(config)];
      game.entities[0].send({ type: 'go' });
      fresh.restore(JSON.parse(JSON.stringify(game.snapshot())));
      fresh.entities[0].send({ type: 'on' });
      expect(fresh.entities[0].state).toBe('over');
    });
  });

  describe('a snapshot with a damaged context is refused, with nothing changed', () => {
    const damage = [undefined, null, 'far', 1e99, [], {}];
    test.each(['x', 'y', 'vx', 'vy', 'range', 'owner'])('a projectile’s %s', (key) => {
      const { game } = withBell({});
      game.step({ shoot: true });
      const text = JSON.stringify(game.snapshot());
      game.step();
      const before = game.snapshot();
      for (const value of damage.filter((each) => key !== 'owner' || each !== 'far')) {
        const snapshot = JSON.parse(text);
        snapshot.entities.at(-1).context[key] = value;
        expect(() => game.restore(JSON.parse(JSON.stringify(snapshot)))).toThrow(`context.${key} is`);
      }
      expect(game.snapshot()).toEqual(before);
    });

    test('a number of a kind of the user’s', () => {
      const { game } = withBell({ context: { rings: 0 } });
      game.spawn({ type: 'bell', ...BOX });
      const snapshot: any = game.snapshot();
      snapshot.entities[0].context.rings = 'many';
      expect(() => game.restore(snapshot)).toThrow('context.rings is "many"');
    });
  });

  describe('stop()', () => {
    test('stops every actor of a game, and later calls do nothing', () => {
      const { game, heard } = withBell({}, { character: {} });
      const actors = [game.actor, ...Object.values<any>(game.actor.getSnapshot().children)];
      const before = game.snapshot();
      game.stop();
      game.step({ jump: true });
      game.player.kill();
      game.restart();
      game.stop();
      expect(actors.map((actor) => actor.getSnapshot().status)).toEqual(Array(4).fill('stopped'));
      expect([game.snapshot(), heard]).toEqual([before, []]);
    });

    test('may be called by a listener or a rule', () => {
      const { hero, run } = rig(runtime, field());
      hero.on('jumped', () => hero.stop());
      expect(new Set(run(5, { jump: true }).map(({ y }) => y)).size).toBe(1);
      const { game } = withBell({}, { step: (_, { stop }: any) => stop.call(game) });
      game.step();
      game.step();
      expect(game.world.tick).toBe(1);
    });

    test('leaves nothing that holds on to a character or a game, though their world and level live on', async () => {
      setFlagsFromString('--expose-gc');
      const level = levelOf(field('coin 5,5'));
      const world = createWorld(level);
      const other = createCharacter({ world, position: { x: 100, y: 160 }, solid: true, runtime });
      const refs = (() => {
        const hero = createCharacter({ world, position: { x: 100, y: 140 }, solid: true, runtime });
        const game = createGame({ level, runtime, abilities: [shoot] });
        for (let tick = 0; tick < 20; tick++) {
          world.step();
          hero.step();
          other.step();
          game.step({ shoot: true });
        }
        hero.stop();
        game.stop();
        other.step();
        return [hero, game].map((each) => new WeakRef(each));
      })();
      const freed = () => {
        runInNewContext('gc')();
        return refs.map((ref) => ref.deref() === undefined);
      };
      // V8's optimiser, on its own thread, holds the objects of a function until it has compiled it.
      await expect.poll(freed, { timeout: 4000 }).toEqual([true, true]);
      expect(other.state).toBe('idle');
    });
  });

  test('a game warns once of a signal that it never sends, and names the likely one', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { game } = withBell({}, { signals: { landed: {} } });
    const [players, misspelt] = runtime === 'actor' ? ['died', 'coinColected'] : ['shot', 'coincollected'];
    for (const type of [players, players, misspelt, 'landed', 'rang', 'restarted', '*']) game.on(type, () => {});
    expect(warn.mock.calls).toEqual([
      [expect.stringContaining(`"${players}". Did you mean game.player.on('${players}')?`)],
      [expect.stringContaining(`"${misspelt}". Did you mean coinCollected?`)],
    ]);
  });
});

test.each<[string, (hero, meddle) => unknown]>([
  ['actor.subscribe', (hero, meddle) => hero.actor.subscribe(meddle)],
  ['actor.on', (hero, meddle) => hero.actor.on('jumped', meddle)],
  ['a listener', (hero, meddle) => hero.on('jumped', meddle)],
])('a call from %s is in the replay', (_, listen) => {
  const { hero, run } = rig('actor', field());
  const recorder = record(hero);
  let left = 1;
  listen(hero, () => left-- > 0 && hero.impulse({ x: 300, y: 0 }));
  run(20, { jump: true });
  const replay = recorder.stop();
  expect([replay.calls.length, playReplay(replay).firstDifference]).toEqual([1, null]);
});

describe('a misspelt input', () => {
  function warningsFor(input: object, runtime = 'compiled'): unknown[] {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { run } = rig(runtime, field(), { abilities: [dash] });
    run(3);
    run(3, input);
    return warn.mock.calls.flat();
  }

  test.each([
    ['jmup', 'jump', 'actor'],
    ['Jump', 'jump', 'compiled'],
    ['junp', 'jump', 'compiled'],
    ['movey', 'moveY', 'compiled'],
    ['move_x', 'moveX', 'actor'],
    ['dahs', 'dash', 'compiled'],
  ])('%s gets one warning, which names %s', (word, meant, runtime) => {
    expect(warningsFor({ [word]: true }, runtime)).toEqual([
      expect.stringContaining(`"${word}" does nothing. Did you mean "${meant}"?`),
    ]);
  });

  test('one that first comes late in a run gets it too', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { run } = rig('compiled', field());
    run(300);
    run(32, { jupm: true } as never);
    expect(warn.mock.calls.length).toBe(1);
  });

  test('the host’s own fields, and the buttons of abilities that it lacks, get none', () => {
    const fields = 'grab shoot dash run gun pump pause rush data mouseX menu duck jumpPressed'.split(' ');
    expect(warningsFor(Object.fromEntries(fields.map((key) => [key, true])))).toEqual([]);
    expect(warningsFor({ jump: false, jumps: 2 })).toEqual([]);
  });
});
