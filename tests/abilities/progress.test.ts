import { createCharacter, createWorld, defineAbility, playReplay, record, stateHash } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import { createGame } from '@surefoot/controller/game';
import { capture, fork, rewind } from '@surefoot/controller/tools';
import { gameOptionsFor, parseAscii } from '@surefoot/levels';
import { describe, expect, test } from 'vitest';
import { runtimes } from './stage.js';
import { down, jump, right, statesOf, twins, up } from './twins.js';

const { crouch, dash, doubleJump, shoot } = shipped;
const all = Object.values(shipped);
const field = (row = '.P') => `${`${'.'.repeat(30)}\n`.repeat(6)}${row.padEnd(30, '.')}\n${'#'.repeat(30)}`;
const throughJson = (value) => JSON.parse(JSON.stringify(value));

describe('switching abilities', () => {
  test('one that is off does nothing, and no press is kept for when it comes on', () => {
    const { hero, both, run, step } = twins(field(), [dash, shoot], { disabled: ['shoot', 'dash'] });
    expect(statesOf(run(3, { dash: true, shoot: true }))).toEqual(['idle']);
    expect([hero.disabled, hero.isIn('reloading')]).toEqual([['dash', 'shoot'], false]);
    both((each) => each.enable('dash'));
    expect([step().state, step({ dash: true }).state, hero.disabled]).toEqual(['idle', 'dash', ['shoot']]);
  });

  test.each([
    ['dash', 'dash', field(), { dash: true }],
    ['ladder', 'climb', '.H\n.H\nPH\n##', { ...right, ...up }],
    ['wallJump', 'wallSlide', '.#\nP#\n.#\n.#\n##', right],
    ['ledgeGrab', 'hang', 'P#\n.-\n.#\n..\n..\n##', right],
    ['ledgeGrab', 'mantle', 'P#\n..\n.#\n..\n..\n##', { moveX: 0.2, ...up }],
    ['crouch', 'crawl', field(), { ...right, ...down }],
    ['swim', 'swim', 'P\n~\n~\n#', {}],
    ['wallClimb', 'wallClimb', '.#\n.#\nP#\n##', { ...right, ...up, grab: true }],
    ['glide', 'glide', field(), jump],
  ])('switching %s off ends %s at once, and it does not start again', (name, state, level, input) => {
    const { hero, both, until, run } = twins(level, [shipped[name], shoot]);
    until(state, input);
    both((each) => each.disable(name));
    expect([hero.isIn('grounded') || hero.isIn('airborne'), hero.isIn(state), hero.body.height]).toEqual([
      true,
      false,
      14,
    ]);
    expect(statesOf(run(60, input))).not.toContain(state);
  });

  test('a region goes back to its start, and movement goes on', () => {
    const { hero, both, step } = twins(field(), [dash, shoot]);
    step({ dash: true, shoot: true });
    both((each) => each.disable('shoot'));
    expect([hero.isIn('loaded'), step().state]).toEqual([true, 'dash']);
  });

  test('a crouch that is switched off in a tunnel stands up outside it', () => {
    const { both, until, run } = twins('P.--....\n########', [crouch]);
    until(({ x }) => x > 44, { ...down, ...right });
    both((each) => each.disable('crouch'));
    expect([run(5).at(-1).height, run(40, { ...down, ...right }).at(-1).height]).toEqual([8, 14]);
  });

  test("transitions with the chart's guards, or none, are switched off too", () => {
    const hop = defineAbility({
      name: 'hop',
      actions: { hop: (_, tick) => tick.jump(100, 'hop'), drift: (c) => void (c.vx = 30) },
      transitions: [
        { from: 'grounded', on: 'decide', guard: 'onGround', to: 'jump', actions: ['hop'] },
        { from: 'alive', on: 'move', actions: ['drift', 'travel'] },
      ],
    });
    const { both, step } = twins(field(), [hop], { disabled: ['hop'] });
    expect(step()).toMatchObject({ state: 'idle', vx: 0 });
    const [hero] = both((each) => (each.enable('hop'), each));
    hero.step();
    expect([hero.state, hero.velocity.x]).toEqual(['jump', 30]);
  });

  test('refill gives back the air jump and the dash', () => {
    const { both, run, heard } = twins(field(), [dash, doubleJump]);
    const spend = () => [run(8), run(8, jump), run(12, { dash: true })];
    run(15, jump);
    spend();
    both((each) => each.refill());
    spend();
    expect([heard('jumped').map(({ kind }) => kind), heard('dashed').length]).toEqual([
      ['ground', 'double', 'double'],
      2,
    ]);
  });
});

