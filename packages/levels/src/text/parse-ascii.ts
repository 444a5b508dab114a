import { limits, type Shape, tileShape } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import type { LevelDocument } from '../document.js';
import { LevelError, quote } from '../level-error.js';
import { warnOfUnknownOptions, warnOnce } from '../misspelt.js';
import { stemOf } from '../paths.js';
import { playable } from '../playable.js';
import { findSpawn, goalsOf, topOf } from '../spawn.js';
import { readLegend } from './legend.js';
import { type Line, splitSections, withoutBlankEnds } from './sections.js';
import { checkTileSize, readHeader } from './settings.js';
import { readThing, type Things } from './things.js';
import { fillWater } from './water.js';
import { splitWords } from './words.js';

/** Options of `parseAscii`. */
export interface AsciiOptions {
  /** Overrides the level's own `tileSize` setting. Default 16. */
  readonly tileSize?: number;
  /** Named in errors. Without its extension, it is also the name of a level that sets none. */
  readonly file?: string;
}

function mapRows(section: readonly Line[]): Line[] {
  const rows = withoutBlankEnds(section);
  // Where dots draw the empty cells, a stray space after a row must not widen the level.
  const dotted = rows.some(({ text }) => text.includes('.'));
  return dotted ? rows.map(({ text, at }) => ({ text: text.trimEnd(), at })) : rows;
}

function readDecor(name: string, section: readonly Line[], columns: number, rows: number): string[] {
  const lines = withoutBlankEnds(section);
  const fix = `Keep it within the map's ${columns} columns and ${rows} rows.`;
  if (lines[rows]) throw new LevelError({ ...lines[rows].at, column: 1 }, `The ${name} layer is too tall.`, fix);
  return Array.from({ length: rows }, (_, row) => {
    const text = lines[row]?.text.trimEnd() ?? '';
    const odd = text.search(/[\t\uD800-\uDFFF]/);
    const at = { ...lines[row]?.at, column: (odd < 0 ? columns : odd) + 1 };
    if (odd >= 0) throw new LevelError(at, 'A tab or an emoji is not one cell wide.', 'Use a letter or a dot.');
    if (text.length > columns) throw new LevelError(at, `The ${name} layer is too wide.`, fix);
    return text.replaceAll(' ', '.').padEnd(columns, '.');
  });
}

/** Gives the top cell of each ladder its one-way strip, so that it can be stood on. */
function capLadders(cells: number[], shapes: Shape[], columns: number, tileSize: number): void {
  const caps: number[] = [];
  const ladders = shapes.map((shape) => shape.name === 'ladder');
  if (!ladders.includes(true)) return;
  cells.forEach((id, index) => {
    if (!ladders[id - 1] || shapes[(cells[index - columns] ?? 0) - 1]?.tag === 'ladder') return;
    cells[index] = caps[id] ??= shapes.push({ ...shapes[id - 1], ...tileShape('ladderTop', tileSize) });
  });
}

/** As `parseAscii`, but silent. A room of a world, whether by `isRoom` or by its own `place`, needs no spawn. */
export function readText(text: string, options: AsciiOptions, isRoom = false): LevelDocument {
  const { file, tileSize: given } = options;
  if (typeof text !== 'string') throw new LevelError({ file }, 'The level is not text.', 'Pass a string.');
  if (given !== undefined) checkTileSize(given, { text: String(given), at: { file, place: 'options' } });
  const sections = splitSections(text, file);
  const header = readHeader(sections.settings, given);
  const { tileSize, origin } = header;
  const meaningOf = readLegend(sections, header);

  const lines = mapRows(sections.map);
  const start = { file, line: 1, ...lines[0]?.at, column: 1 };
  const rows = lines.length;
  const columns = lines.reduce((most, line) => Math.max(most, Array.from(line.text).length), 0);
  if (!rows) throw new LevelError(start, 'The level has no map.', 'Draw one, with # for ground and P for the spawn.');
  if (columns * rows > limits.cells) {
    throw new LevelError(start, `The map is ${columns} × ${rows} cells.`, `Keep it within ${limits.cells} cells.`);
  }

  const things: Things = { spawns: [], platforms: [], zones: [], entities: [] };
  const shapes: Shape[] = [];
  const ids = new Map<Shape, number>();
  const cells = Array<number>(columns * rows).fill(0);
  const thingCells = new Set<number>();
  lines.forEach(({ text: line, at }, row) => {
    Array.from(line).forEach((character, column) => {
      const meaning = meaningOf(character);
      if (!meaning) {
        const fix = /^\s*\w+:/.test(line)
          ? 'If this line is a setting, put a [map] line above the grid.'
          : 'Use # solid, . empty, = plank, ^ spikes, / \\ slopes, H ladder, P spawn, C checkpoint, o coin or G goal, or define it under [legend].';
        throw new LevelError({ ...at, column: column + 1 }, `Unknown character ${quote(character)}.`, fix);
      }
      const { shape, place } = meaning;
      if (shape && !ids.has(shape)) ids.set(shape, shapes.push(shape));
      if (shape) cells[row * columns + column] = ids.get(shape) as number;
      if (place) thingCells.add(row * columns + column);
      place?.(things, { x: origin.x + column * tileSize, y: origin.y + row * tileSize }, { ...at, column: column + 1 });
    });
  });
  capLadders(cells, shapes, columns, tileSize);
  fillWater(cells, shapes, columns, thingCells);
  for (const line of sections.entities) {
    const words = splitWords(line);
    if (!words[0]) continue;
    const { place, corner } = readThing(words, header, true);
    place(things, corner, words[0].at);
  }

  const { spawns, ...placed } = things;
  const [spawn, second] = spawns;
  if (!spawn && !isRoom && !header.room.place)
    throw new LevelError(start, 'The map has no spawn.', 'Put a P where the player starts.');
  if (spawn && second) {
    const reason = `A second spawn; the first is at line ${spawn.at.line}, column ${spawn.at.column}.`;
    throw new LevelError(second.at, reason, 'Keep one P, and use C for checkpoints.');
  }
  const decor = [...sections.decor].map(([name, section]) => [name, readDecor(name, section, columns, rows)] as const);
  const layers = [
    { name: 'map', count: cells.reduce((count, id) => count + Math.sign(id), 0) },
    ...decor.map(([name, drawn]) => ({ name, count: drawn.join('').replaceAll('.', '').length })),
    { name: 'entities', count: Object.values(things).reduce((count, list) => count + list.length, 0) },
  ];
  const level: LevelDocument = compact({
    name: header.name ?? (file ? stemOf(file) : 'level'),
    tileSize,
    columns,
    rows,
    origin,
    shapes,
    cells,
    spawn: spawn?.point ?? origin,
    ...placed,
    openSides: header.openSides || undefined,
    ...header.room,
    settings: header.settings,
    decor: unlessEmpty(Object.fromEntries(decor)),
    source: { format: 'text', layers, guesses: [], warnings: header.warnings },
  });
  playable({ file }, () => level);
  if (spawn) return level;
  return { ...level, spawn: findSpawn(level, tileSize, goalsOf(level)) ?? topOf(level), spawnGuessed: true };
}

/** Reads a text level: a bare grid, or one with settings, a legend, layers and entity lines. Throws `LevelError`. */
export function parseAscii(text: string, options: AsciiOptions = {}): LevelDocument {
  warnOfUnknownOptions('parseAscii', options, ['tileSize', 'file']);
  const level = readText(text, options);
  level.source?.warnings?.forEach(warnOnce);
  return level;
}
