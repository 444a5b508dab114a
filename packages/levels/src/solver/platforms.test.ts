import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { createMachine, sendParent } from 'xstate';
import { gameOptionsFor, parseAscii } from '../index.js';
import { Grain } from './fine/grain.js';
import { Explorer } from './growth/explorer.js';
import { solve } from './index.js';
import { LoneModel } from './models/model.js';
import { puzzleOf } from './puzzle/puzzle.js';

/** It has one state, so only the lift tells that it was touched. */
const button = (act) => ({
  type: 'button',
  machine: createMachine({
    initial: 'on',
    states: { on: { on: { touch: { actions: sendParent({ type: 'rung' }) } } } },
  }),
  rules: { rung: (_, __, game) => act(game.world.platforms[0]) },
});

/** A long floor with a button at one end. At the other is a cliff of 8 cells, or a pit of 12, and then the goal. */
const hall = (end) =>
  end.map((row, i) => (i < 9 ? '.'.repeat(30) : i === 9 ? 'b..........P'.padEnd(30, '.') : '#'.repeat(30)) + row);
const cliff = hall(['......', '.....G', ...Array(8).fill('.....#'), '######']);
const pit = hall([...Array(9).fill('.'.repeat(14)), '.............G', '............##']);

test.each([
  ['starts a lift', cliff, '32,9.5 2x0.5 move=0,-8 paused', (lift) => lift.resume()],
  ['lowers a bridge', pit, '33,2 6x0.5 move=0,8 paused speed=200', (bridge) => bridge.goTo(1)],
])('a far button that %s is used', (_, rows, platform, act) => {
  const level = parseAscii(`[legend]\nb = entity button\n[map]\n${rows.join('\n')}\n[entities]\nplatform ${platform}`);
  const reached = (kind, budget) => solve({ ...gameOptionsFor(level), entities: [kind], budget }).reached;
  expect([
    reached(button(act), 2_000_000),
    reached(
      button(() => {}),
      300_000,
    ),
  ]).toEqual([1, 0]);
});

function modelOf(platform) {
  const rows = [...Array(5).fill('.'.repeat(30)), '..P'.padEnd(30, '.'), '####..'.padEnd(30, '#')];
  const options = gameOptionsFor(parseAscii(`[map]\n${rows.join('\n')}\n[entities]\nplatform 4,6 2x1 ${platform}`));
  const puzzle = puzzleOf(options, createGame(options), []);
  return { puzzle, model: new LoneModel(puzzle) };
}

test('the graph keeps a jump over a floor that a walk would ruin', () => {
  const { model } = modelOf('crumble=0.5 returnAfter=0');
  const { graph } = new Explorer(model, new Set());
  graph.expand(graph.seed(), 0);
  const beyond = graph.places.filter(({ position }) => position.x > 6 * 16 + 5);
  const states = beyond.map(({ saved }) => {
    model.load(saved);
    return model.player.world.platforms[0].state;
  });
  expect(states).toContain('whole');
});

test.each([
  ['has crumbled for good', 'crumble=0.1 returnAfter=0', 400],
  ['has crumbled for a while', 'crumble=0.1 returnAfter=9', 112],
  ['has been set going', 'move=0,3 speed=5 startWhenStoodOn', 112],
])('the fine search tells a state from one in which a platform %s', (_, platform, x) => {
  const keyAfterVisit = (visited) => {
    const { puzzle, model } = modelOf(platform);
    for (const place of [visited, x]) {
      model.player.teleport({ x: place, y: 96 });
      for (let tick = 0; tick < (place === x ? 200 : 4); tick++) model.step({});
    }
    expect(model.player.position).toEqual({ x, y: 96 });
    return new Grain(puzzle, model, 0).key(0, model.stageIndex());
  };
  expect(keyAfterVisit(80)).not.toBe(keyAfterVisit(30));
  expect(keyAfterVisit(20)).toBe(keyAfterVisit(30));
});

test('a bridge that crumbles behind a player who turns back is a trap', () => {
  const rows = [
    ...Array(4).fill('.'.repeat(60)),
    `${'.'.repeat(43)}P${'.'.repeat(15)}G`,
    `${'#'.repeat(46)}..........####`,
  ];
  const level = parseAscii(`[map]\n${rows.join('\n')}\n[entities]\nplatform 50,5 2x0.5 crumble=1 returnAfter=0`);
  const { reached, traps } = solve({ ...gameOptionsFor(level), traps: true });
  expect([reached, traps.length]).toEqual([1, 1]);
});
