import { fileURLToPath } from 'node:url';
import { listFolder, readFromDisk } from './disk.js';
import type { LevelDocument } from './document.js';
import { type ImportOptions, readLevels } from './import/read-levels.js';

/**
 * Loads the levels in a text, Tiled, LDtk or Surefoot level file, with the files that it names and the nearest
 * `surefoot.map.json`. Throws `LevelError`.
 */
export function loadLevels(path: string | URL, options?: ImportOptions): Promise<LevelDocument[]> {
  return readLevels(path instanceof URL ? fileURLToPath(path) : path, readFromDisk, { listFolder, ...options });
}
