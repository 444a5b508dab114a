import { expect, test } from 'vitest';
import { dash, doubleJump, shoot, wallJump } from '../abilities/index.js';
import { createGame } from '../game/index.js';
import { createCharacter, createWorld, levelFromGrid, stateHash, tileShape } from '../index.js';
import {
  canRewind,
  capture,
  fork,
  guardValues,
  heldButtons,
  hurtBox,
  onMessage,
  onTransition,
  rewind,
  shapesIn,
  watch,
} from './index.js';

const rows = [
  [0, 0, 0, 0],
  [0, 0, 0, 2],
  [1, 1, 1, 1],
];
const level = {
  ...levelFromGrid(rows, { spawn: { x: 8, y: 32 }, legend: { 2: 'slope45' } }),
  entities: [{ type: 'coin', x: 24, y: 16, width: 8, height: 16 }],
};

test.each(['actor', 'compiled'])('transitions and guards are reported on the %s runtime', (runtime) => {
  const hero = createCharacter({ world: createWorld(level), position: level.spawn, abilities: [dash], runtime });
  const taken = [];
  const stop = onTransition(hero, ({ source, guard }) => taken.push(`${source.key} ${guard as string}`));
  expect(guardValues(hero)).toMatchObject({ onGround: true, rising: false, mayDash: false });
  hero.step({ jump: true });
  expect([guardValues(hero).rising, heldButtons(hero)]).toEqual([true, ['jump']]);
  while (!hero.grounded) hero.step();
  stop();
  hero.step({ jump: true });
  expect(taken).toEqual(['grounded mayJump', 'jump falling', 'airborne onGround', 'alive touchedDown']);
});

test('both runtimes report the same transitions, guarded ones that stay in their state included', () => {
  const shaft = levelFromGrid([...Array(5).fill([1, 0, 0, 0, 1]), [1, 1, 1, 1, 1]], { spawn: { x: 24, y: 80 } });
  const [actor, compiled] = ['actor', 'compiled'].map((runtime) => {
    const abilities = [dash, doubleJump, wallJump, shoot];
    const hero = createCharacter({ world: createWorld(shaft), position: shaft.spawn, abilities, runtime });
    const taken = [];
    let tick = 0;
    onTransition(hero, ({ source, guard }) => taken.push([tick, `${source.key} ${guard as string}`]));
    for (; tick < 2000; tick++) {
      hero.step({ moveX: tick % 140 < 70 ? 1 : -1, jump: tick % 23 < 9, dash: tick % 97 < 2, shoot: tick % 31 < 3 });
    }
    return taken;
  });
  expect(actor.map(([, name]) => name)).toContain('airborne steeringLocked');
  expect(actor).toEqual(compiled);
});

test.each(['actor', 'compiled'])('signals go up and calls come down on the %s runtime', (runtime) => {
  const game = createGame({ level, runtime });
  const heard = [];
  onMessage(game, ({ from, to, type }) => heard.push(`${from} ${type} ${to}`));
  for (let i = 0; i < 15; i++) game.step({ moveX: 1 });
  game.player.kill();
  for (let i = 0; i < 30; i++) game.step();
  expect(heard).toEqual([
    'game touch coin-1',
    'coin-1 coinCollected game',
    'host kill player',
    'player died game',
    'game respawn player',
    'player respawning game',
  ]);
});

test('a fork goes on as the game does, apart from it, and shares its moments', () => {
  const game = createGame({ level });
  const start = capture(game);
  game.world.setTile(2, 0, tileShape('half', 16));
  const twin = fork(game);
  for (let i = 0; i < 30; i++) twin.step({ moveX: 1 });
  expect([twin.coins, game.coins, game.world.tick]).toEqual([1, 0, 0]);
  for (let i = 0; i < 30; i++) game.step({ moveX: 1 });
  expect(stateHash(twin)).toBe(stateHash(game));
  twin.player.setTuning({ runSpeed: 1 });
  rewind(twin, start);
  expect([stateHash(twin), twin.player.tuning.runSpeed]).toEqual([stateHash(createGame({ level })), 120]);
});

test('a watcher keeps each input as it was, though the host changes one object in place', () => {
  const hero = createCharacter({ world: createWorld(level), position: level.spawn, abilities: [dash] });
  const kept = [];
  watch(hero, { step: (input) => kept.push(input), call() {} });
  const input = {};
  const changes = [{ moveX: 1 }, {}, { moveY: -1 }, { jump: true }, { run: true }, { dash: true }, { dash: false }];
  for (const change of [...changes, { moveX: 0, moveY: 0, jump: false, run: false }]) {
    hero.step(Object.assign(input, change));
  }
  const all = { moveX: 1, moveY: -1, jump: true, run: true };
  expect(kept).toEqual([
    { moveX: 1 },
    { moveX: 1 },
    { moveX: 1, moveY: -1 },
    { moveX: 1, moveY: -1, jump: true },
    all,
    { ...all, dash: true },
    all,
    {},
  ]);
});

test.each([
  ['as it was', () => {}],
  ['with a tile set', (world) => world.setTile(2, 0, tileShape('half', 16))],
])('a reused moment holds the present world, %s', (_, change) => {
  const world = createWorld(level);
  const hero = createCharacter({ world, position: level.spawn, runtime: 'compiled' });
  const [start, spare] = [capture(hero), capture(hero)];
  world.step();
  change(world);
  const then = world.snapshot();
  const moment = capture(hero, spare);
  rewind(hero, start);
  expect(world.tick).toBe(0);
  rewind(hero, moment);
  expect(world.snapshot()).toEqual(then);
});

test('a moment of other rules is refused', () => {
  const moment = capture(createGame({ level }));
  const other = createGame({ level, abilities: [dash] });
  expect([canRewind(other, moment), canRewind(createGame({ level }).player, moment)]).toEqual([false, false]);
  expect(() => rewind(other, moment)).toThrow(/same level, abilities and rules/);
});

test('shapes come pixel for pixel, and the hurt box lies inside the body', () => {
  const { world, player } = createGame({ level });
  const [slope] = shapesIn(world, { x: 48, y: 16, width: 16, height: 16 });
  const pixels = tileShape('slope45', 16).pixels.join('').replaceAll('.', '').length;
  expect([slope.kind, slope.boxes.reduce((sum, { width }) => sum + width, 0)]).toEqual(['solid', pixels]);
  expect(hurtBox(player)).toEqual({ x: 5, y: 20, width: 6, height: 10 });
});
