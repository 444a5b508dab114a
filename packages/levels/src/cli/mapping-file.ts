import { isDeepStrictEqual } from 'node:util';
import { listFolder, readFromDisk } from '../disk.js';
import type { LevelDocument } from '../document.js';
import { MapFiles } from '../import/files.js';
import { findMapping, mappingFileName, writeMapping } from '../import/mapping.js';
import type { Mapping } from '../import/roles/judge.js';
import { loadLevels } from '../node.js';
import { folderOf } from '../paths.js';
import { UsageError } from './command.js';
import { writeOutput } from './output.js';

type Entry = readonly [string, string];

const played = (levels: readonly LevelDocument[]) =>
  levels.map(({ source: _source, formerly: _formerly, ...level }) => level);

/**
 * The guesses that can be written down without changing the levels. A mapping is blunter than a guess: `none` for a
 * layer, say, would also take the role from the spikes in it.
 */
async function faithful(file: string, settled: Mapping, levels: readonly LevelDocument[], guesses: readonly Entry[]) {
  const kept: Entry[] = [];
  const keep = async (some: readonly Entry[]): Promise<void> => {
    const projectMapping = { ...Object.fromEntries([...kept, ...some]), ...settled } as Mapping;
    if (isDeepStrictEqual(played(await loadLevels(file, { projectMapping })), played(levels))) kept.push(...some);
    else if (some.length > 1) {
      await keep(some.slice(0, some.length >> 1));
      await keep(some.slice(some.length >> 1));
    }
  };
  await keep(guesses);
  return Object.fromEntries(kept) as Mapping;
}

/** Adds `given` and the file's guesses to the nearest `surefoot.map.json`, or to a new one beside it. Says what it did. */
export async function saveMapping(file: string, given: Mapping, chosen: readonly LevelDocument[]): Promise<string> {
  if (!/\.(tmx|tmj|ldtk|world)$/i.test(file) && chosen.every(({ source }) => !source?.guesses.length))
    throw new UsageError(`${file} has no guesses to write. A mapping applies to Tiled and LDtk maps only.`);
  const found = await findMapping(new MapFiles(file, readFromDisk, listFolder));
  const { spawn, ...roles } = given;
  // A place belongs to one level, and the file is for many.
  const spawns = spawn ? chosen.map(({ name }) => [`spawn:${name}`, spawn]) : [];
  const settled: Mapping = { ...found?.mapping, ...roles, ...Object.fromEntries(spawns) };
  const guesses = new Map(chosen.flatMap(({ source }) => source?.guesses ?? []).map(({ key, role }) => [key, role]));
  guesses.delete('spawn');
  const levels = await loadLevels(file, { projectMapping: settled });
  const mapping = { ...(await faithful(file, settled, levels, [...guesses])), ...settled };
  const path = found?.file ?? folderOf(file) + mappingFileName;
  await writeOutput(path, writeMapping(mapping), file);
  const left = [...guesses.keys()].filter((key) => !Object.hasOwn(mapping, key));
  const note = left.length ? `\nThese stay guesses, since one role would not do for each: ${left.join(', ')}` : '';
  return `Wrote ${Object.keys(mapping).length} entries to ${path}${note}`;
}
