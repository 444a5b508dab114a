import { createGame } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { shippedLevel } from '@surefoot/levels/shipped';
import { expect, test } from 'vitest';
import { autopilot } from './autopilot.js';

test.each([0, 47, 133, 250])('after %i idle ticks it shows both forgiving jumps and one death, and loops', (idle) => {
  const game = createGame(gameOptionsFor(shippedLevel('1-1')));
  const seen: string[] = [];
  game.player.on('jumped', ({ coyote, buffered }) => (coyote || buffered) && seen.push(coyote ? 'coyote' : 'buffered'));
  for (const signal of ['died', 'respawned']) game.player.on(signal, () => seen.push(signal));
  for (const signal of ['goalReached', 'restarted']) game.on(signal, () => seen.push(signal));

  for (let tick = 0; tick < idle; tick++) game.step();
  const drive = autopilot();
  for (let tick = 0; tick < 6000 && seen.length < 12; tick++) game.step(drive(game));
  const lap = ['buffered', 'coyote', 'died', 'respawned', 'goalReached', 'restarted'];
  expect(seen).toEqual([...lap, ...lap]);
});
