import { readFileSync } from 'node:fs';
import { createCharacter, createWorld, tileShape } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { expect, test, vi } from 'vitest';
import { gameOptionsFor, parseAscii } from '../index.js';
import { shippedLevel } from '../shipped/index.js';
import { createJumpGraph } from './index.js';

/** A character at the level's spawn, with a pilot and the feet of the goal. */
function flight(text, changes = {}, more = {}) {
  const { level, tuning, abilities } = gameOptionsFor(parseAscii(text), changes);
  const graph = createJumpGraph({ level, tuning, abilities, ...more });
  const world = createWorld(level);
  const hero = createCharacter({ world, position: level.spawn, tuning, abilities, runtime: 'compiled' });
  const { x, y, width, height } = level.entities.find(({ type }) => type === 'goal');
  const run = {
    graph,
    world,
    hero,
    pilot: graph.pilot(hero),
    goal: { x: x + width / 2, y: y + height },
    level,
    tuning,
  };
  /** Steps until the pilot has an answer, or for so many ticks. Returns the positions. */
  run.go = (ticks = 1500, point = () => run.goal) => {
    const trace = [];
    for (let tick = 0; tick < ticks && hero.state !== 'dead'; tick++) {
      world.step();
      hero.step(run.pilot.toward(point(tick)));
      trace.push(hero.position);
      if (ticks === 1500 && /arrived|noWay/.test(run.pilot.status)) break;
    }
    return trace;
  };
  return run;
}

function expectArrival({ hero, pilot, goal }) {
  expect([pilot.status, hero.position.y]).toEqual(['arrived', goal.y]);
  expect(Math.abs(hero.position.x - goal.x)).toBeLessThan(2);
}

const course = `
..................G
.............==.###
...................
..........==.......
P......#...........
###...###^^##......`;
const sky = '..........\n'.repeat(3);

test.each([
  ['gaps, spikes and planks', course, {}],
  ['the same, with momentum', course, { preset: 'runner' }],
  ['the same, with slow starts', course, { preset: 'starter' }],
  ['a plank to drop through', '.P..\n====\n....\n...G\n####', {}],
  ['a ladder up', `G...\n#H##\n${'.H..\n'.repeat(6)}.H.P\n####`, { abilities: ['ladder'] }],
  ['a shaft', `#....G\n${'#...##\n'.repeat(8)}#.P.##\n######`, { abilities: ['wallJump'] }],
  ['a gap for a double jump', `${sky}P........G\n##.......#`, { abilities: ['doubleJump'] }],
  ['a gap for a dash', `${sky}P........G\n##.......#`, { abilities: ['dash'] }],
  ['ice', `[legend]\nI = solid friction=0.1\n[map]\n${sky}P.......G.\nIIII..IIII`, {}],
  ['a belt', `[legend]\nL = solid conveyor=-45\n[map]\n${sky}P........G\n#LLL...###`, {}],
  [
    'a lift',
    `[map]\n......G\n.....##\n${'.....##\n'.repeat(6)}P....##\n#######\n[entities]\nplatform 3,8 2x0.5 move=0,-7 oneWay`,
    {},
  ],
  ['a ferry', `[map]\nP..............G\n##............##\n[entities]\nplatform 10,1 3x0.5 move=-7,0 speed=50`, {}],
])('crosses %s', (_, text, changes) => {
  const run = flight(text, changes);
  run.go();
  expectArrival(run);
});

test('recovers from a shove, on the ground or in the air', () => {
  const text = '............G\n.........####\n......==.....\nP..#.........\n#############';
  const { graph } = flight(text);
  for (let at = 5; at < 100; at += 9) {
    const run = flight(text, {}, { stored: graph.toJSON() });
    run.go(at);
    run.hero.knockback({ x: -150, y: -120 });
    run.go();
    expectArrival(run);
  }
});

test('follows a point that moves', () => {
  const run = flight(`${sky}P........G\n####..####`);
  run.go(200, (tick) => ({ x: 8 + tick * 0.7, y: run.goal.y }));
  expect(Math.abs(run.hero.position.x - 148)).toBeLessThan(6);
  run.goal = run.level.spawn;
  run.go();
  expectArrival(run);
});

