import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { importLimits, tooLarge } from './import/files.js';
import { LevelError } from './level-error.js';

/** Finds a file as Windows and macOS would, where maps are often made: whatever the case and form of its letters. */
async function respell(path: string): Promise<string> {
  if (dirname(path) === path || (await stat(path).catch(() => undefined))) return path;
  const folder = await respell(dirname(path));
  const fold = (name: string) => name.normalize().toLowerCase();
  const names = await readdir(folder).catch(() => []);
  return join(folder, names.find((name) => fold(name) === fold(basename(path))) ?? basename(path));
}

export async function readFromDisk(file: string): Promise<Uint8Array | undefined> {
  const path = await respell(file);
  const refuse = ({ code }: NodeJS.ErrnoException): undefined => {
    if (code !== 'EACCES' && code !== 'EPERM' && code !== 'EIO') return undefined;
    throw new LevelError({ file }, `The file cannot be read (${code}).`, 'Check its permissions.');
  };
  const found = await stat(path).catch(refuse);
  if (!found) return undefined;
  if (!found.isFile())
    throw new LevelError({ file }, 'This is a folder or a device, not a file.', 'Name a level file.');
  if (found.size > importLimits.fileBytes) throw tooLarge(file);
  return readFile(path).catch(refuse);
}

export async function listFolder(folder: string): Promise<string[] | undefined> {
  // A relative path can go on rising at the root.
  if (folder.endsWith('../') && resolve(folder) === resolve(folder.slice(0, -3))) return undefined;
  const entries = await readdir(await respell(folder || '.'), { withFileTypes: true }).catch(() => []);
  return entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
}
