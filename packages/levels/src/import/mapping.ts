import { limits } from '@surefoot/controller';
import * as v from 'valibot';
import { checked, parseJson } from '../json/checked.js';
import { LevelError, quote } from '../level-error.js';
import { likelyWord } from '../likely-word.js';
import type { MapFiles } from './files.js';
import type { Mapping } from './roles/judge.js';
import { roles } from './roles/vocabulary.js';

/** The name of the file that holds the mapping for the maps in its folder and in the folders below. */
export const mappingFileName = 'surefoot.map.json';

const header = { format: 'surefoot-map', version: 1 } as const;
const entries = v.pipe(
  v.custom<object>((input) => !Array.isArray(input)),
  v.record(v.string(), v.string()),
);
const stored = v.object({
  format: v.optional(v.literal(header.format)),
  version: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 1),
  mapping: v.optional(v.unknown()),
});

export function checkMapping(mapping: Mapping, file: string): void {
  for (const [key, role] of Object.entries(mapping)) {
    const at = { file, place: `mapping ${quote(key)}` };
    if (/^spawn(:|$)/.test(key)) {
      const pair =
        /^-?[\d.]+,-?[\d.]+$/.test(role) &&
        role.split(',').every((part) => Math.abs(Number(part)) <= limits.coordinate);
      if (!pair)
        throw new LevelError(at, `${quote(String(role))} is not a place.`, 'Write x,y in pixels, such as 120,64.');
    } else if (!(roles as readonly string[]).includes(role)) {
      const meant = likelyWord(String(role), roles);
      const fix = `${meant ? `Did you mean "${meant}"? ` : ''}Use one of ${roles.join(', ')}.`;
      throw new LevelError(at, `${quote(String(role))} is not a role.`, fix);
    }
  }
}

/** Reads the text of a `surefoot.map.json`. Throws `LevelError`. */
export function parseMapping(text: string, options: { readonly file?: string } = {}): Mapping {
  const { file = mappingFileName } = options;
  const data = parseJson(text, file);
  const { version, mapping } = checked(stored, data, { file });
  if (version > header.version) {
    const reason = `The file has version ${version}; the newest known is ${header.version}.`;
    throw new LevelError({ file, place: 'version' }, reason, 'Upgrade Surefoot to open it.');
  }
  // One written by hand may be the bare mapping.
  const { format: _format, version: _version, ...bare } = data as Record<string, unknown>;
  const read = checked(entries, mapping ?? (Array.isArray(data) ? data : bare), { file, place: 'mapping' }) as Mapping;
  checkMapping(read, file);
  return read;
}

/** The text of a `surefoot.map.json`. */
export function writeMapping(mapping: Mapping): string {
  const sorted = Object.entries(mapping).sort(([a], [b]) => (a < b ? -1 : 1));
  return `${JSON.stringify({ ...header, mapping: Object.fromEntries(sorted) }, null, 2)}\n`;
}

export async function findMapping(files: MapFiles): Promise<{ file: string; mapping: Mapping } | undefined> {
  const found = await files.nearest(files.main, /^surefoot\.map\.json$/i);
  return found && { file: found.file, mapping: parseMapping(found.text, found) };
}