test('says when there is no way, and notices tiles that make one or take it away', () => {
  const run = flight(`${'............\n'.repeat(3)}P..........G\n##........##`);
  expect([run.go(), run.pilot.status]).toEqual([[run.level.spawn], 'noWay']);
  const before = run.world.save();
  run.world.setTile(6, 4, tileShape('solid', 16));
  run.go();
  expectArrival(run);
  run.world.load(before);
  run.goal = run.level.spawn;
  run.go();
  expect([run.pilot.status, run.hero.state]).toEqual(['noWay', 'idle']);
});

test("uses a character's own abilities and tuning, as they are now", () => {
  const run = flight(`${sky}P........G\n##.......#`, { abilities: ['doubleJump'] });
  run.hero.disable('doubleJump');
  run.go();
  expect(run.pilot.status).toBe('noWay');
  run.hero.setModifier('boots', { runSpeed: 220 });
  run.go();
  expectArrival(run);
});

test('goes on alike from a snapshot of any tick, with a new pilot of a stored graph', () => {
  const text = `[map]\n${sky}P........G\n##..#....#\n[entities]\nplatform 5,4 1x0.5 move=2,0 speed=30`;
  const run = flight(text);
  const saves = [];
  const trace = Array.from({ length: 150 }, () => {
    saves.push([run.world.snapshot(), run.hero.snapshot()]);
    return run.go(1)[0];
  });
  expectArrival(run);
  const other = flight(text, {}, { stored: JSON.stringify(run.graph) });
  for (let tick = 0; tick < 150; tick += 13) {
    other.world.restore(saves[tick][0]);
    other.hero.restore(saves[tick][1]);
    other.pilot = other.graph.pilot(other.hero);
    expect(other.go(150 - tick)).toEqual(trace.slice(tick));
  }
});

test('the first version of a stored graph still opens', () => {
  const stored = readFileSync(new URL('fixtures/jump-graph-v1.json', import.meta.url), 'utf8');
  const run = flight('P...G\n##.##', {}, { stored });
  run.go();
  expectArrival(run);
});

test.each(['2-1', '3-1', '3-3'])('goes between the checkpoints and the goal of %s, and lives', (number) => {
  const level = shippedLevel(number);
  const { tuning, abilities } = gameOptionsFor(level);
  const world = createWorld(level);
  const hero = createCharacter({ world, position: level.spawn, tuning, abilities, runtime: 'compiled' });
  const pilot = createJumpGraph({ level, tuning, abilities }).pilot(hero);
  const stops = level.entities.filter(({ type }) => /checkpoint|goal/.test(type));
  for (const { x, y, width, height } of [...stops, ...stops.toReversed()]) {
    const goal = { x: x + width / 2, y: y + height };
    let tick = 0;
    do {
      world.step();
      hero.step(pilot.toward(goal));
    } while (pilot.status !== 'arrived' && ++tick < 3000);
    expectArrival({ hero, pilot, goal });
  }
});

test('finishes a run-up at spikes when the point moves behind it too late to stop', () => {
  const level = shippedLevel('2-1');
  const { tuning, abilities } = gameOptionsFor(level);
  const graph = createJumpGraph({ level, tuning, abilities });
  const goal = { x: 680, y: 304 };
  for (let turn = 20; turn < 40; turn++) {
    const world = createWorld(level);
    const hero = createCharacter({ world, position: goal, tuning, abilities, runtime: 'compiled' });
    const pilot = graph.pilot(hero);
    for (let tick = 0; tick < 600; tick++) {
      world.step();
      hero.step(pilot.toward(tick < turn ? level.spawn : goal));
    }
    expectArrival({ hero, pilot, goal });
  }
});

test('a stored graph that is for another level, or damaged, is refused', () => {
  const stored = flight('P.G\n###').graph.toJSON();
  expect(() => flight('P..G\n####', {}, { stored })).toThrow('stored was built for another level');
  expect(() => flight('P.G\n###', {}, { stored: { ...stored, version: 2 } })).toThrow('has the version 2');
  expect(() => flight('P.G\n###', {}, { stored: { ...stored, surveys: [[1, [0]]] } })).toThrow('damaged at surveys[0]');
  expect(() => flight('P.G\n###', {}, { stored: '{' })).toThrow('is not JSON');
});

