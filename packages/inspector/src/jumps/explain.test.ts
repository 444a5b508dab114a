import { createCharacter, createWorld, levelFromGrid, presets, record } from '@surefoot/controller';
import * as shipped from '@surefoot/controller/abilities';
import { describe, expect, test } from 'vitest';
import { explainJumps } from './explain.js';

const grid = (rows) => rows.map((row) => row.split('').map((cell) => Number(cell === '#')));
const cliff = levelFromGrid(grid(['####................', ...Array(30).fill('.'.repeat(20))]), {
  spawn: { x: 40, y: 0 },
});
const floor = levelFromGrid(grid([...Array(8).fill('........'), '########']), { spawn: { x: 64, y: 128 } });
const above = { x: 64, y: 32 };

/** Plays a script, a function from the tick (from 1) and the hero to the input, and explains the recording. */
function explain(
  level,
  script,
  { tuning = {}, position = level.spawn, abilities = [], tickRate = 60, ticks = 90 } = {},
) {
  const world = createWorld(level, { tickRate });
  const hero = createCharacter({ world, position, abilities, tuning: { ...presets.starter, ...tuning } });
  const recorder = record(hero);
  for (let tick = 1; tick <= ticks; tick++) {
    const input = script(tick, hero);
    world.step();
    hero.step(input);
  }
  return explainJumps(recorder.stop(), { abilities });
}

/** Runs off the cliff, and holds jump from the nth tick that begins in the air. */
function offTheCliff(airTick, options?) {
  let inAir = 0;
  return explain(
    cliff,
    (_, hero) => ({ moveX: 1, jump: (inAir += inAir || !hero.grounded ? 1 : 0) >= airTick }),
    options,
  );
}

/** Drops, and holds jump from so many ticks before the first one that begins on the ground. */
function beforeLanding(ticks, options = {}) {
  let landed = 0;
  explain(floor, (tick, hero) => void (landed ||= hero.grounded ? tick : 0), { position: above, ...options });
  return explain(floor, (tick) => ({ jump: tick >= landed - ticks }), { position: above, ...options });
}

describe('off a ledge', () => {
  test.each([
    [4, 'jumped on coyote tick 4 of 6'],
    [6, 'jumped on coyote tick 6 of 6'],
    [7, 'missed: 1 tick after coyote time ended'],
    [8, 'missed: 2 ticks after coyote time ended'],
  ])('a press on air tick %i: %s', (tick, text) => {
    expect(offTheCliff(tick)).toMatchObject([{ text }]);
  });

  test.each([
    [8, 60, 0.1],
    [1, 60, 0],
    [19, 60, 0.1],
    [15, 120, 0.1],
    [40, 240, 0.1],
  ])('the setting named for air tick %i at %i a second is the least that catches it', (tick, tickRate, coyoteTime) => {
    const withTime = (time) => offTheCliff(tick, { tickRate, ticks: 200, tuning: { coyoteTime: time } })[0];
    const { fix } = withTime(coyoteTime);
    expect(fix).toMatchObject({ field: 'coyoteTime', ticks: tick });
    expect(withTime(fix.value).text).toBe(`jumped on coyote tick ${tick} of ${tick}`);
    expect(withTime((tick - 1) / tickRate).outcome).toBe('missed');
  });
});

describe('before landing', () => {
  test.each([
    [0, 'jumped from the ground'],
    [3, 'buffered for 3 ticks, then jumped'],
    [6, 'buffered for 6 ticks, then jumped'],
    [7, 'missed: 1 tick too early for the buffer'],
    [9, 'missed: 3 ticks too early for the buffer'],
  ])('a press %i ticks before: %s', (ticks, text) => {
    expect(beforeLanding(ticks)).toMatchObject([{ text }]);
  });

  test('the setting named catches it', () => {
    const [{ fix }] = beforeLanding(9);
    expect(fix).toEqual({ field: 'jumpBufferTime', value: 0.15, ticks: 9 });
    expect(beforeLanding(9, { tuning: { jumpBufferTime: fix.value } })[0].text).toBe(
      'buffered for 9 ticks, then jumped',
    );
  });

  test('a press is undecided while the buffer is open, and missed after that', () => {
    const until = (ticks) => explain(floor, (tick) => ({ jump: tick >= 2 }), { position: above, ticks })[0];
    expect(until(4)).toMatchObject({ outcome: 'waiting', text: 'waiting: 4 ticks of the buffer left' });
    expect(until(12).text).toBe('missed: in the air, and it has not landed yet');
  });

  test('a second press takes the place of one that is still waiting', () => {
    const [first] = explain(floor, (tick) => ({ jump: tick === 2 || tick === 5 }), { position: above, ticks: 15 });
    expect(first.text).toBe('replaced by a press 3 ticks later');
  });
});

