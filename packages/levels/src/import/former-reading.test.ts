import { readFileSync } from 'node:fs';
import { queryBox } from '@surefoot/controller';
import { createGame } from '@surefoot/controller/game';
import { expect, test } from 'vitest';
import { gameOptionsFor, parseLevelJson, writeLevelJson } from '../index.js';
import { loadLevels } from '../node.js';

// Surefoot 0.1.0 took the snapshot, after a coin was collected, cell 0,0 was filled and a zone was added. It read three
// rectangles of terrain as entities, had no water, and so numbered the cells, the zones and the entities otherwise.
const fixture = (name) => new URL(`../../fixtures/faults/${name}`, import.meta.url);
const snapshot = () => JSON.parse(readFileSync(fixture('quarry-v1.snapshot.json'), 'utf8'));
const [quarry] = await loadLevels(fixture('quarry.tmx'));

test.each([
  ['imported', quarry],
  ['converted', parseLevelJson(writeLevelJson(quarry))[0]],
])('an old snapshot opens on the map as it is %s now', (_, level) => {
  const game = createGame(gameOptionsFor(level));
  game.restore(snapshot());
  expect([level.origin.x, game.coins]).toEqual([-32, 1]);
  expect(game.entities.map(({ x, state }) => `${x} ${state}`)).toEqual(['48 collected', '80 idle', '128 shut']);
  expect(game.world.zones.map(({ x }) => x)).toEqual([146, 0]);
  expect(game.world.platforms.map(({ x }) => x)).toEqual([128]);
  expect([-32, 0].map((x) => queryBox(game.world, { x, y: 0, width: 16, height: 16 }).solid)).toEqual([false, true]);
});

test('it is refused once the level has been edited, or if it is damaged', () => {
  const edited = createGame(gameOptionsFor({ ...quarry, spawn: { x: 8, y: 48 } }));
  expect(() => edited.restore(snapshot())).toThrow(/another level/);
  const game = createGame(gameOptionsFor(quarry));
  expect(() => game.restore({ ...snapshot(), entities: [null] })).toThrow(/entities\[0\]/);
});
