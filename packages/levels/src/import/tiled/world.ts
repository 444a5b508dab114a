import * as v from 'valibot';
import { checked } from '../../json/checked.js';
import { LevelError, type LevelPlace, quote } from '../../level-error.js';
import { nameOf, relativePath, stemOf } from '../../paths.js';
import { coordinate, type MapFiles } from '../files.js';
import type { Room } from '../source-map.js';

const number = (fallback: number) => v.nullish(coordinate, fallback);
const listed = v.object({ fileName: v.string(), x: number(0), y: number(0) });
const pattern = v.object({
  regexp: v.pipe(v.string(), v.maxLength(1000)),
  multiplierX: number(1),
  multiplierY: number(1),
  offsetX: number(0),
  offsetY: number(0),
});
const worldSchema = v.object({ maps: v.nullish(v.array(listed), []), patterns: v.nullish(v.array(pattern), []) });

type Listed = v.InferOutput<typeof listed>;

/** The maps beside the world whose names fit a pattern. RE2 takes linear time, so no pattern can hang the reader. */
async function matching(rule: v.InferOutput<typeof pattern>, files: MapFiles, at: LevelPlace): Promise<Listed[]> {
  const names = await files.beside(files.main);
  if (!names) {
    const reason = 'The world finds its maps by a pattern, but its folder cannot be listed.';
    throw new LevelError(at, reason, 'Pass the option listFolder, or list the maps under "maps".');
  }
  const { RE2JS, RE2JSException } = await import('re2js');
  const fix =
    'Write one with two groups, for x and y, and no look-around or back-reference, such as map_(\\d+)_(\\d+)\\.tmx.';
  let regexp: ReturnType<typeof RE2JS.compile>;
  try {
    regexp = RE2JS.compile(rule.regexp);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    throw new LevelError(at, `The pattern ${quote(rule.regexp)} cannot be read.`, fix);
  }
  if (regexp.groupCount() !== 2)
    throw new LevelError(at, `The pattern ${quote(rule.regexp)} does not have two groups.`, fix);
  return names.flatMap((fileName) => {
    const match = regexp.matcher(fileName);
    // A pattern that leaves out the extension also fits pictures and backups of the maps.
    if (!/^[^.].*\.(tmx|tmj|json|xml|txt)$/i.test(fileName) || !match.find()) return [];
    const [x, y] = [Number(match.group(1)) || 0, Number(match.group(2)) || 0];
    const found = { fileName, x: x * rule.multiplierX + rule.offsetX, y: y * rule.multiplierY + rule.offsetY };
    return [checked(listed, found, { ...at, place: `room ${quote(stemOf(fileName))}` })];
  });
}

/** The maps of a Tiled `.world` file, each with its text, its place, and a name that no other has. */
export async function readWorld(
  data: unknown,
  files: MapFiles,
): Promise<(Room & { file: string; text: string; name: string })[]> {
  const { main } = files;
  const { maps, patterns } = checked(worldSchema, data, { file: main });
  const all = [...maps];
  const seen = new Set(maps.map(({ fileName }) => fileName.replace(/^\.[\\/]/, '')));
  for (const [index, rule] of patterns.entries()) {
    for (const map of await matching(rule, files, { file: main, place: `patterns[${index}]` })) {
      if (!seen.has(map.fileName)) all.push(map);
      seen.add(map.fileName);
    }
  }
  if (!all.length) {
    const fix = patterns.length ? 'Keep the maps that its patterns name beside it.' : 'Add one in Tiled.';
    throw new LevelError({ file: main }, 'The world has no maps.', fix);
  }
  const rooms = [];
  const [names, ids] = [new Set<string>(), new Set<string>()];
  const fresh = (taken: Set<string>, ...wishes: string[]): string => {
    let label = wishes.find((wish) => !taken.has(wish));
    for (let count = 2; label === undefined || taken.has(label); count++) label = `${wishes[0]} ${count}`;
    taken.add(label);
    return label;
  };
  for (const { fileName, x, y } of all) {
    const at = { file: main, place: `room ${quote(stemOf(fileName))}` };
    const { file, text } = await files.follow('map', fileName, at);
    const path = relativePath(main, file);
    const name = fresh(names, stemOf(file), path.replace(nameOf(path), stemOf(path)));
    rooms.push({ file, text, name, id: fresh(ids, path), place: { x: Math.round(x) + 0, y: Math.round(y) + 0 } });
  }
  return rooms;
}
