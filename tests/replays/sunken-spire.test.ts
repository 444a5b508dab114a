import { expect, test } from 'vitest';
import { openWorld } from '../../packages/demo/src/shell/catalog.js';
import { spireGame, spireInputs } from './sunken-spire.js';

test('the committed replay finishes World 4 through every room, finding one move at a time', () => {
  const game = spireGame();
  expect(game.player.disabled).toEqual(['crouch', 'ledgeGrab', 'swim']);
  const story = [];
  game.on('roomEntered', ({ name, first }) => story.push(first ? name : `${name} again`));
  game.on('powerupTaken', ({ id }) => story.push(game.entities.find((it) => it.id === id).properties.ability));
  game.on('keyCollected', () => story.push('key'));
  for (const input of spireInputs) game.step(input);

  expect([game.finished, game.deaths, game.roomsSeen.length]).toEqual([true, 0, openWorld.rooms]);
  expect(game.rooms).toHaveLength(openWorld.rooms);
  expect(story.join(', ')).toBe(
    'Great_Hall, Broken_Bridge, Shrine, ledgeGrab, Ramparts, Great_Hall again, Rookery, crouch, Landing again, ' +
      'Burrows, Cistern, swim, Culvert, Well, Storehouse, Counting_House, key, Shrine again, Ramparts again, ' +
      'Great_Hall again, Moat, Gallery, Spire, Summit',
  );
}, 60_000);

test('it is safe to stand at every checkpoint of World 4', () => {
  const game = spireGame();
  for (const { name, level, place } of game.rooms) {
    for (const { x, y, width, height } of level.entities.filter(({ type }) => type === 'checkpoint')) {
      const foot = { x: place.x + x + width / 2, y: place.y + y + height };
      game.enterRoom(name, foot);
      for (let tick = 0; tick < 300; tick++) game.step();
      expect([name, game.deaths, game.player.state, game.player.position]).toEqual([name, 0, 'idle', foot]);
    }
  }
}, 60_000);
