// Writes regular.otf and bold.otf from the drawings in glyphs.ts: npx tsx packages/demo/font/build.ts
import { writeFileSync } from 'node:fs';
import opentype from 'opentype.js';
import { boldSheets, sheets } from './glyphs.js';

/** Font units to the pixel. The em is ten pixels. */
const pixel = 100;
const rowsAboveBaseline = 7;

function drawingsOf(source: typeof sheets): Map<string, string[]> {
  const entries = source.flatMap(([characters, ...rows]) =>
    characters
      .split('')
      .map((character, index) => [character, rows.map((row) => row.split(' ')[index] ?? '')] as const),
  );
  return new Map(entries);
}

function thickened(row: string): string {
  return `${row}.`.replaceAll('#.', '##');
}

function glyphOf(character: string, rows: readonly string[]): opentype.Glyph {
  const path = new opentype.Path();
  rows.forEach((row, index) => {
    const top = (rowsAboveBaseline - index) * pixel;
    for (const run of row.matchAll(/#+/g)) {
      const [left, right] = [run.index * pixel, (run.index + run[0].length) * pixel];
      path.moveTo(left, top);
      path.lineTo(left, top - pixel);
      path.lineTo(right, top - pixel);
      path.lineTo(right, top);
      path.close();
    }
  });
  const unicode = character.charCodeAt(0);
  const name = `uni${unicode.toString(16).toUpperCase().padStart(4, '0')}`;
  return new opentype.Glyph({ name, unicode, path, advanceWidth: ((rows[0]?.length ?? 0) + 1) * pixel });
}

function write(styleName: string, drawings: Map<string, string[]>): void {
  const missing = new opentype.Glyph({ name: '.notdef', path: new opentype.Path(), advanceWidth: 5 * pixel });
  const glyphs = [
    missing,
    glyphOf(' ', ['...']),
    ...[...drawings].map(([character, rows]) => glyphOf(character, rows)),
  ];
  const metrics = { unitsPerEm: 10 * pixel, ascender: 9 * pixel, descender: -3 * pixel };
  const font = new opentype.Font({ familyName: 'Surefoot Pixel', styleName, glyphs, ...metrics });
  writeFileSync(new URL(`${styleName.toLowerCase()}.otf`, import.meta.url), Buffer.from(font.toArrayBuffer()));
}

const regular = drawingsOf(sheets);
const thick = [...regular].map(([character, rows]) => [character, rows.map(thickened)] as const);
write('Regular', regular);
write('Bold', new Map([...thick, ...drawingsOf(boldSheets)]));
