import { readLevels } from '@surefoot/levels/import';
import project from '../../worlds/sunken-spire.ldtk?raw';
import type { Playable } from './tools/tool.js';

async function read(): Promise<Playable> {
  const rooms = await readLevels('sunken-spire.ldtk', () => project);
  const level = rooms.find(({ spawnGuessed }) => !spawnGuessed);
  if (!level) throw new Error('The world has no player.');
  return { level, options: { rooms, restartsAtCheckpoint: true } };
}

/** World 4. It needs the importer, so this module is loaded only when the world is played. */
export const sunkenSpire: Promise<Playable> = read();
