import { createCharacter, createCharacterMachine, createWorld } from '@surefoot/controller';
import { dash, shoot } from '@surefoot/controller/abilities';
import { describe, expect, test } from 'vitest';
import { assign, createActor, initialTransition, sendTo, setup, stateIn, transition, waitFor } from 'xstate';
import { field, levelOf } from './rig.js';

// What XState's manual says of any machine, tried on the character's.

const level = levelOf(field('platform 1,9 4x0.5 move=6,-2 speed=40'));
const tick = (input = {}) => ({ type: 'tick', input }) as const;
const viaJson = (value: unknown) => JSON.parse(JSON.stringify(value));
const plain = ({ value, context }: any) => viaJson({ value, context });
const inputAt = (i: number) => ({
  moveX: i % 40 < 25 ? 1 : -1,
  jump: i % 17 < 6,
  dash: i % 23 === 9,
  shoot: i % 5 === 0,
});

describe.each([
  ['no abilities', []],
  ['dash and shoot', [dash, shoot]],
])('the character’s machine with %s', (_, abilities: any) => {
  const position = { x: 300, y: 160 };
  function start() {
    const world = createWorld(level);
    const machine: any = createCharacterMachine(abilities, { world });
    return { world, machine, hero: createCharacter({ world, position, abilities }) };
  }

  test('`transition` reads its event, and changes neither its snapshot nor the character', () => {
    const { hero } = start();
    hero.step({ moveX: 1 });
    const heard: unknown[] = [];
    hero.on('*', (signal) => heard.push(signal));
    const snapshot: any = hero.actor.getSnapshot();
    const [before, stored] = [plain(snapshot), hero.snapshot()];
    const after = (event) => transition(snapshot.machine, snapshot, event)[0];
    const jumped = after(tick({ jump: true }));
    expect([jumped.hasTag('jump'), after(tick({ moveX: -1 })).context.facing, after({ type: 'kill' }).value]).toEqual([
      true,
      -1,
      'dead',
    ]);
    expect(plain(after(tick({ jump: true })))).toEqual(plain(jumped));
    after({ type: 'setModifier', name: 'boots', changes: { jumpSpeed: 9 } });
    after({ type: 'setGravityDirection', direction: 'up' });
    expect([plain(snapshot), hero.snapshot(), heard]).toEqual([before, stored, []]);
    hero.step({ jump: true });
    expect(plain(hero.actor.getSnapshot())).toEqual(plain(jumped));
  });

  test('`initialTransition` and `transition` alone play a run, and list its signals as actions', () => {
    const { hero, machine } = start();
    let [snapshot, actions]: any[] = initialTransition(machine, { position });
    const [heard, listed] = [[], []];
    hero.on('*', ({ type }) => heard.push(type));
    for (let i = 0; i < 60; i++) {
      [snapshot, actions] = transition(machine, snapshot, tick(inputAt(i)));
      listed.push(...actions.filter(({ type }) => type === 'xstate.emit').map(({ params }) => params.event.type));
      hero.step(inputAt(i));
    }
    expect([plain(snapshot), listed]).toEqual([plain(hero.actor.getSnapshot()), heard]);
    expect(heard).toContain('jumped');
  });

  test.each(['a bound machine', 'a character', 'a parent'])(
    'the persisted snapshot of %s goes on, through JSON',
    (of) => {
      const parentOf = (character) =>
        setup({ actors: { character } }).createMachine({
          invoke: { id: 'hero', src: 'character' },
          on: { tick: { actions: sendTo('hero', ({ event }) => event) } },
        });
      const logicOf = (machine) => (of === 'a parent' ? parentOf(machine) : machine);
      const heroOf = (actor) => (actor.getSnapshot().children.hero ?? actor).getSnapshot();
      const [ours, theirs] = [start(), start()];
      ours.hero.setTuning({ runSpeed: 77 });
      const first: any = of === 'a character' ? ours.hero.actor : createActor(logicOf(ours.machine)).start();
      const play = (actor, { world }, from, to) => {
        for (let i = from; i < to; i++) {
          world.step();
          actor.send(tick(inputAt(i)));
        }
      };
      play(first, ours, 0, 11);
      theirs.world.restore(viaJson(ours.world.snapshot()));
      const snapshot = viaJson(first.getPersistedSnapshot());
      const logic = of === 'a character' ? theirs.hero.actor.getSnapshot().machine : logicOf(theirs.machine);
      const seconds = [logic, logicOf(theirs.machine)].map((each) => createActor(each as any, { snapshot }).start());
      const { tick: now } = theirs.world;
      play(first, ours, 11, 60);
      for (const second of seconds) {
        theirs.world.restore({ ...theirs.world.snapshot(), tick: now } as any);
        play(second, theirs, 11, 60);
        expect(plain(heroOf(second))).toEqual(plain(heroOf(first)));
      }
      expect(heroOf(first).context.worldTick).toBe(60);
    },
  );

  test('a machine with no world restores in memory, and says what JSON needs', () => {
    const { world } = start();
    const machine: any = createCharacterMachine(abilities);
    const actor = createActor(machine, { input: { world, position } }).start();
    actor.send(tick({ jump: true }));
    const snapshot = actor.getPersistedSnapshot();
    const copy = createActor(machine, { snapshot }).start();
    for (const each of [actor, copy]) each.send(tick({ jump: true }));
    expect(plain(copy.getSnapshot())).toEqual(plain(actor.getSnapshot()));
    const { error } = createActor(machine, { snapshot: viaJson(snapshot) }).getSnapshot() as any;
    expect(error.message).toContain('createCharacterMachine(abilities, { world })');
  });

  test('`provide` replaces a guard and an action, and leaves the first machine as it was', () => {
    const { machine } = start();
    const after = (logic) => {
      const actor = createActor(logic, { input: { position } }).start();
      actor.send(tick({ jump: true, moveX: 1 }));
      return actor.getSnapshot();
    };
    expect(after(machine.provide({ guards: { mayJump: () => false } })).hasTag('run')).toBe(true);
    expect(after(machine.provide({ guards: { moving: stateIn('#dead'), mayJump: () => false } })).hasTag('idle')).toBe(
      true,
    );
    const takeOff = assign({ vy: -600, grounded: false, buffer: -1, coyote: -1 });
    expect(after(machine.provide({ actions: { takeOff } })).context.vy).toBe(-600);
    expect(after(machine).context.vy).toBe(-start().hero.tuning.jumpSpeed);
  });

  test('tags, `matches`, `can`, `toJSON` and `waitFor` work', async () => {
    const { hero } = start();
    const now = () => hero.actor.getSnapshot();
    const seen = () => [
      now().matches({ alive: 'grounded' }),
      now().matches({ alive: { airborne: 'jump' } }),
      now().hasTag('airborne'),
    ];
    expect([...seen(), now().matches('alive.grounded.idle' as never)]).toEqual([true, false, false, true]);
    const airborne = waitFor(hero.actor, (snapshot) => snapshot.hasTag('airborne'));
    hero.step({ jump: true });
    expect([...seen(), (await airborne) === now()]).toEqual([false, true, true, true]);
    hero.restore(viaJson(hero.snapshot()));
    expect([...seen(), viaJson(now()).tags.includes('jump')]).toEqual([false, true, true, true]);
    const canDie = now().can({ type: 'kill' });
    hero.kill();
    expect([canDie, now().can({ type: 'kill' }), now().matches('dead')]).toEqual([true, false, true]);
  });

  test('a snapshot never changes, and each event gives subscribers one', () => {
    const { hero, world } = start();
    const seen: [unknown, unknown][] = [];
    hero.actor.subscribe((snapshot) => seen.push([snapshot, plain(snapshot)]));
    for (let i = 0; i < 30; i++) {
      world.step();
      hero.step(inputAt(i));
    }
    expect(seen.length).toBe(30);
    for (const [snapshot, then] of seen) expect(plain(snapshot)).toEqual(then);
  });
});
