import { defineAbility, SurefootError } from '@surefoot/controller';
import { describe, expect, test } from 'vitest';
import { field, jump, rig, runtimes } from './rig.js';

const define = (parts: object) => defineAbility({ name: 'a', ...parts } as any);
const always = { guards: { yes: () => true } };

test.each<[string, object]>([
  ['ability.name is "my ability"', { name: 'my ability' }],
  ['a.transition (a list of 0) is unknown', { transition: [] }],
  ['a.tuning.lift.default is undefined', { tuning: { lift: {} } }],
  ['tuning.lift is 5; it must be a number from 0 to 1', { tuning: { lift: { default: 5, max: 1 } } }],
  ['a.memory.path is a list of 0', { memory: { path: [] } }],
  ['a.guards.yes is true; it must be a function', { guards: { yes: true } }],
  ['a.states.hover uses `after`', { states: { hover: { after: {} } } }],
  ['a.states.hover uses `invoke`', { states: { hover: { invoke: {} } } }],
  ['a.states.hover uses `type`', { states: { hover: { type: 'history' } } }],
  ['a.states.hover.entry is "fly"', { states: { hover: { entry: ['fly'] } } }],
  ['a.states.hover.parent is "dead"', { states: { hover: { parent: 'dead' } } }],
  ['a.states.hover.initial is undefined', { states: { hover: { region: true } } }],
  [
    'a state that does not lie inside this one',
    { states: { b: { parent: 'c', initial: 'c' }, c: { parent: 'b', initial: 'b' } } },
  ],
  ['a.transitions[0].on is "tick"', { transitions: [{ from: 'idle', on: 'tick' }] }],
  ['a.transitions[0].guard is undefined', { transitions: [{ from: 'idle', on: 'always', to: 'run' }] }],
  ['a.transitions[0].guard is "may"', { transitions: [{ from: 'idle', on: 'decide', guard: 'may' }] }],
  ['a.transitions[0].from is "walk"', { transitions: [{ from: 'walk', on: 'decide' }] }],
  ['a.transitions[0].to is "dead"', { transitions: [{ from: 'idle', on: 'decide', to: 'dead' }] }],
  ['The state "jump" of ability a is already used by the character itself', { states: { jump: {} } }],
  ['The memory field "vx" of ability a is already used', { memory: { vx: 0 } }],
  ['The tuning field "gravity" of ability a is already used', { tuning: { gravity: { default: 1 } } }],
  ['a button is "moveX"', { buttons: ['moveX'] }],
])('a bad ability is refused: %s', (words, parts) => {
  const attempt = () => rig('compiled', field(), { abilities: [define(parts)] });
  expect(attempt).toThrow(SurefootError);
  expect(attempt).toThrow(words);
});

test('two abilities cannot use one public name', () => {
  const abilities = [define({ signals: { fuel: {} } }), define({ name: 'b', signals: { fuel: {} } })];
  expect(() => rig('actor', field(), { abilities })).toThrow('"fuel" of ability b is already used by ability a');
  expect(() => rig('actor', field(), { abilities: [abilities[0], abilities[0]] })).toThrow('already used');
});

describe.each(runtimes)('abilities, %s', (runtime) => {
  const rival = (name: string, from: string, priority?: number) =>
    define({
      name,
      states: { [name]: {} },
      transitions: [{ from, on: 'decide', guard: 'mayJump', to: name, priority }],
    });
  const winner = (...abilities) => rig(runtime, field(), { abilities }).step(jump).state;

  test('the innermost state goes first, then priority, then the chart’s own, then the order given', () => {
    expect(winner(rival('a', 'alive', 9))).toBe('jump');
    expect(winner(rival('a', 'grounded', 9), rival('b', 'idle', -9))).toBe('b');
    expect(winner(rival('a', 'grounded', 1), rival('b', 'grounded', 2))).toBe('b');
    expect(winner(rival('a', 'grounded'))).toBe('jump');
    expect(winner(rival('a', 'idle'), rival('b', 'idle'))).toBe('a');
    expect(winner(rival('b', 'idle'), rival('a', 'idle'))).toBe('b');
  });

  test('a region changes nothing in the signals of a landing that kills', () => {
    const states = { gun: { region: true, initial: 'ready' }, ready: { parent: 'gun' } };
    const map = field('platform 2,9 1x1\nhazard 32,142px 16x2px');
    const { run, signals } = rig(runtime, map, { abilities: [define({ states })], position: { x: 40, y: 100 } });
    run(30);
    expect(signals.map(({ type }) => type)).toEqual(['entered', 'landed', 'boarded', 'alighted', 'died']);
  });

  test('memory is in snapshots, and starts afresh at a respawn', () => {
    const { hero, run } = rig(runtime, field(), {
      abilities: [define({ memory: { age: 10 }, count: (c) => c.age++ })],
    });
    run(5);
    const saved = JSON.stringify(hero.snapshot());
    hero.respawn(hero.position);
    expect(hero.context.age).toBe(10);
    hero.restore(JSON.parse(saved));
    expect(hero.context.age).toBe(15);
  });

  test('transitions that never rest end in an error, not a hang', () => {
    const transitions = [{ from: 'jump', on: 'always', guard: 'yes', to: 'fall' }];
    const { step } = rig(runtime, field(), { abilities: [define({ ...always, transitions })] });
    expect(() => step(jump)).toThrow('Infinite loop');
  });

  test.each(['vx', 'vy', 'carryX'])('an ability that makes %s NaN is named as the cause, and spoils nothing', (key) => {
    const actions = { spoil: (c) => c.moveX > 0 && (c[key] = Number.NaN) };
    const transitions = [{ from: 'idle', on: 'move', actions: ['spoil', 'travel'] }];
    const { step, run } = rig(runtime, field(), { abilities: [define({ actions, transitions })] });
    expect(() => step({ moveX: 1 })).toThrow(`context.${key} is NaN`);
    expect(run(30).at(-1)).toMatchObject({ x: 40, y: 160, state: 'idle' });
  });

  test('an action that throws throws from the step, and the tick is as if it had not been', () => {
    const actions = {
      fail(_, tick) {
        if (tick.held('run')) throw new Error('no fuel');
      },
    };
    const transitions = [{ from: 'jump', on: 'move', actions: ['move', 'fail'] }];
    const { hero, step, signals } = rig(runtime, field(), { abilities: [define({ actions, transitions })] });
    const before = hero.snapshot();
    expect(() => step({ ...jump, run: true })).toThrow('no fuel');
    // The compiled runtime changes its context in place, so there the host must go back.
    if (runtime === 'compiled') hero.restore(before);
    expect(hero.snapshot()).toEqual(before);
    expect(step(jump).vy).toBe(-400);
    expect(signals.map(({ type }) => type)).toEqual(['jumped']);
  });
});

test.each(runtimes)('a platform still pushes a body whose ability has just looked far away, %s', (runtime) => {
  const lookout = defineAbility({
    name: 'lookout',
    guards: { seesWall: (c, tick) => tick.solid(c.x + 500, c.y, 1, 1) },
    states: { alarmed: { parent: 'grounded' } },
    transitions: [{ from: 'idle', on: 'always', guard: 'seesWall', to: 'alarmed' }],
  });
  const { hero, world, run } = rig(runtime, field('platform 5,8 1x2 path=2,8 speed=2880 paused'), {
    abilities: [lookout],
  });
  run(4);
  world.platforms[0].goTo(1);
  run(1);
  expect([hero.body.x + hero.body.width, hero.position.y]).toEqual([32, 160]);
});
