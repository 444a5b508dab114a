import { defineAbility, playReplay } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { describe, expect, test } from 'vitest';
import { gameOptionsFor, parseAscii } from '../index.js';
import { solve } from './index.js';

const check = (text, changes = {}, options = {}) =>
  solve({ ...gameOptionsFor(parseAscii(text), changes), budget: 100_000, ...options });
const finishes = (text, changes, options) => check(text, changes, options).findings[0].reached;

/** The player's signals on the way to a target. */
function signalsOn(finding, text, changes) {
  const game = createGame(gameOptionsFor(parseAscii(text), changes));
  const signals = [];
  game.player.on('*', (signal) => signals.push(signal));
  for (const [ticks, input] of finding.inputs) for (let tick = 0; tick < ticks; tick++) game.step(input);
  return signals;
}

describe('a report', () => {
  const text = `
[map]
..o.................
.###................
....................
....................
....................
..............o.....
.............###....
..........==........
.......#............
.P.C..##...^^.....G.
####################
[entities]
entity gem 0,7
entity star 5,7`;
  const report = check(text, {}, { budget: 300_000 });

  test('has a finding for each goal, checkpoint, coin and gem', () => {
    expect(report.findings.map(({ id, reached }) => [id, reached])).toEqual([
      ['goal-4', true],
      ['checkpoint-3', true],
      ['coin-1', false],
      ['coin-2', true],
      ['gem-5', true],
    ]);
    expect(report).toMatchObject({ reached: 4, targets: 5, budget: 300_000 });
  });

  test('has replays that end on the tick that reaches the target', () => {
    const { entities } = gameOptionsFor(parseAscii(text));
    for (const finding of report.findings.filter(({ reached }) => reached)) {
      const { game, ticks, firstDifference } = playReplay(JSON.stringify(finding.replay()), { entities });
      expect([firstDifference, game.deaths, ticks]).toEqual([null, 0, Math.round(finding.seconds * 60)]);
      expect(game.entities.find(({ id }) => id === finding.id).state).toMatch(/reached|raised|collected/);
    }
  });

  test('gives the closest approach to what was not found', () => {
    const { closest } = report.findings[2];
    // No higher than a jump of 54 px from the block whose top is at 128.
    expect(closest.position.y).toBeGreaterThanOrEqual(74);
    expect(closest.distance).toBeGreaterThan(40);
    expect(closest.distance).toBeLessThan(50);
  });

  test('maps where the body has been', () => {
    const { cells, columns, cellSize } = report.reach;
    const at = (x, y) => cells[Math.floor(y / cellSize) * columns + Math.floor(x / cellSize)];
    expect([at(24, 120), at(232, 40), at(40, 8), at(120, 150)]).toEqual([1, 1, 0, 0]);
  });

  test('keeps to its budget, tells its progress, and is the same every time', () => {
    const seen = [];
    const again = check(text, {}, { budget: 300_000, onProgress: ({ ticks }) => seen.push(ticks) });
    expect(JSON.stringify(again)).toBe(JSON.stringify(report));
    expect(report.ticks).toBeGreaterThanOrEqual(300_000);
    expect(report.ticks).toBeLessThan(303_000);
    expect(seen.length).toBeGreaterThan(3);
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  });

  test('takes in other types, with or without a kind', () => {
    const { findings } = check(text, {}, { collect: ['star'], budget: 50_000 });
    expect(findings.at(-1)).toMatchObject({ id: 'star-6', reached: true });
  });

  test('does not reach what lies behind the goal, since the game ends there', () => {
    expect(check('#######\n#P.G.o#\n#######').findings.map(({ reached }) => reached)).toEqual([true, false]);
  });
});

describe('a gap', () => {
  const gap = (pixels) => `
[map]
${'..........................\n'.repeat(12)}
[entities]
spawn 1,9
block 0,160px 97x32px
block ${97 + pixels},160px 120x32px
goal ${157 + pixels},144px`;

  /** Whether any running jump, on any tick, lands on the far side. */
  function jumpable(pixels, changes) {
    const game = createGame({ ...gameOptionsFor(parseAscii(gap(pixels)), changes), runtime: 'compiled' });
    for (let press = 10; press < 70; press++) {
      game.restart();
      for (let tick = 0; tick < 200 && !game.deaths; tick++) game.step({ moveX: 1, run: true, jump: tick >= press });
      if (game.finished) return true;
    }
    return false;
  }

  test.each([
    ['starter', 193],
    ['snappy', 94],
    ['runner', 186],
  ])('that needs the last tick of coyote time is crossed with it, and not without: %s', (preset, pixels) => {
    expect([jumpable(pixels, { preset }), jumpable(pixels + 3, { preset })]).toEqual([true, false]);
    const [goal] = check(gap(pixels), { preset }).findings;
    expect(signalsOn(goal, gap(pixels), { preset })).toContainEqual(expect.objectContaining({ coyote: true }));
    expect(finishes(gap(pixels), { preset, tuning: { coyoteTime: 0 } })).toBe(false);
  });

  test('is crossed from the last pixel of the ledge when there is no coyote time', () => {
    expect(finishes(gap(84), { tuning: { coyoteTime: 0 } })).toBe(true);
  });

  test('may need the run button', () => {
    expect(finishes(gap(170), { preset: 'runner' })).toBe(true);
    expect(finishes(gap(170), { preset: 'runner', tuning: { runSpeed: 108, walkScale: 1 } })).toBe(false);
  });

  test.each([
    ['dash', 150],
    ['doubleJump', 150],
  ])('too wide for a jump is crossed with %s', (ability, pixels) => {
    expect(finishes(gap(pixels), { abilities: [ability] })).toBe(true);
  });

  test("is crossed with a user's own ability and its button", () => {
    const glide = defineAbility({
      name: 'glide',
      buttons: ['glide'],
      count(context, tick) {
        if (tick.held('glide')) context.vy = Math.min(context.vy, 20);
      },
    });
    const [goal] = check(gap(240), { abilities: [glide] }).findings;
    expect(goal.inputs.some(([, input]) => input.glide)).toBe(true);
    expect(playReplay(goal.replay(), gameOptionsWith(glide)).game.finished).toBe(true);
  });

  const gameOptionsWith = (ability) => ({
    abilities: [ability],
    entities: gameOptionsFor(parseAscii(gap(9))).entities,
  });
});

