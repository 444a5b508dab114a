import { LevelError, type LevelPlace, quote } from '../level-error.js';

export interface Line {
  readonly text: string;
  readonly at: LevelPlace;
}

/** A text level cut at its `[headings]`, without comments. */
export interface Sections {
  readonly settings: Line[];
  readonly legend: Line[];
  readonly entities: Line[];
  readonly map: Line[];
  readonly shapes: Map<string, Line[]>;
  readonly decor: Map<string, Line[]>;
}

// Shorter words in brackets could be a row of half blocks and slopes.
const heading = /^\s*\[(map|[a-z]{4,})(?:\s+([\w-]+))?\]\s*$/i;

export function isBlank(line: Line): boolean {
  return line.text.trim() === '';
}

export function withoutBlankEnds(lines: readonly Line[]): Line[] {
  const first = lines.findIndex((line) => !isBlank(line));
  return first < 0 ? [] : lines.slice(first, lines.findLastIndex((line) => !isBlank(line)) + 1);
}

export function splitSections(text: string, file: string | undefined): Sections {
  const lines = text
    .replace(/^\uFEFF/, '')
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ text: line, at: { file, line: index + 1 } }))
    .filter((line) => !line.text.trimStart().startsWith(';'));
  const sections: Sections = { settings: [], legend: [], entities: [], map: [], shapes: new Map(), decor: new Map() };
  // With no [map] heading, what comes first is the map itself.
  let current = lines.some((line) => /^\s*\[map\]\s*$/i.test(line.text)) ? sections.settings : sections.map;
  const seen = new Set<Line[]>();

  const named = (group: Map<string, Line[]>, name: string): Line[] => {
    if (!group.has(name)) group.set(name, []);
    return group.get(name) as Line[];
  };
  for (const line of lines) {
    const [, word, name] = heading.exec(line.text) ?? [];
    if (word === undefined) {
      current.push(line);
      continue;
    }
    const kind = word.toLowerCase();
    const at = { ...line.at, column: line.text.indexOf('[') + 1 };
    if (!name && (kind === 'map' || kind === 'legend' || kind === 'entities')) current = sections[kind];
    else if (!name && (kind === 'background' || kind === 'foreground')) current = named(sections.decor, kind);
    else if (name && kind === 'layer') current = named(sections.decor, name);
    else if (name && kind === 'shape') current = named(sections.shapes, name);
    else {
      const fix = 'Use [map], [legend], [entities], [background], [foreground], [layer NAME] or [shape NAME].';
      throw new LevelError(at, `Unknown section ${quote(line.text.trim())}.`, fix);
    }
    if (seen.has(current)) throw new LevelError(at, `A second ${line.text.trim()} section.`, 'Join it to the first.');
    seen.add(current);
  }
  return sections;
}
