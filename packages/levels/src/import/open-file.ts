import type { LevelDocument } from '../document.js';
import { parseJson } from '../json/checked.js';
import { levelsFromJson } from '../json/read.js';
import { LevelError, quote } from '../level-error.js';
import { extensionOf } from '../paths.js';
import { readText } from '../text/parse-ascii.js';
import type { MapFiles } from './files.js';
import { readLdtk } from './ldtk/read-ldtk.js';
import type { MapReader } from './source-map.js';
import { readTiled } from './tiled/read-tiled.js';
import { readWorld } from './tiled/world.js';
import { xmlToJson } from './tiled/xml.js';

/** A level that is ready, or a map whose meaning has yet to be guessed. */
export type Content = LevelDocument | MapReader;

const formats =
  'Open a Tiled map (.tmx, .tmj, .json) or world (.world), an LDtk project (.ldtk), a text level (.txt) or a Surefoot level (.json).';
const structured = /^(tmx|tmj|tsx|tsj|tx|tj|json|xml|ldtk|ldtkl|world|tiled-project)$/;

/** Says what a file is, when it comes from an editor but is not the one to open. */
function refusal(data: Readonly<Record<string, unknown>>, file: string): LevelError {
  const { type } = data;
  const refuse = (reason: string, fix: string) => new LevelError({ file }, reason, fix);
  if (type === 'tileset' || type === 'template')
    return refuse(`This is a Tiled ${type}, not a map.`, 'Open the map that uses it.');
  if ('propertyTypes' in data || 'automappingRulesFile' in data)
    return refuse('This is a Tiled project, not a map.', 'Open one of its maps or worlds.');
  if ('layerInstances' in data) return refuse('This is one level of an LDtk project.', 'Open its .ldtk file.');
  // LDtk spells the first of these without its second i.
  if ('uniqueIdentifer' in data || ('neighbourLevels' in data && 'customFields' in data)) {
    const reason = 'This is from LDtk\'s "super simple export", which leaves out what the layers mean.';
    return refuse(reason, "Open the project's .ldtk file.");
  }
  if (data.format === 'surefoot-map') return refuse('This is a mapping, not a map.', 'Open a map that lies beside it.');
  return refuse('This is not a map.', formats);
}

async function openWorld(data: unknown, files: MapFiles): Promise<Content[]> {
  const rooms: Content[] = [];
  for (const { file, text, name, ...room } of await readWorld(data, files)) {
    const [content, more] = await openFile(file, text, files, true);
    if (!content || more) {
      const at = { file: files.main, place: `room ${quote(name)}` };
      throw new LevelError(at, 'Its file holds several levels.', 'Name one map for each room.');
    }
    rooms.push(
      typeof content === 'function'
        ? async (reading) => ({ ...(await content(reading)), name, room })
        : { ...content, ...room },
    );
  }
  return rooms;
}

/** What a file holds, told by its content. `isRoom`: a Tiled world names it. */
export async function openFile(file: string, text: string, files: MapFiles, isRoom = false): Promise<Content[]> {
  const at = { file };
  if (!text.trim()) throw new LevelError(at, 'The file is empty.', formats);
  if (text.includes('\0')) throw new LevelError(at, 'This is a binary file, not a map.', formats);
  // A text level can start with < or { too, as spikes or a slope.
  if (!structured.test(extensionOf(file)) && !/^\s*(<[?!]|<map\s|\{\s*")/.test(text))
    return [readText(text, at, isRoom)];
  if (!/^\s*[<{]/.test(text))
    throw new LevelError(at, 'This is not a map: it is neither XML nor a JSON object.', formats);

  const data = /^\s*</.test(text) ? xmlToJson(text, file) : (parseJson(text, file) as Record<string, unknown>);
  const { type } = data;
  if (data.format === 'surefoot-level') return levelsFromJson(data, file);
  if (type === 'map' || (type === undefined && 'layers' in data && 'tilewidth' in data))
    return [(reading) => readTiled(data, file, files, reading)];
  const isWorld = type === 'world' || (extensionOf(file) === 'world' && ('maps' in data || 'patterns' in data));
  const isLdtk = 'jsonVersion' in data || ('defs' in data && 'levels' in data);
  if (isRoom && (isWorld || isLdtk))
    throw new LevelError(at, 'A world cannot be a room of another.', `Remove it from ${files.main}.`);
  if (isWorld) return openWorld(data, files);
  if (isLdtk && !('layerInstances' in data)) return readLdtk(data, files);
  throw refusal(data, file);
}