describe('terrain', () => {
  const tower = (middle) => `......G\n${`...${middle}###\n`.repeat(9)}P..${middle}###\n#######`;

  test('a ladder is climbed only with the ability', () => {
    expect([finishes(tower('H'), { abilities: ['ladder'] }), finishes(tower('H'))]).toEqual([true, false]);
  });

  test('a shaft is climbed only with wall jumps', () => {
    const shaft = `#....G\n${'#...##\n'.repeat(10)}#.P.##\n######`;
    expect([finishes(shaft, { abilities: ['wallJump'] }), finishes(shaft)]).toEqual([true, false]);
  });

  test('a button is held for as long as an ability needs', () => {
    const charge = defineAbility({
      name: 'charge',
      buttons: ['charge'],
      memory: { charged: 0 },
      count(context, tick) {
        if (!tick.held('charge') && context.charged > 100) context.vy = -600;
        context.charged = tick.held('charge') && context.grounded ? context.charged + 1 : 0;
      },
    });
    expect(finishes(tower('.'), { abilities: [charge] })).toBe(true);
  });

  test('a plank is dropped through', () => {
    const text = '.P..\n====\n....\n...G\n####';
    expect(signalsOn(check(text).findings[0], text).map(({ type }) => type)).toContain('dropped');
  });

  test.each([8, 64, 128])('tiles of %i px change nothing', (size) => {
    const steps = (height) => `tileSize: ${size}\n[map]\n.....G\n${'...###\n'.repeat(height - 1)}P..###\n######`;
    expect([finishes(steps(3)), finishes(steps(4))]).toEqual([true, false]);
  });

  test('another tick rate is played at that rate', () => {
    const [goal] = check('......\nP.^.#G\n######', {}, { tickRate: 120 }).findings;
    expect(goal.replay().tickRate).toBe(120);
  });
});

describe('things that move', () => {
  const chasm = (platforms) =>
    `[map]\n${'..............................\n'.repeat(5)}P............................G\n###........................###\n[entities]\n${platforms}`;

  test('a slow ferry is waited for and ridden', () => {
    const text = chasm('platform 25,6 2x0.5 move=-22,0 speed=20 wait=3');
    const [goal] = check(text, {}, { budget: 2_000_000 }).findings;
    expect(goal.seconds).toBeGreaterThan(25);
    expect(signalsOn(goal, text).map(({ type }) => type)).toContain('boarded');
  });

  test('two ferries are taken when they meet', () => {
    const text = chasm('platform 3,6 1x0.5 move=8,0 speed=50\nplatform 16,6 1x0.5 move=8,0 speed=43');
    expect(finishes(text, {}, { budget: 2_000_000 })).toBe(true);
  });

  test('a ferry that stays too far off is of no use', () => {
    expect(finishes(chasm('platform 25,6 2x0.5 move=-12,0'))).toBe(false);
  });

  test('a row of saws is timed', () => {
    const saws = [3, 6, 9, 12].map((x, i) => `hazard ${x},1 2x1 move=0,-1.2 speed=${14 + 3 * i} phase=0.${2 * i}`);
    const tunnel = `[map]\n################\nP..............G\n################\n[entities]\n${saws.join('\n')}`;
    expect(finishes(tunnel, {}, { budget: 2_000_000 })).toBe(true);
  });

  test('a long fall is begun at the right moment', () => {
    const text = `[map]\nP....\n##.##\n${'##.##\n'.repeat(30)}##G##\n#####
[entities]
hazard 2,29 3x1 move=1,0 speed=30 wait=0.2
hazard 0,27 3x1 move=-1,0 speed=30 wait=0.2`;
    expect(finishes(text, {}, { budget: 2_000_000 })).toBe(true);
  });
});

test.each([
  [{ budget: 0 }, 'budget is 0, but must be a whole number'],
  [{ budget: Number.NaN }, 'budget is NaN'],
  [{ collect: 'gem' }, 'collect is "gem", but must be a list'],
  [{ onProgress: 1 }, 'onProgress is 1'],
  [{ tuning: { gravty: 1 } }, 'gravty'],
  [{ level: undefined }, 'level'],
])('refuses %o', (options, message) => {
  expect(() => check('PG\n##', {}, options)).toThrow(message);
});
