import { playReplay, record } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runtimes, stage, times } from './stage.js';

const all = Object.values(shipped);
const cliff = ['.......#.', '......P#.', ...times(19, '.......#.'), '#########'];
const cases = runtimes.flatMap((runtime) => [
  [runtime, 'in order', all],
  [runtime, 'reversed', all.toReversed()],
]);

describe.each(cases)('on the %s runtime, %s', (runtime, _, abilities) => {
  test('a wall jump comes before the double jump, and does not spend it', () => {
    const { play, jumps } = stage(cliff, abilities, runtime);
    play({ moveX: 1 }, 20);
    play({ jump: true }, 12);
    play();
    play({ jump: true });
    expect(jumps()).toEqual(['wall', 'double']);
  });

  test('a buffered press on landing beside a wall is a ground jump', () => {
    const { hero, play, until, jumps } = stage(cliff, abilities, runtime);
    until({}, () => hero.position.y > 21 * 16 - 16);
    play({ jump: true }, 8);
    expect(jumps()).toEqual(['ground']);
  });

  test('a coyote jump beside a wall is a ground jump', () => {
    const { hero, play, until, jumps } = stage(['..#', 'P.#', '#.#', ...times(6, '..#'), '###'], abilities, runtime);
    until({ moveX: 1 }, () => hero.contacts.right);
    play({ moveX: 1, jump: true });
    expect(jumps()).toEqual(['ground']);
  });

  test('during the steering lock of a wall jump, a dash and a shot go where they are aimed', () => {
    const { play, sent } = stage(cliff, abilities, runtime);
    play({ moveX: 1 }, 20);
    play({ jump: true }, 6);
    play({ moveX: 1, dash: true, shoot: true });
    expect([sent('dashed')[0].direction.x, sent('shot')[0].velocity.x]).toEqual([1, 320]);
  });

  test('jump and dash on one tick are a jump, then a dash', () => {
    const { hero, play } = stage(['.P....', '######'], abilities, runtime);
    play({ jump: true, dash: true });
    expect(hero.state).toBe('jump');
    play({ jump: true, dash: true });
    expect(hero.state).toBe('dash');
  });

  test('a ladder gives back the dash and the double jump', () => {
    const { hero, play, until, jumps, sent } = stage(
      [...times(4, '...H..'), 'P..H..', ...times(9, '...H..'), '######'],
      abilities,
      runtime,
    );
    play({ jump: true }, 5);
    play({ dash: true }, 9);
    until({ moveY: -1 }, () => hero.state === 'climb');
    play({}, 10);
    play({ jump: true }, 5);
    play();
    play({ jump: true });
    play({ dash: true });
    expect([jumps(), sent('dashed').length]).toEqual([['double', 'ladder', 'double'], 2]);
  });
});

describe('under random input', () => {
  const yard = [
    '#..........#',
    '#.H=....#..#',
    '#.H.....#H.#',
    '#.H..==..H.#',
    '#.H......H.#',
    '#.H.P./\\.H.#',
    '###~~~####~#',
    '###~~~--~~~#',
    '############',
  ];
  const mirrored = yard.map((row) => row.split('').reverse().join('').replace('\\/', '/\\'));
  const axis = fc.constantFrom(-1, 0, 1);
  const rare = fc.constantFrom(true, false, false, false);
  const input = fc.record({ moveX: axis, moveY: axis, jump: fc.boolean(), dash: rare, shoot: rare, grab: rare });
  const script = fc
    .array(fc.tuple(input, fc.integer({ min: 1, max: 14 })), { minLength: 50, maxLength: 50 })
    .map((runs) => runs.flatMap(([held, ticks]) => Array(ticks).fill(held)));
  const pose = ({ hero }) => [hero.state, hero.position, hero.velocity];

  test.each([
    ['all ten', fc.constant(all), 3],
    ['any of them', fc.shuffledSubarray(all, { minLength: 2 }), 10],
  ])('%s do the same in either order, on either runtime', (_, lists, numRuns) => {
    const property = fc.property(lists, script, (abilities, inputs) => {
      const [a, b] = [stage(yard, abilities, 'actor'), stage(yard, abilities.toReversed(), 'compiled')];
      const trace = (scene) => inputs.map((each) => (scene.play(each), pose(scene)));
      expect(trace(a)).toEqual(trace(b));
      expect([a.jumps(), a.sent('shot')]).toEqual([b.jumps(), b.sent('shot')]);
    });
    fc.assert(property, { numRuns, seed: 1, endOnFailure: true });
  });

  test('left mirrors right, and every state is reached', () => {
    const states = new Set();
    const property = fc.property(script, (inputs) => {
      const [a, b] = [stage(yard, all, 'compiled'), stage(mirrored, all, 'compiled')];
      const trace = ({ hero, play }, way) =>
        [{ moveX: 1 }, ...inputs].map((each) => {
          play({ ...each, moveX: each.moveX * way });
          states.add(hero.state);
          return `${hero.state} ${(hero.position.x - 96) * way} ${hero.position.y}`;
        });
      expect(trace(a, 1)).toEqual(trace(b, -1));
    });
    fc.assert(property, { numRuns: 60, seed: 2, endOnFailure: true });
    expect(states).toEqual(
      new Set('climb crawl crouch dash fall glide hang idle jump mantle run swim wallClimb wallSlide'.split(' ')),
    );
  });

  test('switched off and on at random, with modifiers, they agree on both runtimes and in a replay', () => {
    const name = fc.constantFrom(...all.map((ability) => ability.name));
    const changes = fc.constantFrom(null, { height: 20 }, { crouchHeight: 5, runSpeed: 200 }, { ceilingHangTime: 0.1 });
    const event = fc.oneof(
      fc.record({ type: fc.constantFrom('enable', 'enable', 'disable'), ability: name }),
      fc.record({ type: fc.constant('setModifier'), name: fc.constantFrom('a', 'b'), changes }),
      fc.constant({ type: 'refill' }),
    );
    const property = fc.property(script, fc.array(event, { minLength: 40, maxLength: 40 }), (inputs, events) => {
      const [a, b] = [stage(yard, all, 'compiled'), stage(yard, all, 'actor')];
      const recorder = record(a.hero);
      inputs.forEach((each, tick) => {
        for (const { hero, play } of [a, b]) {
          if (tick % 9 === 0) hero.send({ ...events[(tick / 9) % 40] });
          play(each);
        }
        if (JSON.stringify(a.hero.snapshot()) !== JSON.stringify(b.hero.snapshot()))
          throw new Error(`Tick ${tick} differs`);
      });
      expect(playReplay(JSON.stringify(recorder.stop()), { abilities: all }).firstDifference).toBeNull();
    });
    fc.assert(property, { numRuns: Number(process.env.RUNS ?? 4), seed: 4, endOnFailure: true });
  });

  test('a snapshot on any tick, and a replay, carry their memory', () => {
    const property = fc.property(script, (inputs) => {
      const [a, b] = [stage(yard, all, 'compiled'), stage(yard, all, 'actor')];
      const recorder = record(a.hero);
      for (const each of inputs) {
        b.hero.restore(JSON.parse(JSON.stringify(a.hero.snapshot())));
        for (const { play } of [a, b]) play(each);
        expect(b.hero.snapshot()).toEqual(a.hero.snapshot());
      }
      expect(playReplay(JSON.stringify(recorder.stop()), { abilities: all }).firstDifference).toBeNull();
    });
    fc.assert(property, { numRuns: 2, seed: 3, endOnFailure: true });
  });
});
