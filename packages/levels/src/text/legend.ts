import { type Shape, type ShapeName, shapeNames, tileShape, transformShape } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import { LevelError, type LevelPlace, quote } from '../level-error.js';
import { standardLegend } from './characters.js';
import { isBlank, type Line, type Sections, withoutBlankEnds } from './sections.js';
import { type Frame, type Placer, readHazard, readSurface, readThing, thingKinds } from './things.js';
import { Options, splitWords, type Word } from './words.js';

/** What one character of the map stands for. With neither field, it is empty. */
export interface Meaning {
  readonly shape?: Shape;
  readonly place?: Placer;
}

/** Reads a [shape] section, a square of any size, and scales it to the tile. */
function drawnShape(name: string, section: readonly Line[], tileSize: number, usedAt: LevelPlace): Shape {
  const rows = withoutBlankEnds(section);
  if (!rows.length) throw new LevelError(usedAt, `The shape ${name} has no rows.`, `Draw it under [shape ${name}].`);
  for (const { text, at } of rows) {
    const bad = text.trimEnd().search(/[^.#=^ ]/);
    if (bad >= 0) {
      const fix = 'Draw shapes with . empty, # solid, = one-way and ^ hazard.';
      throw new LevelError({ ...at, column: bad + 1 }, `Unknown pixel ${quote(text.charAt(bad))}.`, fix);
    }
    if (text.trimEnd().length > rows.length) {
      const reason = `This row is wider than the shape's ${rows.length} rows are tall.`;
      throw new LevelError({ ...at, column: rows.length + 1 }, reason, 'Make it a square, with rows of dots.');
    }
  }
  const source = Array.from({ length: tileSize }, (_, index) => Math.floor(((index + 0.5) * rows.length) / tileSize));
  return { name, pixels: source.map((y) => source.map((x) => rows[y]?.text[x]?.trim() || '.').join('')) };
}

function readShape([first, ...rest]: [Word, ...Word[]], sections: Sections, tileSize: number): Shape {
  const [, base = '', flips = ''] = /^([\w-]+)(?::(d?x?y?))?$/.exec(first.text) ?? [];
  const drawn = sections.shapes.get(base);
  if (!drawn && !(shapeNames as readonly string[]).includes(base)) {
    const known = ['empty', ...shapeNames, ...sections.shapes.keys(), ...thingKinds].join(', ');
    const fix = `Use one of ${known}. A shape may end in :x, :y, :xy, :d, :dx, :dy or :dxy to flip it.`;
    throw new LevelError(first.at, `Unknown shape or entity ${quote(first.text)}.`, fix);
  }
  const options = new Options(rest);
  const plain = drawn ? drawnShape(base, drawn, tileSize, first.at) : tileShape(base as ShapeName, tileSize);
  const turns = options.number('turns', -3, 3) ?? 0;
  const shape = transformShape(plain, {
    diagonal: flips.includes('d'),
    flipX: flips.includes('x'),
    flipY: flips.includes('y'),
    turns: Math.trunc(turns),
  });
  const traits = compact({
    name: options.text('name'),
    gradient: options.number('gradient', -1000, 1000),
    surface: readSurface(options),
    hazard: unlessEmpty({ ...shape.hazard, ...readHazard(options) }),
    tag: options.text('tag'),
  });
  const harmful = options.flag('hazard');
  options.refuseRest('A shape');
  return { ...shape, ...traits, ...(harmful && { pixels: shape.pixels.map((row) => row.replace(/[#=]/g, '^')) }) };
}

function readMeaning(words: [Word, ...Word[]], sections: Sections, frame: Frame): Meaning {
  if (words[0].text === 'empty') return {};
  // A level's own shape may be called water or wind.
  const drawn = ['water', 'wind'].includes(words[0].text) && sections.shapes.has(words[0].text);
  if (!drawn && words[0].text === 'water' && words.length === 1) return { shape: tileShape('water', frame.tileSize) };
  if (!drawn && thingKinds.includes(words[0].text)) return { place: readThing(words, frame, false).place };
  return { shape: readShape(words, sections, frame.tileSize) };
}

/** Gives a character's meaning, or undefined. Standard shapes are built only when the map uses them. */
export function readLegend(sections: Sections, frame: Frame): (character: string) => Meaning | undefined {
  const meanings = new Map<string, Meaning>();
  for (const line of sections.legend.filter((line) => !isBlank(line))) {
    const [head, character] = /^\s*(\S)\s*=/u.exec(line.text) ?? [];
    const [first, ...rest] = splitWords(line, head?.length);
    const at = { ...line.at, column: line.text.search(/\S/) + 1 };
    if (character === undefined || !first) {
      const fix = 'Write one character, = and its meaning, such as "I = solid friction=0.1".';
      throw new LevelError(at, 'This is not a legend line.', fix);
    }
    if (meanings.has(character)) throw new LevelError(at, `${quote(character)} is defined twice.`, 'Remove one.');
    meanings.set(character, readMeaning([first, ...rest], sections, frame));
  }
  return (character) => {
    const standard = standardLegend[character];
    if (!meanings.has(character) && standard !== undefined) {
      // No [shape] section is offered, so that one named "solid" cannot change what # means.
      meanings.set(character, readMeaning([{ text: standard, at: {} }], { ...sections, shapes: new Map() }, frame));
    }
    return meanings.get(character);
  };
}
