import { type LevelDocument, parseLevelJson, writeLevelJson } from '@surefoot/levels';
import * as v from 'valibot';
import { type Area, clipped, eachIn, type GridFrame } from '../model/grid.js';
import { type Sheet, toDocument, toSheet } from '../model/sheet.js';

/*
 * A draft is several entries of `localStorage`, so that an edit rewrites only what it touched:
 *
 *   surefoot-draft/ID                        the head
 *   surefoot-draft/ID/level                  the level file that the draft started from
 *   surefoot-draft/ID/field/NAME             a top-level field that has changed since, or null if it has gone
 *   surefoot-draft/ID/cells/LAYER/COLUMN/ROW a block of cells that has changed since, as numbers
 */

export const draftFormat = { format: 'surefoot-draft', version: 1 } as const;
/** The side of a block in cells. */
export const blockSide = 16;

export type DraftStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const versioned = v.object({ format: v.literal(draftFormat.format), version: count });
const head = v.object({
  ...versioned.entries,
  name: v.string(),
  /** The name that the level had when it was opened. */
  from: v.string(),
  /** `fingerprintOf` the level when it was opened, since two levels may share a name. The first drafts lack it. */
  fingerprint: v.exactOptional(v.string()),
  /** When it was last written, in ms since 1970. */
  time: count,
  /** How many steps it has been through. */
  edits: count,
});

export type Head = v.InferOutput<typeof head>;

/** A stored draft. Its head is undefined if that cannot be read. */
export interface ListedDraft {
  readonly id: string;
  readonly head: Head | undefined;
}

export function draftKey(id: string, ...parts: readonly (string | number)[]): string {
  return [draftFormat.format, id, ...parts].join('/');
}

/** The cells of the block with this top left one. */
export function blockAt(grid: GridFrame, column: number, row: number): Area {
  return clipped(grid, { column, row, columns: blockSide, rows: blockSide });
}

function keysOf(storage: DraftStorage): string[] {
  return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
}

/** All that is stored of one draft, as it is. */
export function draftEntries(storage: DraftStorage, id: string): Record<string, string> {
  const own = keysOf(storage).filter((key) => `${key}/`.startsWith(`${draftKey(id)}/`));
  return Object.fromEntries(own.sort().map((key) => [key, storage.getItem(key) ?? '']));
}

export function removeDraft(storage: DraftStorage, id: string): void {
  for (const key of Object.keys(draftEntries(storage, id))) storage.removeItem(key);
}

function parsed(text: string | null, what: string): unknown {
  if (text === null) throw new Error(`Its ${what} is missing.`);
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`Its ${what} is cut off or garbled.`);
  }
}

function readHead(storage: DraftStorage, id: string): Head {
  const data = parsed(storage.getItem(draftKey(id)), 'head');
  if (v.is(versioned, data) && data.version > draftFormat.version) {
    throw new Error(`It has version ${data.version}; the newest known is ${draftFormat.version}.`);
  }
  if (!v.is(head, data)) throw new Error('Its head is not that of a draft.');
  return data;
}

/** Newest first, and those with no readable head last. */
export function listDrafts(storage: DraftStorage): ListedDraft[] {
  const ids = keysOf(storage).flatMap((key) =>
    key.startsWith(`${draftFormat.format}/`) ? [key.split('/')[1] ?? ''] : [],
  );
  const listed = [...new Set(ids)].map((id) => {
    try {
      return { id, head: readHead(storage, id) };
    } catch {
      return { id, head: undefined };
    }
  });
  return listed.sort((a, b) => (b.head?.time ?? -1) - (a.head?.time ?? -1));
}

/** Tells one level from another by the text of its file, whatever the order of its fields or the importer's notes. */
export function fingerprintOf(file: string): string {
  const canonical = JSON.stringify(JSON.parse(file), (key, value: unknown) => {
    if (key === 'source' || key === 'version') return undefined;
    if (typeof value !== 'object' || !value || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
  // 32-bit FNV-1a.
  let hash = 0x811c9dc5;
  for (let at = 0; at < canonical.length; at++) hash = Math.imul(hash ^ canonical.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** The fingerprint of the level that a draft began as. Undefined if that cannot be told. */
export function beganAs(storage: DraftStorage, { id, head }: ListedDraft): string | undefined {
  try {
    return head?.fingerprint ?? fingerprintOf(storage.getItem(draftKey(id, 'level')) ?? '');
  } catch {
    return undefined;
  }
}

function applyBlock(sheet: Sheet, place: readonly string[], text: string): void {
  const what = `block ${place.join('/')}`;
  const [index = -1, column = -1, row = -1] = place.map(Number);
  const layer = sheet.layers[index];
  const area = layer && v.is(v.array(count), [column, row]) && blockAt(layer.grid, column, row);
  const values = parsed(text, what);
  if (!area || !v.is(v.array(count), values) || values.length !== area.columns * area.rows) {
    throw new Error(`Its ${what} does not fit the level.`);
  }
  let next = 0;
  eachIn(area, (x, y) => void (layer.grid.cells[y * layer.grid.columns + x] = values[next++] as number));
}

/** Throws an `Error` that says what is wrong with a draft that is damaged or newer. It changes nothing. */
export function readDraft(storage: DraftStorage, id: string): { head: Head; level: LevelDocument } {
  const found = readHead(storage, id);
  const start = storage.getItem(draftKey(id, 'level'));
  if (start === null) throw new Error('Its level is missing.');
  const sheet = toSheet(parseLevelJson(start)[0] as LevelDocument);
  const fields = new Map<string, unknown>(Object.entries(sheet.outline));
  for (const [key, text] of Object.entries(draftEntries(storage, id))) {
    const [, , kind, ...place] = key.split('/');
    if (kind === 'cells') applyBlock(sheet, place, text);
    if (kind !== 'field') continue;
    const name = place.join('/');
    const value = parsed(text, `field "${name}"`);
    if (value === null) fields.delete(name);
    else fields.set(name, value);
  }
  // The fields are unchecked until they have been through the level reader.
  const outline = Object.fromEntries(fields) as Sheet['outline'];
  let text: string;
  try {
    text = writeLevelJson(toDocument({ ...sheet, outline }));
  } catch (cause) {
    throw new Error('Its parts do not fit together.', { cause });
  }
  const [level] = parseLevelJson(text);
  return { head: found, level: level as LevelDocument };
}
