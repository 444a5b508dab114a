import { playReplay } from '@surefoot/controller';
import { expect, test } from 'vitest';
import { gameOptionsFor, parseAscii } from '../../index.js';
import { solve } from '../index.js';

const legend = '[legend]\nk = entity key\nD = entity door\nw = entity walker\n[map]\n';
const optionsOf = (map, changes) => gameOptionsFor(parseAscii(legend + map), changes);
const trapsOf = (map, changes) => solve({ ...optionsOf(map, changes), traps: true }).traps;
const kinds = { entities: optionsOf('P\n#').entities };
const pit = (floor, depth = 5) =>
  `..........\nP........G\n${'###....###\n'.repeat(depth - 1)}###${floor}###\n##########`;

test('a deep pit is a trap, with a replay that ends in it', () => {
  const traps = trapsOf(pit('....'));
  expect(traps).toHaveLength(1);
  const [{ area, position, replay }] = traps;
  const { game, firstDifference } = playReplay(replay(), kinds);
  expect([firstDifference, game.deaths, game.player.position, position.y]).toEqual([null, 0, position, 112]);
  expect([area.x >= 48, area.x + area.width <= 112]).toEqual([true, true]);
});

test.each([
  ['is shallow', pit('....', 3), {}],
  ['has spikes to die on', pit('...^'), {}],
  ['has an enemy to die by', pit('...w'), {}],
  ['can be climbed', pit('....'), { abilities: ['wallJump'] }],
])('a pit that %s is no trap', (_, map, changes) => {
  expect(trapsOf(map, changes)).toEqual([]);
});

test('a death is no help when the checkpoint is in the pit too', () => {
  expect(trapsOf(pit('C..^'))).toHaveLength(1);
});

test('a key that is spent on the wrong door is a trap, even where the player can die', () => {
  const map = (keys) => `###############\n#.D..${keys}.P..D.G#\n###############`;
  const [trap, ...others] = trapsOf(map('.k.'));
  const { game } = playReplay(trap.replay(), kinds);
  expect([others, game.entities.filter(({ type }) => type === 'door').map(({ state }) => state)]).toEqual([
    [],
    ['open', 'shut'],
  ]);
  expect(trapsOf(map('kk.'))).toEqual([]);
  expect(trapsOf('###############\n#^.D..k.P..D.G#\n###############')).toHaveLength(1);
});

test('a drop that leaves the key behind is a trap only without the key', () => {
  const map = `#k.P..######\n${'####..######\n'.repeat(5)}####....D.G#\n############`;
  const [trap, ...others] = trapsOf(map);
  const { game } = playReplay(trap.replay(), kinds);
  expect([others, game.entities.find(({ type }) => type === 'key').state]).toEqual([[], 'idle']);
});

test('with no way to the goal, nothing is called a trap', () => {
  expect(solve({ ...optionsOf('#####\n#P#G#\n#####'), traps: true, budget: 50_000 }).traps).toBeUndefined();
});
