import { limits } from '@surefoot/controller';
import type { LevelDocument } from '../document.js';
import { parseJson } from '../json/checked.js';
import { levelsFromJson } from '../json/read.js';
import { LevelError, quote } from '../level-error.js';
import { extensionOf } from '../paths.js';
import { playable } from '../playable.js';
import { parseAscii } from '../text/parse-ascii.js';
import { buildLevel } from './build-level.js';
import { MapFiles, type ReadFile } from './files.js';
import { readLdtk } from './ldtk/read-ldtk.js';
import { Judge, type Mapping } from './roles/judge.js';
import { roles } from './roles/vocabulary.js';
import type { SourceMap } from './source-map.js';
import { readTiled } from './tiled/read-tiled.js';
import { xmlToJson } from './tiled/xml.js';

/** Options of `readLevels` and `loadLevels`. */
export interface ImportOptions {
  /** Overrides the importer's guesses for a Tiled or LDtk map. */
  readonly mapping?: Mapping;
}

const formats =
  'Open a Tiled map (.tmx, .tmj, .json), an LDtk project (.ldtk), a text level (.txt) or a Surefoot level (.json).';
const structured = /^(tmx|tmj|tsx|tsj|tx|tj|json|xml|ldtk|ldtkl|world)$/;

function checkMapping(mapping: Mapping, file: string): void {
  for (const [key, role] of Object.entries(mapping)) {
    const at = { file, place: `mapping ${quote(key)}` };
    if (key === 'spawn') {
      const pair =
        /^-?[\d.]+,-?[\d.]+$/.test(role) &&
        role.split(',').every((part) => Math.abs(Number(part)) <= limits.coordinate);
      if (!pair)
        throw new LevelError(at, `${quote(String(role))} is not a place.`, 'Write x,y in pixels, such as 120,64.');
    } else if (!(roles as readonly string[]).includes(role)) {
      throw new LevelError(at, `${quote(String(role))} is not a role.`, `Use one of ${roles.join(', ')}.`);
    }
  }
}

async function readMaps(data: Readonly<Record<string, unknown>>, files: MapFiles): Promise<SourceMap[]> {
  const { type } = data;
  if (type === 'map' || (type === undefined && 'layers' in data && 'tilewidth' in data))
    return [await readTiled(data, files)];
  if ('jsonVersion' in data || ('defs' in data && 'levels' in data)) return readLdtk(data, files);
  const at = { file: files.main };
  if (type === 'tileset' || type === 'template') {
    throw new LevelError(at, `This is a Tiled ${type}, not a map.`, 'Open the map that uses it.');
  }
  if (type === 'world') throw new LevelError(at, 'This is a Tiled world, not a map.', 'Open one of its maps.');
  if ('layerInstances' in data)
    throw new LevelError(at, 'This is one level of an LDtk project.', 'Open its .ldtk file.');
  throw new LevelError(at, 'This is not a map.', formats);
}

function buildAll(maps: readonly SourceMap[], judge: Judge, files: MapFiles): LevelDocument[] {
  return maps.map((map) => {
    const at = { file: map.file, place: `level ${quote(map.name)}` };
    return playable(at, () => buildLevel(map, judge, (frame) => files.spendCells(frame.columns, frame.rows, at)));
  });
}

/**
 * Reads the levels in a file of any format that Surefoot knows, told by its content. `readFile` is asked for `path`
 * and then for each tileset, template or level file that it needs. Throws `LevelError`.
 */
export async function readLevels(
  path: string,
  readFile: ReadFile,
  options: ImportOptions = {},
): Promise<LevelDocument[]> {
  const { mapping = {} } = options;
  const at = { file: path };
  checkMapping(mapping, path);
  const files = new MapFiles(path, readFile);
  const text = await files.text(path);
  if (text === undefined) throw new LevelError(at, 'There is no such file.', 'Check its name and folder.', path);
  if (!text.trim()) throw new LevelError(at, 'The file is empty.', formats);
  if (text.includes('\0')) throw new LevelError(at, 'This is a binary file, not a map.', formats);

  const judge = new Judge(mapping);
  let levels: LevelDocument[];
  // A text level can start with < or { too, as spikes or a slope.
  if (structured.test(extensionOf(path)) || /^\s*(<[?!]|<map\s|\{\s*")/.test(text)) {
    if (!/^\s*[<{]/.test(text))
      throw new LevelError(at, 'This is not a map: it is neither XML nor a JSON object.', formats);
    const data = /^\s*</.test(text) ? xmlToJson(text, path) : (parseJson(text, path) as Record<string, unknown>);
    levels =
      data.format === 'surefoot-level'
        ? levelsFromJson(data, path)
        : buildAll(await readMaps(data, files), judge, files);
  } else levels = [parseAscii(text, at)];

  const unused = Object.keys(mapping).find((key) => !judge.used.has(key));
  if (unused === undefined) return levels;
  const fix =
    'Use a key from its list of guesses, such as layer:Ground. A mapping applies to Tiled and LDtk maps only.';
  throw new LevelError({ ...at, place: `mapping ${quote(unused)}` }, 'Nothing in the map has this key.', fix);
}
