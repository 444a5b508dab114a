import { type Json, type Level, limits, type Point, presets, scaleTuning, tuningFields } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import type { LevelSettings } from '../document.js';
import { LevelError, placed, quote } from '../level-error.js';
import { likelyWord } from '../likely-word.js';
import { isBlank, type Line } from './sections.js';
import { Options, readPair, readPoint, readValue, splitWords, type Word } from './words.js';

const newestVersion = 1;
const keys = ['version', 'name', 'tileSize', 'origin', 'openSides', 'preset', 'tuning', 'abilities'];

/** Whether two words differ by one letter added, lost or changed, or by two neighbours swapped. */
function oneSlipApart(first: string, second: string): boolean {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const restsMatch = (i: number, j: number): boolean => a.slice(same + i) === b.slice(same + j);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same] && restsMatch(2, 2);
  return restsMatch(1, 1) || restsMatch(1, 0) || restsMatch(0, 1) || swapped;
}

export interface Header {
  readonly name: string | undefined;
  readonly tileSize: number;
  readonly origin: Point;
  readonly openSides: boolean;
  readonly settings: LevelSettings;
  /** Empty unless the level states its place in a world. */
  readonly room: Pick<Level, 'place' | 'depth' | 'world'>;
  readonly warnings: readonly string[];
}

/** These three stay properties as well, since a level may use the words for something of its own. */
function readRoom(values: ReadonlyMap<string, Word>, tileSize: number, warnings: string[]): Header['room'] {
  const [place, depth, world] = ['place', 'depth', 'world'].map((key) => values.get(key));
  const [x, y] = readPair(place?.text.replace(/\s/g, '') ?? '', ',', tileSize);
  if (x === undefined || y === undefined) {
    const reason = 'so the level is no room of a world. Write column,row, such as 30,0.';
    if (place && /^[\d+-]/.test(place.text))
      warnings.push(placed(place.at, `${quote(place.text)} is not a place, ${reason}`));
    return {};
  }
  if (depth && !/^[+-]?\d{1,9}$/.test(depth.text))
    throw new LevelError(depth.at, `depth is ${quote(depth.text)}.`, 'Give a whole number, such as 1.');
  return compact({
    place: { x: Math.floor(x), y: Math.floor(y) },
    depth: Number(depth?.text) || undefined,
    world: world?.text,
  });
}

/** The setting that an unknown key was probably meant to be. `game` and `reset` are words in their own right. */
function likelySetting(key: string, value: string): string | undefined {
  const meant = likelyWord(key, /^[\d+-].*,/.test(value) ? [...keys, 'place'] : keys);
  return meant !== key && meant?.[0] === key[0]?.toLowerCase() ? meant : undefined;
}

export function checkTileSize(value: unknown, { text, at }: Word): number {
  const { minTileSize, maxTileSize } = limits;
  if (typeof value === 'number' && Number.isInteger(value) && value >= minTileSize && value <= maxTileSize)
    return value;
  const fix = `Give a whole number from ${minTileSize} to ${maxTileSize}.`;
  throw new LevelError(at, `tileSize is ${quote(text)}.`, fix);
}

/** Fields that the controller does not know may be an ability's, so they pass only in a level that names some. */
function readTuning(words: readonly Word[], hasAbilities: boolean): LevelSettings['tuning'] {
  const options = new Options(words);
  const tuning = options.rest();
  for (const [key, value] of Object.entries(tuning)) {
    const { at } = options.word(key) as Word;
    if (typeof value === 'object') throw new LevelError(at, `${key} is not a plain value.`, 'Give a number or a word.');
    try {
      if (!hasAbilities || Object.hasOwn(tuningFields, key)) scaleTuning({ [key]: value }, { from: 1, to: 1 });
    } catch (error) {
      throw new LevelError(at, (error as Error).message, 'Correct or remove it.');
    }
  }
  return tuning as LevelSettings['tuning'];
}

/** Reads the `key: value` lines above the first section. */
export function readHeader(lines: readonly Line[], givenTileSize: number | undefined): Header {
  const values = new Map<string, Word & { readonly words: () => Word[] }>();
  const warnings: string[] = [];
  for (const line of lines.filter((line) => !isBlank(line))) {
    const [head = '', written] = /^\s*([\p{L}_][\p{L}\p{N}_ .-]*):\s*/u.exec(line.text) ?? [];
    const at = { ...line.at, column: line.text.search(/\S/) + 1 };
    if (written === undefined) {
      throw new LevelError(at, 'This is not a setting.', 'Write "key: value", or move it under [map].');
    }
    const key =
      keys.find((known) => known.toLowerCase() === written.toLowerCase().replace(/[ _-]/g, '')) ?? written.trim();
    // Short keys have too many neighbours that are real words, as `game` is to `name`.
    const meant = keys.find((known) => known.length > 6 && known !== key && oneSlipApart(known, key));
    if (meant)
      throw new LevelError(
        at,
        `${quote(key)} is not a setting.`,
        `Write "${meant}", or name your property less like it.`,
      );
    if (values.has(key)) throw new LevelError(at, `${key} is set twice.`, 'Remove one.');
    const text = line.text.slice(head.length).trim();
    const likely = likelySetting(key, text);
    if (likely)
      warnings.push(
        placed(at, `${quote(key)} is not a setting, so it is kept as a property. Did you mean "${likely}"?`),
      );
    values.set(key, { text, at: { ...line.at, column: head.length + 1 }, words: () => splitWords(line, head.length) });
    if (key === 'version' && text !== String(newestVersion)) {
      const fix = Number(text) > newestVersion ? 'Upgrade Surefoot to open it.' : `Write "version: ${newestVersion}".`;
      throw new LevelError(at, `The level has version ${quote(text)}; the newest known is ${newestVersion}.`, fix);
    }
  }

  const size = values.get('tileSize');
  const ownTileSize = size ? checkTileSize(readValue(size.text), size) : 16;
  const tileSize = givenTileSize ?? ownTileSize;
  const corner = values.get('origin');
  const { x, y } = corner ? readPoint(corner, tileSize) : { x: 0, y: 0 };
  const sides = values.get('openSides');
  if (sides && sides.text !== 'true' && sides.text !== 'false') {
    throw new LevelError(sides.at, `openSides is ${quote(sides.text)}.`, 'Write true or false.');
  }
  const preset = values.get('preset');
  if (preset && !Object.hasOwn(presets, preset.text)) {
    throw new LevelError(preset.at, `Unknown preset ${quote(preset.text)}.`, `Use ${Object.keys(presets).join(', ')}.`);
  }
  const tuning = values.get('tuning');
  const properties = [...values].filter(([key]) => !keys.includes(key));
  return {
    name: values.get('name')?.text,
    tileSize,
    origin: { x: Math.floor(x), y: Math.floor(y) },
    openSides: sides?.text === 'true',
    room: readRoom(values, tileSize, warnings),
    warnings,
    settings: compact({
      preset: preset?.text,
      tuning: tuning && readTuning(tuning.words(), values.has('abilities')),
      abilities: values
        .get('abilities')
        ?.text.split(/[\s,]+/)
        .filter(Boolean),
      properties: unlessEmpty<Record<string, Json>>(
        Object.fromEntries(properties.map(([key, { text }]) => [key, readValue(text)])),
      ),
    }),
  };
}