test('a misspelt option is warned of, and those of a game are not', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  createJumpGraph({ ...gameOptionsFor(parseAscii('P.G\n###')), runtime: 'compiled', tunning: {} });
  expect(warn.mock.calls).toEqual([['surefoot: createJumpGraph has no option "tunning". Did you mean "tuning"?']]);
  warn.mockRestore();
});

test('a chaser crosses a gap and climbs to the player, alike after a restore, and only within its sight', () => {
  const text = (more) =>
    `[legend]\nc = entity chaser ${more}\n[map]\n${sky}.........P\n.......###\nc.........\n###..#####`;
  const play = (game, ticks) => {
    for (let tick = 0; tick < ticks && game.deaths === 0; tick++) game.step();
    return game;
  };
  const make = (more = '') => createGame(gameOptionsFor(parseAscii(text(more))));
  const game = play(make(), 50);
  const restored = make();
  restored.restore(game.snapshot());
  expect(play(game, 600).deaths).toBe(1);
  expect(play(restored, 600).snapshot()).toEqual(game.snapshot());
  expect(play(make('sight=64'), 200).entities[0].character.position.x).toBe(8);
  expect(() => make('abilities=fly')).toThrow('The chaser at 0,80 has the abilities "fly"');
});

test('a chaser learns of a new tile over some ticks, alike after a restore on any of them', () => {
  const text = `[legend]\nc = entity chaser sight=400\n[map]\n${'....................\n'.repeat(3)}c..................P\n########......######`;
  const make = () => createGame({ ...gameOptionsFor(parseAscii(text)), runtime: 'compiled' });
  const game = make();
  for (let tick = 0; tick < 300; tick++) game.step();
  expect(game.deaths).toBe(0);
  game.world.setTile(10, 4, tileShape('solid', 16));
  const saves = [];
  const studied = [];
  for (let tick = 0; tick < 600 && game.deaths === 0; tick++) {
    saves.push(game.snapshot());
    game.step();
    studied.push(game.entities[0].context.studied);
  }
  expect([game.deaths, studied[0], studied.at(-1)]).toEqual([1, 1, 0]);
  for (const tick of [0, 1, 2, 60]) {
    const other = make();
    other.restore(saves[tick]);
    for (let left = saves.length - tick; left > 0; left--) other.step();
    expect(other.snapshot()).toEqual(game.snapshot());
  }
});

test('looking ahead never moves a crate, even from on top of it', () => {
  const run = flight(`${sky}P........G\n##########`);
  const { world, tuning, hero } = run;
  const crate = createCharacter({ world, position: { x: 80, y: 64 }, tuning, pushable: true, runtime: 'compiled' });
  for (const start of [
    { x: 60, y: 64 },
    { x: 80, y: 64 - tuning.height },
  ]) {
    hero.teleport(start);
    for (let tick = 0; tick < 3; tick++) run.go(1);
    expect(crate.position.x).toBe(80);
  }
  run.go();
  expectArrival(run);
});

test('crosses from room to room, by a ferry in the second', () => {
  const options = gameOptionsFor([
    parseAscii(`name: Hall\nplace: 0,0\n[map]\n${sky}.P........\n####..####`),
    parseAscii(
      `name: Lake\nplace: 10,0\n[map]\n${'................\n'.repeat(4)}#.............##\n[entities]\nplatform 1,4 3x0.5 move=10,0`,
    ),
  ]);
  const game = createGame({ ...options, runtime: 'compiled' });
  const run = { hero: game.player, pilot: createJumpGraph(options).pilot(game.player), goal: { x: 400, y: 64 } };
  for (let tick = 0; tick < 1200; tick++) game.step(run.pilot.toward(run.goal));
  expectArrival(run);
  expect([game.room.name, game.deaths]).toEqual(['Lake', 0]);
});

test('crosses a gap upside down', () => {
  const run = flight('####..####\n..........\nP........G\n..........\n..........\n##########');
  run.hero.setGravityDirection('up');
  run.goal = { x: 150, y: 16 };
  run.go();
  expectArrival(run);
});
