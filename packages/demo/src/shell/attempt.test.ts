import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor, parseAscii } from '@surefoot/levels';
import { expect, it } from 'vitest';
import { SaveFiles } from '../saves/files.js';
import { Attempt } from './attempt.js';

const level = parseAscii(`
[legend]
* = entity gem
[map]
.*.........
...........
...........
.P..*.o..G.
###########
`);

function begin() {
  const items = new Map();
  const file = new SaveFiles(() => ({
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  })).at(1);
  file.update((save) => save);
  const game = createGame(gameOptionsFor(level));
  const attempt = new Attempt({ level }, game, { file, level: '1-1' });
  const play = (ticks, moveX = 1, assisted = false) => {
    for (let tick = 0; tick < ticks; tick++) {
      game.step({ moveX });
      attempt.tick(assisted);
    }
  };
  return { game, attempt, play, file, record: () => file.value.levels['1-1'] };
}

it('does not bring back a file that was deleted while it was played', () => {
  const { game, play, file } = begin();
  play(5);
  file.erase();
  play(300);
  expect([game.finished, file.read().status]).toEqual([true, 'empty']);
});

it('saves a gem at once, and the rest at the goal', () => {
  const { game, play, file, record } = begin();
  play(30);
  expect(record()).toEqual({ beaten: false, coins: 0, gems: [1] });
  play(300);
  expect(record()).toMatchObject({ beaten: true, coins: 1, gems: [1] });
  expect(record().best.time).toBeCloseTo(game.time, 2);
  expect(file.value.playTime).toBeCloseTo(game.time, 1);
});

it('keeps the faster run, whose ghost runs beside the next', () => {
  const { game, attempt, play, record } = begin();
  play(300);
  const { best } = record();
  game.restart();
  play(30);
  expect(attempt.ghost.position.x).toBe(Math.round(game.player.position.x));
  play(20, 0);
  expect(attempt.ghost.position.x).toBeGreaterThan(game.player.position.x + 30);
  play(300);
  expect(attempt.outcome.time).toBeGreaterThan(best.time);
  expect(record().best).toEqual(best);
});

it('keeps the time of a run with a death in it', () => {
  const { game, attempt, play } = begin();
  play(45);
  game.player.kill();
  play(300);
  expect(attempt.outcome).toMatchObject({ deaths: 1, unranked: undefined });
});

it.each([
  [
    'a change of tuning that is undone',
    'tuning',
    ({ game, play }) => {
      game.player.setTuning({ runSpeed: 200 });
      play(1);
      game.player.setTuning({ runSpeed: gameOptionsFor(level).tuning.runSpeed });
    },
  ],
  [
    'a rewind',
    'tools',
    ({ game, play }) => {
      const earlier = game.snapshot();
      play(5);
      game.restore(earlier);
    },
  ],
  ['a teleport', 'tools', ({ game }) => game.player.teleport({ x: 130, y: 64 })],
  ['a driver', 'tools', ({ play }) => play(1, 1, true)],
])('after %s, counts the level but not the time, until a restart', (_, reason, meddle) => {
  const run = begin();
  run.play(5);
  meddle(run);
  run.play(300);
  expect(run.attempt.outcome.unranked).toBe(reason);
  expect([run.record().beaten, run.record().best]).toEqual([true, undefined]);
  run.game.restart();
  run.play(300);
  expect(run.record().best.time).toBeGreaterThan(1);
});