describe('on the way up', () => {
  test('a full jump gives its height, and a short one its cut', () => {
    expect(explain(floor, () => ({ jump: true }))).toMatchObject([{ tick: 1, notes: ['rose 85 px'] }]);
    expect(explain(floor, (tick) => ({ jump: tick <= 6 }))[0].notes).toEqual(['cut after 6 ticks', 'rose 49 px']);
  });

  test('a corner pushes the head aside, or stops it', () => {
    const roof = levelFromGrid(grid(['........', '##......', '........', '........', '########']), {
      spawn: { x: 34, y: 64 },
    });
    const notes = (cornerCorrection) =>
      explain(roof, () => ({ jump: true }), { tuning: { cornerCorrection } })[0].notes;
    expect(notes(3)).toEqual(['pushed 3 px off a ledge', 'rose 85 px']);
    expect(notes(2)).toEqual(['hit a ceiling', 'rose 18 px']);
  });

  test('a press after taking off is never blamed on coyote time', () => {
    const verdicts = explain(floor, (tick) => ({ jump: tick === 1 || tick === 4 }));
    expect(verdicts[1]).toMatchObject({ outcome: 'missed', fix: { field: 'jumpBufferTime' } });
  });
});

test.each([0, 2])('a press that the character could not take, %i ticks after a call, says why', (wait) => {
  const after = (act) => explain(floor, (tick, hero) => (tick === 3 && act(hero), { jump: tick === 3 + wait }))[0].text;
  expect(after((hero) => hero.kill())).toBe('ignored: the character was dead');
  expect(after((hero) => hero.respawn(floor.spawn))).toBe('ignored: the character was respawning');
  expect(after((hero) => hero.knockback({ x: 50, y: 0 }))).toBe(
    `ignored: input was locked for ${15 - wait} more ticks`,
  );
});

test('a press over a pit says how it ended', () => {
  const [verdict] = explain(cliff, (tick) => ({ jump: tick === 2 }), { position: { x: 200, y: 450 } });
  expect(verdict.text).toMatch(/^missed: no ground to jump from, and it died \d+ ticks later$/);
});

test("an ability's jump is named, and a held button's repeats are listed", () => {
  const twice = explain(floor, (tick) => ({ jump: tick < 10 || tick > 12 }), {
    abilities: [shipped.dash, shipped.doubleJump],
  });
  expect(twice.map(({ text }) => text)).toEqual(['jumped from the ground', 'jumped (double)']);
  const held = explain(floor, () => ({ jump: true }), { tuning: { autoJump: true } });
  expect(held.map(({ text }) => text)).toEqual(['jumped from the ground', 'jumped again: jump was still held']);
});

describe('with the moves of a whole game', () => {
  const abilities = Object.values(shipped).filter(
    (ability) => ![shipped.doubleJump, shipped.wallJump].includes(ability),
  );
  const texts = (level, script, options = {}) =>
    explain(level, script, { abilities, tuning: presets.snappy, ticks: 200, ...options }).map(({ text }) => text);
  const ledge = levelFromGrid(grid(['....', '....', ...Array(9).fill('..##'), '####']), { spawn: { x: 27, y: 33 } });
  const pool = { ...floor, zones: [{ x: 0, y: 48, width: 128, height: 80, tag: 'water' }] };

  test('a press on a ledge jumps, or with down lets go', () => {
    expect(texts(ledge, (tick) => ({ moveX: 1, jump: tick === 60 }))).toEqual(['jumped (ledge)']);
    const down = (tick) => ({ moveX: 1, moveY: Number(tick >= 60), jump: tick === 60 });
    expect(texts(ledge, down)).toEqual(['let go: down was held']);
  });

  test('a press too early for a ledge names the buffer that catches it', () => {
    const early = (jumpBufferTime) =>
      explain(ledge, (tick) => ({ moveX: 1, jump: tick === 2 }), {
        abilities,
        tuning: { ...presets.snappy, jumpBufferTime },
      })[0];
    const { fix } = early(0.05);
    expect(early(fix.value).text).toBe(`buffered for ${fix.ticks} ticks, then jumped (ledge)`);
    expect(early((fix.ticks - 1) / 60).outcome).toBe('missed');
  });

  test('a press on a wall that it climbs jumps', () => {
    const climb = (tick) => ({ moveX: 1, grab: true, jump: tick === 30 });
    expect(texts(ledge, climb, { position: { x: 27, y: 100 } })).toEqual(['jumped (climb)']);
  });

  test('a press swims up under water, and jumps at the surface', () => {
    expect(texts(pool, (tick) => ({ jump: tick === 5 || tick === 190 }))).toEqual([
      'swam up: the head was under water',
      'jumped (water)',
    ]);
    expect(texts(pool, (tick) => ({ jump: tick === 2 }), { position: { x: 64, y: 0 } })).toEqual([
      expect.stringMatching(/^missed: no ground to jump from, and it fell into water \d+ ticks later$/),
    ]);
  });

  test('a press that glides is no miss, unless it nearly jumped', () => {
    expect(texts(floor, (tick) => ({ jump: tick > 3 }), { position: above })).toEqual([
      'glided: jump was held in the air',
    ]);
    expect(offTheCliff(8, { abilities })).toMatchObject([{ outcome: 'missed', notes: ['glided'] }]);
  });
});
