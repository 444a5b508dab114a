import type { LevelDocument } from '../document.js';
import { LevelError } from '../level-error.js';
import { warnOfUnknownOptions } from '../misspelt.js';
import { playable } from '../playable.js';
import { checked, parseJson } from './checked.js';
import { fromRuns } from './runs.js';
import { storedFile, storedLevel } from './schema.js';
import { levelFormat } from './write.js';

export function levelsFromJson(data: unknown, file: string | undefined): LevelDocument[] {
  const { version, levels } = checked(storedFile, data, { file });
  if (version > levelFormat.version) {
    const reason = `The file has version ${version}; the newest known is ${levelFormat.version}.`;
    throw new LevelError({ file, place: 'version' }, reason, 'Upgrade Surefoot to open it.');
  }
  return levels.map((stored, index) => {
    const at = (field: string) => ({ file, place: `levels[${index}]${field}` });
    const { art, ...level } = checked(storedLevel, stored, at(''));
    const cells = fromRuns(level, level.shapes.length, at('.cells'));
    playable(at(''), () => ({ ...level, cells }));
    if (!art) return { ...level, cells };
    const layers = art.layers.map(({ grid, ...layer }, depth) => {
      if (!grid) return layer;
      const place = at(`.art.layers[${depth}].grid.cells`);
      return { ...layer, grid: { ...grid, cells: fromRuns(grid, art.tiles.length * 8 + 7, place) } };
    });
    return { ...level, cells, art: { ...art, layers } };
  });
}

/** Reads what `writeLevelJson` wrote: one level or more. Throws `LevelError`. */
export function parseLevelJson(text: string, options: { readonly file?: string } = {}): LevelDocument[] {
  warnOfUnknownOptions('parseLevelJson', options, ['file']);
  return levelsFromJson(parseJson(text, options.file), options.file);
}
