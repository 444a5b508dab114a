import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { gameOptionsFor } from '../game-options.js';
import { shippedLevel, shippedNumbers } from './index.js';

const count = (level, type) => level.entities.filter((entity) => entity.type === type).length;

test('there are three worlds of three levels, each world with its own look', () => {
  const properties = shippedNumbers.map((number) => shippedLevel(number).settings.properties);
  expect(properties.map(({ number, theme }) => `${number} ${theme}`)).toEqual(
    ['meadow', 'canyon', 'cavern'].flatMap((theme, world) =>
      [1, 2, 3].map((level) => `${world + 1}-${level} ${theme}`),
    ),
  );
});

test('1-1 is 100 × 23 tiles, with 12 coins, two checkpoints, spikes, planks, a ferry and a lift', () => {
  const level = shippedLevel('1-1');
  expect([level.columns, level.rows, count(level, 'coin'), count(level, 'checkpoint')]).toEqual([100, 23, 12, 2]);
  expect(new Set(level.shapes.map(({ name }) => name))).toEqual(new Set(['plank', 'solid', 'spikes']));
  expect(level.platforms.map(({ name }) => name)).toEqual(['ferry', 'lift']);
});

test.each(shippedNumbers)('%s has a goal, a par, gems and signs', (number) => {
  const level = shippedLevel(number);
  expect(count(level, 'goal')).toBe(1);
  expect(level.settings.properties.par).toBeGreaterThan(0);
  expect(count(level, 'gem')).toBeGreaterThanOrEqual(2);
  expect(count(level, 'sign')).toBeGreaterThanOrEqual(2);
});

test.each(shippedNumbers)('in %s it is safe to stand at the start and at every checkpoint', (number) => {
  const level = shippedLevel(number);
  const flags = level.entities.filter(({ type }) => type === 'checkpoint');
  for (const place of [level.spawn, ...flags.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height }))]) {
    const game = createGame({ ...gameOptionsFor(level), runtime: 'compiled' });
    game.player.teleport(place);
    for (let tick = 0; tick < 1200; tick++) game.step();
    expect([game.deaths, game.player.state, game.player.position]).toEqual([0, 'idle', place]);
  }
});

test('a level is played with its preset scaled to its tiles, and with what a player changes', () => {
  const level = shippedLevel('2-2');
  expect(gameOptionsFor(level).tuning).toMatchObject({ width: 10, height: 14, runSpeed: 180 });
  const changed = gameOptionsFor(level, { preset: 'classic', tuning: { coyoteTime: 0.2 }, abilities: ['dash'] });
  expect(changed.tuning).toMatchObject({ width: 16, runSpeed: 105, coyoteTime: 0.2, dashSpeed: 300 });
  expect(() => gameOptionsFor(level, { abilities: ['fly'] })).toThrow('The ability "fly" is unknown');
});

test('an unknown number is refused with the known ones', () => {
  expect(() => shippedLevel('4-1')).toThrow(/"4-1".*1-1, 1-2/s);
});