describe.each(runtimes)('on the %s runtime', (runtime) => {
  const lone = (abilities = all, options = {}) => {
    const level = parseAscii(field());
    return createCharacter({ world: createWorld(level), position: level.spawn, abilities, runtime, ...options });
  };

  test('modifiers lie over the tuning, newest on top, and come off in any order', () => {
    const hero = lone();
    hero.setModifier('boots', { jumpSpeed: 380, runSpeed: 150 });
    hero.setModifier('mud', { runSpeed: 40, dashes: 0 });
    hero.setTuning({ runSpeed: 100, gravity: 700 });
    expect(hero.tuning).toMatchObject({ jumpSpeed: 380, runSpeed: 40, dashes: 0, gravity: 700 });
    hero.step(jump);
    expect(hero.velocity.y).toBe(-380);
    hero.setModifier('boots', null);
    expect(hero.modifiers).toEqual({ mud: { runSpeed: 40, dashes: 0 } });
    hero.setModifier('mud', null);
    expect([hero.tuning, hero.tuning.runSpeed]).toEqual([hero.baseTuning, 100]);
  });

  test('a modifier of the size resizes the body', () => {
    const hero = lone();
    hero.setModifier('big', { height: 28 });
    expect(hero.body.height).toBe(28);
    hero.setModifier('big', null);
    expect(hero.body.height).toBe(14);
  });

  test('snapshots and saves hold progress, and not setTuning', () => {
    const hero = lone();
    const [before, plain] = [hero.save(), hero.snapshot()];
    hero.disable('glide');
    hero.setModifier('boots', { jumpSpeed: 380 });
    const other = lone(all, { tuning: { runSpeed: 77 }, disabled: ['dash'] });
    other.restore(throughJson(hero.snapshot()));
    expect([other.disabled, other.tuning.jumpSpeed, other.tuning.runSpeed]).toEqual([['glide'], 380, 77]);
    expect([plain.version, hero.snapshot().version]).toEqual([1, 2]);
    hero.load(before);
    hero.step(jump);
    expect([hero.disabled, hero.velocity.y]).toEqual([[], -hero.baseTuning.jumpSpeed]);
  });

  test('a fork and a rewind do not turn a modifier into a setting', () => {
    const hero = lone();
    hero.setModifier('mud', { runSpeed: 40 });
    const [copy, moment] = [fork(hero), capture(hero)];
    hero.setModifier('mud', null);
    rewind(hero, moment);
    for (const each of [hero, copy]) expect([each.tuning.runSpeed, each.baseTuning.runSpeed]).toEqual([40, 120]);
  });

  const hook = defineAbility({
    name: 'hook',
    events: { caught: { at: { x: 0, y: 0 } }, cut: {} },
    memory: { hookY: 0 },
    guards: { isAbove: (c, tick) => (tick.received('caught')?.at.y ?? Infinity) < c.y },
    actions: {
      tie: (c, tick) => void (c.hookY = tick.received('caught').at.y),
      reel: (c) => void (c.vy = c.y > c.hookY ? -60 : 0),
    },
    states: { hooked: {} },
    transitions: [
      { from: ['grounded', 'airborne'], on: 'caught', guard: 'isAbove', to: 'hooked', actions: ['tie'] },
      { from: 'hooked', on: 'move', actions: ['reel', 'travel'] },
      { from: 'hooked', on: 'cut', guard: 'inAir', to: 'fall' },
    ],
  });

  test('an event that an ability declares reaches its guards and actions, and replays', () => {
    const hero = lone([hook, shoot]);
    const recorder = record(hero);
    hero.send({ type: 'caught', at: { x: 0, y: 200 } });
    expect(hero.state).toBe('idle');
    hero.send({ type: 'caught', at: { x: 0, y: 50 } });
    for (let i = 0; i < 60; i++) hero.step();
    expect([hero.state, hero.body.y]).toEqual(['hooked', 50]);
    (hero.actor ?? hero).send({ type: 'cut' });
    hero.step();
    hero.disable('hook');
    hero.send({ type: 'caught', at: { x: 0, y: 0 } });
    hero.step();
    const { character, firstDifference } = playReplay(JSON.stringify(recorder.stop()), { abilities: [hook, shoot] });
    expect([hero.state, character.state, firstDifference]).toEqual(['fall', 'fall', null]);
  });

  test.each([
    ['ability is "dahs"', (hero) => hero.enable('dahs')],
    ['disabled[0] is "glide"', () => lone([dash], { disabled: ['glide'] })],
    ['and it has none', () => lone([]).disable('dash')],
    ['modifiers.boots.jumpSpeed is -1', (hero) => hero.setModifier('boots', { jumpSpeed: -1 })],
    ['jumpSped', (hero) => hero.setModifier('boots', { jumpSped: 1 })],
    ['modifiers.boots is undefined', (hero) => hero.setModifier('boots')],
    ['event.type is "cought"', (hero) => hero.send({ type: 'cought' })],
    ['caught.at.y is "5"', (hero) => hero.send({ type: 'caught', at: { x: 0, y: '5' } })],
    ['caught.at.x is NaN', (hero) => hero.send({ type: 'caught', at: { x: Number.NaN, y: 0 } })],
    ['state is "hoked"', (hero) => hero.isIn('hoked')],
    [
      'snapshot.context.modifiers[0][1].gravity is "much"',
      (hero) => {
        const snapshot = hero.snapshot();
        hero.restore({ ...snapshot, context: { ...snapshot.context, modifiers: [['a', { gravity: 'much' }]] } });
      },
    ],
  ])('a mistake is refused, and changes nothing: %s', (words, call) => {
    const hero = lone([hook, dash]);
    const before = stateHash(hero);
    expect(() => call(hero)).toThrow(words);
    expect(stateHash(hero)).toBe(before);
  });

  test('two abilities may use the same private names', () => {
    const ticker = (name, period) =>
      defineAbility({
        name,
        memory: { timer: period, disabled: false },
        signals: { [name]: {} },
        count(c) {
          c.timer--;
        },
        guards: { ready: (c) => c.timer === 0 && !c.disabled },
        actions: {
          refill(c, tick) {
            c.timer = period;
            tick.signal(name, {});
          },
        },
        transitions: [{ from: 'alive', on: 'always', guard: 'ready', actions: ['refill'] }],
      });
    const abilities = [ticker('fast', 2), ticker('slow', 5)];
    const [first, second] = [lone(abilities), lone(abilities)];
    for (let i = 0; i < 3; i++) first.step();
    second.restore(throughJson(first.snapshot()));
    const heard = [];
    second.on('*', ({ type }) => heard.push(type));
    for (let i = 0; i < 5; i++) second.step();
    expect(heard).toEqual(['fast', 'slow', 'fast', 'fast']);
  });

  const quest = parseAscii(
    `[legend]\nD = entity powerup ability=dash\nR = entity powerup refill respawn=1\n[map]\n${field('.P.D..R')}`,
  );
  const newGame = () => createGame({ ...gameOptionsFor(quest), data: { hearts: 3, items: [] }, runtime });
  const play = (game, ticks, input?) => Array.from({ length: ticks }, () => game.step(input));
  const progressOf = ({ player, data }) => [player.disabled, player.modifiers, data];
  const atStart = [['dash'], {}, { hearts: 3, items: [] }];
  const later = [[], { boots: { jumpSpeed: 380 } }, { hearts: 2, items: [] }];

  function advance(game) {
    play(game, 20, right);
    game.player.setModifier('boots', { jumpSpeed: 380 });
    game.setData({ hearts: 2 });
    return game;
  }

  test('a death keeps progress, a snapshot holds it, and a restart gives it up', () => {
    expect(progressOf(newGame())).toEqual(atStart);
    const game = advance(newGame());
    game.player.kill();
    play(game, 60);
    expect([game.player.state, progressOf(game)]).toEqual(['idle', later]);
    const loaded = newGame();
    loaded.restore(throughJson(game.snapshot()));
    expect([progressOf(loaded), loaded.entities[0].state]).toEqual([later, 'collected']);
    game.restart();
    expect([progressOf(game), game.entities[0].state]).toEqual([atStart, 'idle']);
  });

  test('a replay that starts late still restarts to the start', () => {
    const game = advance(newGame());
    const recorder = record(game);
    game.on('powerupTaken', () => game.setData({ items: ['dash'] }));
    play(game, 5);
    game.restart();
    play(advance(game), 5, { dash: true });
    const played = playReplay(JSON.stringify(recorder.stop()), {
      abilities: all,
      entities: gameOptionsFor(quest).entities,
    });
    expect([played.firstDifference, played.game.data]).toEqual([null, { hearts: 2, items: ['dash'] }]);
  });

  test('a refill comes back after its time', () => {
    const game = newGame();
    const refill = game.entities[1];
    while (refill.state === 'idle') game.step(right);
    play(game, 59, right);
    expect(refill.state).toBe('collected');
    game.step(right);
    expect(refill.state).toBe('idle');
  });

  test('data is a frozen copy, must be JSON, and gains the fields that a newer game starts with', () => {
    const game = newGame();
    const items = ['rope'];
    game.setData({ items });
    items.push('lamp');
    expect(() => game.data.items.push('lamp')).toThrow(TypeError);
    expect(() => game.setData({ hearts: Number.NaN })).toThrow('data.hearts is NaN');
    const newer = createGame({ ...gameOptionsFor(quest), data: { hearts: 5, stars: 0 } });
    newer.restore(game.snapshot());
    expect(newer.data).toEqual({ hearts: 3, items: ['rope'], stars: 0 });
  });
});

test("a misspelt powerup is refused, and one that is the game's own affair is left alone", () => {
  const level = (words: string) => parseAscii(`[map]\nP.\n##\n[entities]\nentity powerup 1,0 ${words}`);
  expect(() => gameOptionsFor(level('ability=doublejump'))).toThrow('Did you mean "doubleJump"?');
  for (const words of ['ability=fireball', 'kind=mushroom'])
    expect(createGame(gameOptionsFor(level(words))).entities).toEqual([]);
  expect(gameOptionsFor(level('ability=dash'), { abilities: ['dash'] }).disabled).toBeUndefined();
});

test('with ceilingHangTime, a jump that meets the edge of a roof rises on past it', () => {
  const top = (ceilingHangTime: number) => {
    const tuning = { ceilingHangTime, cornerCorrection: 0 };
    const { until, heard } = twins('....\n....\n....\n##..\n....\n.P..\n####', [], { tuning, at: { x: 20, y: 96 } });
    const frames = until(({ grounded }) => grounded, { ...jump, ...right });
    return [Math.min(...frames.map(({ y }) => y)) < 70, heard('bumped').length];
  };
  expect([top(0), top(0.15)]).toEqual([
    [false, 1],
    [true, 1],
  ]);
});
