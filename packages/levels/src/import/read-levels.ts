import { compact } from '../compact.js';
import type { LevelDocument } from '../document.js';
import { LevelError, quote } from '../level-error.js';
import { likelyWord } from '../likely-word.js';
import { warnOfUnknownOptions } from '../misspelt.js';
import { playable } from '../playable.js';
import { joinRooms } from '../rooms/join.js';
import { buildLevel } from './build-level.js';
import { type ListFolder, MapFiles, type ReadFile } from './files.js';
import { formerReading } from './former-reading.js';
import { checkMapping, findMapping } from './mapping.js';
import { openFile } from './open-file.js';
import { Reading } from './reading.js';
import { marksSpawn } from './evidence/hero.js';
import { Judge, type Mapping } from './roles/judge.js';
import type { MapReader, SourceMap } from './source-map.js';

/** Options of `readLevels` and `loadLevels`. */
export interface ImportOptions {
  /** Overrides the importer's guesses for a Tiled or LDtk map. A key that matches nothing is an error. */
  readonly mapping?: Mapping;
  /** The mapping for all of a project's maps, which lies under `mapping`. Default: the nearest `surefoot.map.json`. */
  readonly projectMapping?: Mapping;
  /** Needed to find `surefoot.map.json`, a Tiled project and the maps of a world's patterns. `loadLevels` has one. */
  readonly listFolder?: ListFolder;
}

function build(map: SourceMap, judge: Judge, files: MapFiles, seekHero: boolean): LevelDocument {
  const at = { file: map.file, place: `level ${quote(map.name)}` };
  return playable(at, () =>
    buildLevel(map, judge, seekHero, ({ columns, rows }) => files.spendCells(columns, rows, at)),
  );
}

/** The level as Surefoot 0.1.0 read it, unless that refused the map. */
async function readFormer(reader: MapReader, mapping: Mapping, files: MapFiles): Promise<LevelDocument | undefined> {
  const reading = new Reading(true);
  try {
    return await files.again(async () => build(await reader(reading), new Judge(reading, mapping), files, false));
  } catch (error) {
    if (error instanceof LevelError) return undefined;
    throw error;
  }
}

function refuseUnusedKeys(mapping: Mapping, judges: readonly Judge[], levels: readonly LevelDocument[], file: string) {
  const unused = Object.keys(mapping).find((key) => !judges.some(({ used }) => used.has(key)));
  if (unused === undefined) return;
  const meant = likelyWord(unused, [
    ...new Set(levels.flatMap(({ source }) => source?.guesses.map(({ key }) => key) ?? [])),
  ]);
  const fix =
    meant && meant !== unused && judges.length
      ? `Did you mean ${quote(meant)}?`
      : 'Use a key from its list of guesses, such as layer:Ground. A mapping applies to Tiled and LDtk maps only.';
  throw new LevelError({ file, place: `mapping ${quote(unused)}` }, 'Nothing in the map has this key.', fix);
}

/**
 * Reads the levels in a file of any format that Surefoot knows, told by its content. `readFile` is asked for `path`
 * and then for each map, tileset, template or level file that it needs. Throws `LevelError`.
 */
export async function readLevels(
  path: string,
  readFile: ReadFile,
  options: ImportOptions = {},
): Promise<LevelDocument[]> {
  warnOfUnknownOptions('The importer', options, ['mapping', 'projectMapping', 'listFolder']);
  const { mapping = {} } = options;
  checkMapping({ ...options.projectMapping, ...mapping }, path);
  const files = new MapFiles(path, readFile, options.listFolder);
  const text = await files.text(path);
  if (text === undefined)
    throw new LevelError({ file: path }, 'There is no such file.', 'Check its name and folder.', path);
  const contents = await openFile(path, text, files);

  const readers = contents.filter((content) => typeof content === 'function');
  const shared = readers.length ? (options.projectMapping ?? (await findMapping(files))?.mapping) : undefined;
  const maps = new Map<MapReader, { map: SourceMap; judge: Judge }>();
  for (const reader of readers) {
    const reading = new Reading();
    maps.set(reader, { map: await reader(reading), judge: new Judge(reading, mapping, shared) });
  }
  const seekHero = ![...maps.values()].some(({ map, judge }) => marksSpawn(map, judge));
  const built = contents.map((content) => {
    if (typeof content !== 'function') return content;
    const { map, judge } = maps.get(content) as { map: SourceMap; judge: Judge };
    return build(map, judge, files, seekHero);
  });
  refuseUnusedKeys(
    mapping,
    [...maps.values()].map(({ judge }) => judge),
    built,
    path,
  );

  const levels = joinRooms(built);
  for (const [index, content] of contents.entries()) {
    const level = levels[index] as LevelDocument;
    const improved = typeof content === 'function' && maps.get(content)?.judge.reading.improved;
    const before = improved && (await readFormer(content, mapping, files));
    if (before) levels[index] = compact({ ...level, formerly: formerReading(before, level) });
  }
  return levels;
}
