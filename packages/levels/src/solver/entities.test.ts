import { playReplay } from '@surefoot/controller';
import { createMachine, sendParent } from 'xstate';
import { expect, test } from 'vitest';
import { gameOptionsFor, parseAscii } from '../index.js';
import { solve } from './index.js';

const legend = `[legend]
k = entity key
D = entity door
T = entity door opens=targets
w = entity walker
`;

/** Solves a level, and plays the goal's replay if there is one. */
function play(map, { kinds = [], abilities = [], budget = 2_000_000 } = {}) {
  const options = gameOptionsFor(parseAscii(`${legend}[map]\n${map.trim()}`), { abilities });
  const entities = [...options.entities, ...kinds];
  const report = solve({ ...options, entities, budget });
  const [goal] = report.findings;
  const game = goal.reached ? playReplay(goal.replay(), { abilities: options.abilities, entities }).game : undefined;
  if (game) expect([game.finished, game.deaths]).toEqual([true, 0]);
  return { report, goal, states: (type) => game.entities.filter((it) => it.type === type).map(({ state }) => state) };
}

test('keys are fetched from the far side, door after door', () => {
  const { states } = play(`
........................#.....#####
.k......................#.....#####
.##.....................#...k.#####
....==..................#..##.#####
........................#.....#####
..........^^.......P....D.....D..G.
###################################`);
  expect([states('key'), states('door')]).toEqual([
    ['used', 'used'],
    ['open', 'open'],
  ]);
});

test('a door without its key stops the search there', () => {
  const { report, goal } = play('###########\n#Po.D.k..G#\n###########', { budget: 150_000 });
  expect(report.findings.map(({ reached }) => reached)).toEqual([false, true]);
  expect(goal.closest).toEqual({ position: { x: 59, y: 32 }, distance: goal.x - 64 });
  const { cells, columns, cellSize } = report.reach;
  expect([40, 104].map((x) => cells[(24 / cellSize) * columns + x / cellSize])).toEqual([1, 0]);
});

test('targets are shot to open a door', () => {
  const map = `
######################
#+^^^.........^^^+####
#####.........########
#####.........########
#####....P....T....G.#
######################`;
  expect(play(map, { abilities: ['shoot'] }).states('target')).toEqual(['broken', 'broken']);
  expect(play(map, { budget: 150_000 }).goal.reached).toBe(false);
});

test('walkers are dodged or stomped', () => {
  const map = `
##############################
..............................
P....w...w..w....w..w...w....G
##############################`;
  expect(play(map).goal.reached).toBe(true);
});

test('a walker that fills a tunnel cannot be passed', () => {
  expect(play('##########\n#P...w..G#\n##########', { budget: 150_000 }).goal.reached).toBe(false);
});

test('a wall too high for a jump is cleared from the back of a walker', () => {
  const wall = (walker) => `........G\n......###\n......###\n......###\nP..${walker}..###\n#########`;
  const [level, bare] = ['w', '.'].map((walker) => gameOptionsFor(parseAscii(`${legend}[map]\n${wall(walker)}`)));
  const spring = {
    ...level.entities.find(({ type }) => type === 'walker'),
    rules: { stomped: (_, __, game) => game.player.impulse({ x: 0, y: -400 - game.player.velocity.y }) },
  };
  expect(solve({ ...level, entities: [spring], budget: 600_000 }).reached).toBe(1);
  expect(solve({ ...bare, budget: 100_000 }).reached).toBe(0);
});

test("a user's own goal, which wants every coin first, is honoured", () => {
  const machine = createMachine({
    initial: 'shut',
    states: {
      shut: { on: { touch: { actions: sendParent({ type: 'knocked' }) }, open: 'open' } },
      open: { entry: sendParent({ type: 'goalReached' }) },
    },
  });
  const rules = { knocked: (_, self, game) => game.coins === game.totalCoins && self.send({ type: 'open' }) };
  const { states } = play(
    `
.o....................o.
.##..................##.
........................
.........P..G...........
########################`,
    { kinds: [{ type: 'goal', machine, rules }] },
  );
  expect(states('coin')).toEqual(['collected', 'collected']);
});

