import { crouch, doubleJump, ladder, swim } from '@surefoot/controller/abilities';
import { expect, test } from 'vitest';
import { down, jump, right, statesOf, twins, up } from './twins.js';

/** The surface is at y = 80, and the right bank is one tile higher. */
const pool = (entities = '') => `[map]
..P.........
............
............
............
#........###
#~~~~~~~~###
#~~~~~~~~###
#~~~~~~~~###
#~~~~~~~~###
############
[entities]
${entities}`;
const asZone = pool('water 1,5 8x4').replaceAll('~', '.');

function afloat(level = pool(), abilities = [swim], options = {}) {
  const scene = twins(level, abilities, options);
  scene.until('swim');
  scene.run(3 * (options.tickRate ?? 60));
  return scene;
}

test.each([
  ['cells', pool(), 60],
  ['a zone', asZone, 60],
  ['cells', pool(), 30],
  ['cells', pool(), 240],
])('in %s, a dive comes up and floats in one steady state (%#)', (_, level, tickRate) => {
  const { run, heard } = afloat(level, [swim], { tickRate });
  const frames = run(600);
  expect(new Set(frames.map((frame) => JSON.stringify(frame))).size).toBe(1);
  expect([frames[0].state, Math.floor(frames[0].y), frames[0].vy]).toEqual(['swim', 89, 0]);
  expect(heard('splashed').map(({ position }) => position.y)).toEqual([80]);
});

test('holding up at the surface changes nothing, and down dives to the floor', () => {
  const { run } = afloat();
  expect(new Set(run(120, up).map(({ state, y }) => `${state} ${y}`)).size).toBe(1);
  expect(run(120, down).at(-1)).toMatchObject({ state: 'swim', y: 144 });
  expect(statesOf(run(200, jump))).toEqual(['swim']);
});

test('it swims at swimSpeed, and drag stops it', () => {
  const { run } = afloat();
  expect([run(50, right).at(-1).vx, run(50).at(-1).vx]).toEqual([80, 0]);
});

test.each([1, 60])('a jump held for %i ticks gets out on to a bank one tile high', (held) => {
  const { run, heard } = afloat(pool(), [doubleJump, swim]);
  run(120, right);
  const frames = [...run(held, { ...right, ...jump }), ...run(40, right)];
  expect([frames.at(-1).y, frames.at(-1).grounded]).toEqual([64, true]);
  expect(heard('jumped').map(({ kind }) => kind)).toEqual(['water']);
});

test('a current carries it, and one that rises does not throw it out', () => {
  const { run } = twins(pool('water 1,5 8x4 flow=30,-150'), [swim], { at: { x: 24, y: 140 } });
  const frames = run(120);
  expect([statesOf(frames), frames.at(-1).vx, frames.at(-1).vy]).toEqual([['swim'], 30, 0]);
});

test('it rises and sinks with a tide', () => {
  const { run } = afloat(asZone.replace('8x4', '8x6 move=0,2 speed=20'));
  const frames = run(400);
  const heights = frames.map(({ y }) => y);
  expect([statesOf(frames), Math.max(...heights) - Math.min(...heights) > 26]).toEqual([['swim'], true]);
});

test('it wades in down a beach, and out up the other', () => {
  const { run } = twins('P...........\n##BA~~~~ab##\n############', [swim]);
  expect(statesOf(run(200, right))).toEqual(['run', 'swim', 'run', 'idle']);
});

test('crouching in a puddle is not swimming', () => {
  const { run } = twins('[map]\n.P.\n###\n[entities]\nwater 0,10px 48x6px', [swim, crouch]);
  expect(statesOf(run(30, down))).toEqual(['crouch']);
});

test('under a roof it rests, with no bumps', () => {
  const { run, heard } = twins('###\n~~~\n~P~\n###', [swim]);
  expect([run(120).at(-1).vy, heard('bumped').length <= 1]).toEqual([0, true]);
});

test('a ladder leads out of the water', () => {
  const { until } = twins('[map]\n...\n#H#\n#H#\n.H.\n.HP\n###\n[entities]\nwater 0,3 3x2', [swim, ladder], {
    at: { x: 24, y: 80 },
  });
  until('swim');
  expect(statesOf(until('idle', up))).toEqual(['climb', 'idle']);
});
