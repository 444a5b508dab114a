import type { LevelDocument } from '../document.js';
import { toRuns } from './runs.js';

export const levelFormat = { format: 'surefoot-level', version: 1 } as const;

/** JSON with short things on one line, so that a diff shows one entity or one row of cells a line. */
function layOut(value: unknown, indent: string, key = ''): string {
  const flat = JSON.stringify(value);
  const rows = key === 'cells' || key === 'pixels';
  if (typeof value !== 'object' || !value || (flat.length <= 120 && !rows)) return flat;
  const inner = `${indent}  `;
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item === 'number')) return flat;
    return `[\n${value.map((item) => inner + layOut(item ?? null, inner)).join(',\n')}\n${indent}]`;
  }
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  const lines = fields.map(([name, field]) => `${inner}${JSON.stringify(name)}: ${layOut(field, inner, name)}`);
  return `{\n${lines.join(',\n')}\n${indent}}`;
}

/** Writes one level or several in Surefoot's own format. `parseLevelJson` gives back equal ones. */
export function writeLevelJson(levels: LevelDocument | readonly LevelDocument[]): string {
  const stored = [levels].flat().map((level) => ({
    ...level,
    cells: toRuns(level),
    art: level.art && {
      ...level.art,
      layers: level.art.layers.map((layer) => ({
        ...layer,
        grid: layer.grid && { ...layer.grid, cells: toRuns(layer.grid) },
      })),
    },
  }));
  return `${layOut({ ...levelFormat, levels: stored }, '')}\n`;
}