test('tuning that a rule changes counts only on the way that changed it', () => {
  const boots = {
    type: 'boots',
    machine: createMachine({
      initial: 'lying',
      states: { lying: { on: { touch: { target: 'worn', actions: sendParent({ type: 'worn' }) } } }, worn: {} },
    }),
    rules: { worn: (_, __, game) => game.player.setTuning({ airJumps: 1 }) },
  };
  const finishes = (depth) => {
    const map = `.......G\n${'......##\n'.repeat(4)}...P..##\n${'#.######\n'.repeat(depth)}#b######\n########`;
    const level = parseAscii(`[legend]\nb = entity boots\n[map]\n${map}`);
    const options = gameOptionsFor(level, { abilities: ['doubleJump'], tuning: { airJumps: 0 } });
    return solve({ ...options, entities: [boots], budget: depth > 1 ? 600_000 : 4_000_000 }).findings[0].reached;
  };
  expect([finishes(1), finishes(12)]).toEqual([true, false]);
});

const DOORS = { a: '1', b: '2', c: '3', d: '4', e: '5', f: '6', k: 'D', j: 'E' };

/** A corridor of keys, each of which opens its own one of `DOORS`. */
function corridor(row) {
  const locks = Object.keys(DOORS).filter((lock) => row.includes(lock));
  const lines = locks.map((lock) => `${lock} = entity key lock=${lock}\n${DOORS[lock]} = entity door lock=${lock}`);
  const roof = '#'.repeat(row.length);
  return solve(gameOptionsFor(parseAscii(`[legend]\n${lines.join('\n')}\n[map]\n${roof}\n${row}\n${roof}`)))
    .findings[0];
}

test.each([
  '#j..D.......P.........k.....E........G.#',
  '#f.5.d.3.b.1....P..a.2.c.4.e.6.G#',
  '#a.b.c.P.d.e.f.6.5.4.3.2.1.G#',
])('keys are fetched in whatever order the doors ask: %s', (row) => {
  expect(corridor(row).reached).toBe(true);
});

test('a crate is pushed to a wall that is too high without it', () => {
  const machine = createMachine({ initial: 'whole', states: { whole: {} } });
  const character = { pushable: true, tuning: { width: 16, height: 16 } };
  const box = { type: 'box', machine, character, step: (self) => self.character.step() };
  const level = parseAscii(
    `[legend]\nb = entity box\n[map]\n..........G\n${'..........#\n'.repeat(3)}P.b.......#\n###########`,
  );
  const { findings, journey } = solve({ level, tuning: gameOptionsFor(level).tuning, entities: [box], journey: true });
  expect([findings[0].reached, journey.gains.map(({ type }) => type)]).toEqual([true, ['box']]);
});

test('of the jumps on a moved crate, the graph shows only those of a best way', () => {
  const map = `#..............G\n${'#.............##\n'.repeat(3)}#...P...b.....##\n${'#'.repeat(16)}`;
  const { graph } = solve({ ...gameOptionsFor(parseAscii(`[legend]\nb = entity crate\n[map]\n${map}`)), graph: true });
  const ends = graph.moves.filter(({ kind }) => kind === 'jump').map(({ path }) => path.at(-1));
  const onCrate = ends.filter(({ y }) => y === 64);
  expect([onCrate.length > 0, onCrate.length <= 3, ends.some(({ y }) => y <= 16)]).toEqual([true, true, true]);
});

test.each(['up', 'right'])('gravity that a zone turns %s is walked with', (gravityDirection) => {
  const level = parseAscii(`######\n#...G#\n${'#....#\n'.repeat(8)}#P...#\n######`);
  const zones = [{ x: 48, y: 16, width: 32, height: 160, gravityDirection }];
  expect(solve({ ...gameOptionsFor({ ...level, zones }), graph: true }).findings[0].jumps).toBeDefined();
});
