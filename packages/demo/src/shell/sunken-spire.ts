import { createGame } from '@surefoot/controller/game';
import { readLevels } from '@surefoot/levels/import';
import project from '../../worlds/sunken-spire.ldtk?raw';
import { setupOf } from '../play/setup.js';
import type { Playable } from './tools/tool.js';

/**
 * A chaser builds its jump graph when it first sees a player, which would stop the game for a second or more. All games
 * of the same rooms share that graph, so a game that nobody sees meets each chaser first.
 */
function meetChasers({ level, options }: Playable): void {
  const game = createGame({ ...setupOf(level, options), runtime: 'compiled' });
  for (const { name, place, level: room } of game.rooms) {
    for (const { x, y, width, height } of room.entities?.filter(({ type }) => type === 'chaser') ?? []) {
      game.enterRoom(name, { x: place.x + x + 3 * width, y: place.y + y + height });
      for (let tick = 0; tick < 3; tick++) game.step();
    }
  }
}

async function read(): Promise<Playable> {
  const rooms = await readLevels('sunken-spire.ldtk', () => project);
  const level = rooms.find(({ spawnGuessed }) => !spawnGuessed);
  if (!level) throw new Error('The world has no player.');
  const playable = { level, options: { rooms, restartsAtCheckpoint: true } };
  meetChasers(playable);
  return playable;
}

/** World 4. It needs the importer, so this module is loaded only when the world is played. */
export const sunkenSpire: Promise<Playable> = read();
