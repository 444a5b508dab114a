import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Input, type Replay, record } from '@surefoot/controller';
import { createGame, type Game } from '@surefoot/controller/game';
import { gameOptionsFor } from '@surefoot/levels';
import { loadLevels } from '@surefoot/levels/node';

export const spirePath = 'fixtures/sunken-spire.replay.json';

/** The committed run through World 4 of the demo, from its start to its goal. */
const spireReplay: Replay = JSON.parse(readFileSync(new URL(spirePath, import.meta.url), 'utf8'));

export const spireInputs: readonly Input[] = spireReplay.inputs.flatMap(([ticks, input]) => Array(ticks).fill(input));

const rooms = await loadLevels(fileURLToPath(new URL('../../packages/demo/worlds/sunken-spire.ldtk', import.meta.url)));

export const spireGame = (): Game => createGame({ ...gameOptionsFor(rooms), runtime: 'compiled' });

/** Plays the committed inputs in the world as it is now. */
export function recordSpire(): Replay {
  const game = spireGame();
  const recorder = record(game);
  for (const input of spireInputs) game.step(input);
  return recorder.stop();
}
