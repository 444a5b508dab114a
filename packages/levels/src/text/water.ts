import type { Shape } from '@surefoot/controller';

/**
 * One character cannot say both "coin" and "water". So water also fills the cell of a thing that lies under it or
 * between it, and that of a slope, a plank or spikes that is open to it. `things` are the cells that placed a thing.
 */
export function fillWater(cells: number[], shapes: Shape[], columns: number, things: ReadonlySet<number>): void {
  const water = shapes.findIndex(({ name, tag }) => name === 'water' && tag === 'water') + 1;
  if (water === 0) return;
  const drawn = [...cells];
  const wetIds: number[] = [];
  const waterBeside = (index: number, way: number): boolean => {
    const next = index + way;
    if (Math.floor(next / columns) !== Math.floor(index / columns)) return false;
    return drawn[next] === water || (things.has(index) && things.has(next) && waterBeside(next, way));
  };
  drawn.forEach((id, index) => {
    const above = shapes[(cells[index - columns] ?? 0) - 1];
    const under = above?.tag === 'water' && /[^#]/.test(above.pixels.at(-1) as string);
    const shape = shapes[id - 1];
    if (things.has(index) && (under || (waterBeside(index, -1) && waterBeside(index, 1)))) cells[index] = water;
    if (!shape || shape.tag !== undefined) return;
    const { pixels } = shape;
    const open =
      (under && /[^#]/.test(pixels[0] as string)) ||
      (waterBeside(index, -1) && pixels.some((row) => !row.startsWith('#'))) ||
      (waterBeside(index, 1) && pixels.some((row) => !row.endsWith('#')));
    if (open) cells[index] = wetIds[id] ??= shapes.push({ ...shape, tag: 'water' });
  });
}
