import { type Json, limits, type Point } from '@surefoot/controller';
import { LevelError, type LevelPlace, quote } from '../level-error.js';
import type { Line } from './sections.js';

export interface Word {
  readonly text: string;
  readonly at: LevelPlace;
}

/** Splits at spaces outside double quotes, from index `start` up to a `;` comment. */
export function splitWords(line: Line, start = 0): Word[] {
  const words: Word[] = [];
  for (const match of line.text.slice(start).matchAll(/(?:"(?:[^"\\]|\\.)*"|[^\s"])+|"/g)) {
    const at = { ...line.at, column: start + match.index + 1 };
    if (match[0].startsWith(';')) break;
    if (match[0] === '"') throw new LevelError(at, 'This quote is never closed.', 'Add a " at the end of the text.');
    words.push({ text: match[0], at });
  }
  return words;
}

/** Numbers, `true`, `false`, quoted text and JSON lists are themselves; anything else is text. */
export function readValue(text: string): Json {
  if (/^[+-]?(\d+\.?\d*|\.\d+)$/.test(text) && Number.isFinite(Number(text))) return Number(text) + 0;
  try {
    return JSON.parse(text, (_, value) => (typeof value === 'number' && !Number.isFinite(value) ? text : value));
  } catch {
    return text;
  }
}

/** Two numbers in cells, or in pixels when followed by `px`; gives pixels, or nothing when it is no such pair. */
export function readPair(text: string, separator: string, tileSize: number): number[] {
  const parts = text.replace(/px$/, '').split(separator).map(readValue);
  const lengths = parts.map(
    (part) => (typeof part === 'number' ? part : Number.NaN) * (text.endsWith('px') ? 1 : tileSize),
  );
  return lengths.length === 2 && lengths.every((length) => Math.abs(length) <= limits.coordinate) ? lengths : [];
}

export function readPoint({ text, at }: Word, tileSize: number): Point {
  const [x, y] = readPair(text, ',', tileSize);
  if (x !== undefined && y !== undefined) return { x, y };
  const fix = `Write column,row with no space, such as 12,4.5, or pixels, such as 192,72px (at most ${limits.coordinate}).`;
  throw new LevelError(at, `${quote(text)} is not a place.`, fix);
}

export function readSize({ text, at }: Word, tileSize: number): { width: number; height: number } {
  const [width = 0, height = 0] = readPair(text, 'x', tileSize);
  if (width >= 1 && height >= 1) return { width, height };
  const fix = 'Write width x height in cells, such as 3x0.5, or in pixels, such as 48x8px; each at least 1 px.';
  throw new LevelError(at, `${quote(text)} is not a size.`, fix);
}

/** The `key=value` words at the end of a line. A key by itself is true. */
export class Options {
  private readonly words = new Map<string, { readonly key: Word; readonly value: Word }>();
  private readonly known = new Set<string>();

  constructor(words: readonly Word[]) {
    for (const word of words) {
      const [, key, value = 'true'] = /^([\p{L}_][\p{L}\p{N}_.-]*)(?:=(.+))?$/su.exec(word.text) ?? [];
      if (key === undefined) {
        throw new LevelError(word.at, `${quote(word.text)} is not an option.`, 'Write key=value with no spaces.');
      }
      if (this.words.has(key)) throw new LevelError(word.at, `${key} is given twice.`, 'Remove one.');
      this.words.set(key, { key: word, value: { text: value, at: word.at } });
    }
  }

  word(key: string): Word | undefined {
    this.known.add(key);
    return this.words.get(key)?.value;
  }

  text(key: string): string | undefined {
    const word = this.word(key);
    const value = word && readValue(word.text);
    return typeof value === 'string' ? value : word?.text;
  }

  number(key: string, min: number, max: number): number | undefined {
    const word = this.word(key);
    if (!word) return undefined;
    const value = readValue(word.text);
    if (typeof value === 'number' && value >= min && value <= max) return value;
    throw new LevelError(word.at, `${key} is ${quote(word.text)}.`, `Give a number from ${min} to ${max}.`);
  }

  flag(key: string): boolean | undefined {
    const word = this.word(key);
    if (!word || word.text === 'true' || word.text === 'false') return word && word.text === 'true';
    throw new LevelError(word.at, `${key} is ${quote(word.text)}.`, `Write ${key} by itself, or ${key}=false.`);
  }

  /** Every option that has not been asked for. */
  rest(): Record<string, Json> {
    const unread = [...this.words].filter(([key]) => !this.known.has(key));
    return Object.fromEntries(unread.map(([key, { value }]) => [key, readValue(value.text)]));
  }

  refuseRest(owner: string): void {
    for (const [key, { key: word }] of this.words) {
      if (this.known.has(key)) continue;
      throw new LevelError(word.at, `${owner} has no option ${quote(key)}.`, `Use ${[...this.known].join(', ')}.`);
    }
  }
}
