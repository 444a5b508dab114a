import type { Rect } from '@surefoot/controller';
import type { Bitmap } from '../../art/bitmap.js';
import { wrap } from '../../art/noise.js';
import { chunkMargin, chunkSize, paintChunk } from '../../art/terrain/chunk.js';
import type { Theme } from '../../art/themes.js';
import type { LevelCells } from '../../render/level-cells.js';
import { eachCell, middleOf, widened } from '../../render/view.js';

/** How many chunks the atlas holds across and down. A chunk's slot is its place, wrapped. */
export const slots = { columns: 42, rows: 24 } as const;

/** A first view of up to this many chunks is painted in one frame. A wider one would hold the page up for too long. */
const mostAtOnce = 120;

/** A chunk that has been painted into the atlas. */
export interface Chunk {
  readonly box: Rect;
  readonly place: Rect;
  isStale: boolean;
  isEmpty: boolean;
}

/**
 * The terrain in view, in the game's own paint. The editor can see far more of it than the game, so after the first
 * view chunks are painted over several frames, and again only where an edit touched them.
 */
export class TerrainChunks {
  private readonly painted = new Map<number, Chunk>();
  private isFirstView = true;

  constructor(private readonly upload: (picture: Bitmap, place: Rect) => void) {}

  /** Whether the atlas can hold all of a view. */
  static covers(view: Rect, grain: number): boolean {
    const side = chunkSize * grain;
    return view.width <= (slots.columns - 1) * side && view.height <= (slots.rows - 1) * side;
  }

  touchAll(): void {
    this.isFirstView = true;
    for (const chunk of this.painted.values()) chunk.isStale = true;
  }

  touch(cells: LevelCells, column: number, row: number): void {
    const { tileSize, grain } = cells;
    const near = widened(
      { x: column * tileSize, y: row * tileSize, width: tileSize, height: tileSize },
      chunkMargin * grain,
    );
    eachCell(near, { x: 0, y: 0 }, chunkSize * grain, (x, y) => {
      const chunk = this.painted.get(slotOf(x, y));
      if (chunk) chunk.isStale = true;
    });
  }

  /** Paints from the middle outward while `hasTime`, and gives what there is to draw. */
  update(
    cells: LevelCells,
    theme: Theme,
    view: Rect,
    hasTime: () => boolean,
  ): { chunks: Chunk[]; isComplete: boolean } {
    const side = chunkSize * cells.grain;
    const middle = middleOf(view);
    const chunks = new Map<number, Chunk>();
    const due: { column: number; row: number; box: Rect; distance: number }[] = [];
    eachCell(view, cells.origin, side, (column, row) => {
      const box = { x: cells.origin.x + column * side, y: cells.origin.y + row * side, width: side, height: side };
      const held = this.painted.get(slotOf(column, row));
      const chunk = held?.box.x === box.x && held.box.y === box.y ? held : undefined;
      if (chunk) chunks.set(slotOf(column, row), chunk);
      if (!chunk || chunk.isStale)
        due.push({ column, row, box, distance: chunk ? 0 : Math.hypot(box.x - middle.x, box.y - middle.y) });
    });
    due.sort((a, b) => b.distance - a.distance);
    const atOnce = this.isFirstView && due.length <= mostAtOnce;
    this.isFirstView = false;
    for (let next = due.pop(); next; next = atOnce || hasTime() ? due.pop() : undefined) {
      const { column, row, box } = next;
      const [x, y] = [wrap(column, slots.columns) * chunkSize, wrap(row, slots.rows) * chunkSize];
      const chunk = {
        box,
        place: { x, y, width: chunkSize, height: chunkSize },
        isStale: false,
        isEmpty: isBare(cells, box),
      };
      if (!chunk.isEmpty) this.upload(paintChunk(cells, theme, column, row), chunk.place);
      this.painted.set(slotOf(column, row), chunk);
      chunks.set(slotOf(column, row), chunk);
    }
    return { chunks: [...chunks.values()].filter(({ isEmpty }) => !isEmpty), isComplete: due.length === 0 };
  }
}

function slotOf(column: number, row: number): number {
  return wrap(row, slots.rows) * slots.columns + wrap(column, slots.columns);
}

function isBare(cells: LevelCells, box: Rect): boolean {
  let bare = true;
  eachCell(widened(box, chunkMargin * cells.grain), cells.origin, cells.tileSize, (column, row) => {
    bare &&= !cells.shapeAt(column, row) && cells.backgroundAt(column, row) === '.';
  });
  return bare;
}
