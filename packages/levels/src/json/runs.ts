import { limits } from '@surefoot/controller';
import { LevelError, type LevelPlace, quote } from '../level-error.js';

interface Grid<Cell> {
  readonly columns: number;
  readonly rows: number;
  readonly cells: readonly Cell[];
}

/** One string a row, with `12*0` for twelve zeros, so that files stay small and a diff shows the row. */
export function toRuns({ columns, rows, cells }: Grid<number>): string[] {
  return Array.from({ length: rows }, (_, row) => {
    const runs: string[] = [];
    const end = (row + 1) * columns;
    for (let start = row * columns, next = start; start < end; start = next) {
      while (next < end && cells[next] === cells[start]) next++;
      runs.push(next - start > 1 ? `${next - start}*${cells[start]}` : `${cells[start]}`);
    }
    return runs.join(' ');
  });
}

export function fromRuns({ columns, rows, cells: lines }: Grid<string>, highest: number, at: LevelPlace): number[] {
  const fix = 'Correct it, or save the level again.';
  if (columns * rows > limits.cells) {
    throw new LevelError(at, `The grid is ${columns} × ${rows} cells.`, `Keep it within ${limits.cells} cells.`);
  }
  if (lines.length !== rows) throw new LevelError(at, `There are ${lines.length} rows of cells, not ${rows}.`, fix);
  const cells = Array<number>(columns * rows).fill(0);
  lines.forEach((line, row) => {
    const here = { ...at, place: `${at.place}[${row}]` };
    let filled = 0;
    for (const run of line.split(' ')) {
      const [, count = '1', value] = /^(?:(\d+)\*)?(\d+)$/.exec(run) ?? [];
      if (!(Number(value) <= highest)) {
        throw new LevelError(here, `${quote(run)} is not a cell from 0 to ${highest}, nor a run of them.`, fix);
      }
      const start = row * columns + filled;
      filled += Number(count);
      if (filled <= columns) cells.fill(Number(value), start, row * columns + filled);
    }
    if (filled !== columns) throw new LevelError(here, `This row has ${filled} cells, not ${columns}.`, fix);
  });
  return cells;
}
