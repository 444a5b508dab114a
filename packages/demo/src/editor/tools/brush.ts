import { type Shape, transformShape } from '@surefoot/controller';
import { wrap } from '../../art/noise.js';
import type { Layer } from '../model/sheet.js';

/** What goes in one cell: a shape on the collision layer, the cell's value on any other, or 0 for nothing. */
export type Tile = Shape | number;

/** One tile, or a block of them picked from the level. Its empty cells leave the level alone. */
export interface Brush {
  readonly columns: number;
  readonly rows: number;
  readonly tiles: readonly Tile[];
}

/** `turn` is a quarter turn clockwise. */
export type Turn = 'flipX' | 'flipY' | 'turn';

export function brushOf(tile: Tile): Brush {
  return { columns: 1, rows: 1, tiles: [tile] };
}

/** The tile at a distance from where the brush was put down. The brush repeats in every direction. */
export function tileOf({ columns, rows, tiles }: Brush, across: number, down: number): Tile {
  return tiles[wrap(down, rows) * columns + wrap(across, columns)] ?? 0;
}

const [slash, backslash] = [0x2f, 0x5c];

function turnedTile(tile: Tile, kind: Layer['kind'], turn: Turn): Tile {
  if (typeof tile !== 'number') return transformShape(tile, turn === 'turn' ? { turns: 1 } : { [turn]: true });
  if (kind === 'decor') return turn !== 'flipX' ? tile : tile === slash ? backslash : tile === backslash ? slash : tile;
  if (tile === 0) return 0;
  if (turn !== 'turn') return tile ^ (turn === 'flipX' ? 1 : 2);
  // A quarter turn swaps the axes, and with them the two flips, and then flips x.
  const [flipX, flipY, swapped] = [tile & 1, (tile >> 1) & 1, (tile >> 2) & 1];
  return (tile & ~7) | (flipY ^ 1) | (flipX << 1) | ((swapped ^ 1) << 2);
}

export function turned(brush: Brush, kind: Layer['kind'], turn: Turn): Brush {
  const [columns, rows] = turn === 'turn' ? [brush.rows, brush.columns] : [brush.columns, brush.rows];
  const made = new Map<Tile, Tile>();
  const tiles = brush.tiles.map((_, index) => {
    const [x, y] = [index % columns, Math.floor(index / columns)];
    const from = { flipX: [-1 - x, y], flipY: [x, -1 - y], turn: [y, -1 - x] } as const;
    const tile = tileOf(brush, from[turn][0], from[turn][1]);
    if (!made.has(tile)) made.set(tile, turnedTile(tile, kind, turn));
    return made.get(tile) as Tile;
  });
  return { columns, rows, tiles };
}
