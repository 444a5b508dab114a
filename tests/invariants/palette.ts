import type { Level, Shape } from '@surefoot/controller';
import { parseAscii } from '@surefoot/levels';

const LEGEND: Readonly<Record<string, string>> = {
  I: 'solid friction=0.1',
  K: 'solid conveyor=77',
  k: 'slope45 conveyor=-130',
  O: 'solid bounce=0.8',
  Q: 'plank launch=450',
  X: 'spikes hurt',
  Z: 'ladderTop',
  c: 'slope26Low:y',
  d: 'slope26High:xy',
  g: 'slope63Low:y',
  h: 'convex:y',
  i: 'concave:xy',
  j: 'plank:y',
  l: 'oneWay45:y',
};

/** Shapes that no one would draw, with no stated gradient: a pixel for a place in the cell, from 0 to 1. */
const ODD_SHAPES: Readonly<Record<string, (x: number, y: number, noise: number) => string>> = {
  1: (_x, _y, noise) => (noise < 0.02 ? '#' : '.'),
  2: (x, y) => ((x - 0.5) * (x - 0.5) + (y - 0.5) * (y - 0.5) < 0.2 ? '#' : '.'),
  3: (x, y) => (y > Math.abs(((3 * x) % 1) - 0.5) + 0.3 ? '#' : '.'),
  4: (x, y) => (y > 0.8 ? '#' : y > 1 - x && y < 1.2 - x ? '=' : x > 0.8 && y > 0.6 ? '^' : '.'),
  5: (x, y) => (Math.abs(x - y) < 0.07 ? '#' : '.'),
  6: (_x, _y, noise) => (noise < 0.05 ? '=' : '.'),
};

/** Every kind of cell, by its character. */
export const PLAIN_CELLS = '#=/\\abBA_-[]';
export const OTHER_CELLS = `^v<>H7rstTS()JLuwWUmnNM{}efFE${Object.keys({ ...LEGEND, ...ODD_SHAPES }).join('')}`;

function drawn(character: string, size: number): string {
  const places = Array.from({ length: size }, (_, i) => i);
  const pixel = (x: number, y: number) =>
    ODD_SHAPES[character]((x + 0.5) / size, (y + 0.5) / size, ((x * x * 31 + y * y * 17 + x * y * 13 + x) % 101) / 101);
  return `[shape odd${character}]\n${places.map((y) => places.map((x) => pixel(x, y)).join('')).join('\n')}`;
}

/** The sections that a text level needs for the characters in its map. */
export function legendFor(map: string, size: number): string[] {
  const odd = Object.keys(ODD_SHAPES).filter((character) => map.includes(character));
  const lines = [
    ...Object.entries(LEGEND).flatMap(([character, words]) =>
      map.includes(character) ? `${character} = ${words}` : [],
    ),
    ...odd.map((character) => `${character} = odd${character}`),
  ];
  return lines.length ? [...odd.map((character) => drawn(character, size)), '[legend]', ...lines] : [];
}

const known = new Map<string, Shape>();

function shapeFor(character: string, size: number): Shape {
  const key = character + size;
  if (!known.has(key)) {
    const text = [`tileSize: ${size}`, ...legendFor(character, size), '[map]', `P${character}`, `.${character}`];
    const { shapes, cells } = parseAscii(text.join('\n'));
    known.set(key, shapes[cells[3] - 1]);
  }
  return known.get(key);
}

/** The cells of a map. Reading each trial's text would take longer than playing it, so shapes are read once. */
export function cellsOf(rows: readonly string[], size: number): Pick<Level, 'shapes' | 'cells' | 'columns' | 'rows'> {
  const characters = rows.join('').split('');
  const used = [...new Set(characters)].filter((character) => character !== '.');
  return {
    columns: rows[0].length,
    rows: rows.length,
    shapes: used.map((character) => shapeFor(character, size)),
    cells: characters.map((character) => used.indexOf(character) + 1),
  };
}
