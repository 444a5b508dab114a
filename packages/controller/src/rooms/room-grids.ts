import type { Window } from '../collision/nearby.js';
import type { Piece } from '../collision/piece.js';
import type { Shape } from '../level/level.js';
import { diff, get, put, type Table } from '../stored/table.js';
import { type Grid, TileGrid } from '../world/tile-grid.js';
import { type Atlas, type NumberedRoom, shifted } from './atlas.js';
import { Layer, search } from './layer.js';

/** Unchanged rooms whose collision is kept ready. The one that was made first goes first. */
const MOST_READY = 24;

/** The cells of many rooms as one grid. Only rooms that were lately near, or are changed, take any memory. */
export class RoomGrids implements Grid {
  edits: Table<Shape | null> = undefined;
  revision = 0;
  /** No shapes are shared by all the rooms, so a snapshot spells out each one that was set. */
  readonly level: Grid['level'];
  readonly layers: readonly Layer[];
  /** The one that is solid now. */
  layer: number;
  readonly #ready = new Map<NumberedRoom, TileGrid>();
  readonly #changed = new Map<NumberedRoom, TileGrid>();

  constructor(private readonly atlas: Atlas) {
    const layers: NumberedRoom[][] = [];
    for (const room of atlas.rooms) (layers[room.layer] ??= []).push(room);
    this.layers = layers.map((rooms) => new Layer(rooms));
    this.layer = atlas.start.layer;
    this.level = { shapes: [], cells: { length: atlas.cellCount } };
  }

  #gridOf(room: NumberedRoom): TileGrid {
    const known = this.#ready.get(room) ?? this.#changed.get(room);
    if (known) return known;
    if (this.#ready.size >= MOST_READY) this.#ready.delete(this.#ready.keys().next().value!);
    const made = new TileGrid({ ...room.level, origin: shifted(room.level.origin, room.place) });
    this.#ready.set(room, made);
    return made;
  }

  /** Columns and rows count from the world's pixel 0,0. A room need not lie on that grid, so a cell's middle decides. */
  #cellAt(column: number, row: number): [TileGrid, number, number, NumberedRoom] | undefined {
    const size = this.atlas.start.level.tileSize;
    const [x, y] = [(column + 0.5) * size, (row + 0.5) * size];
    const room = this.layers[this.layer]!.at(x, y);
    if (room?.level.tileSize !== size) return undefined;
    const grid = this.#gridOf(room);
    const { origin } = grid.level;
    return [grid, Math.floor((x - origin.x) / size), Math.floor((y - origin.y) / size), room];
  }

  indexOf(column: number, row: number): number {
    const cell = this.#cellAt(column, row);
    const index = cell ? cell[0].indexOf(cell[1], cell[2]) : -1;
    return index < 0 ? -1 : cell![3].cellsBefore + index;
  }

  shapeAt(column: number, row: number): Shape | null {
    const cell = this.#cellAt(column, row);
    return cell ? cell[0].shapeAt(cell[1], cell[2]) : null;
  }

  /** Returns the cell's edit, if it now differs from its level. */
  #edit(index: number, change: (grid: TileGrid, own: number) => void): Shape | null | undefined {
    const room = this.atlas.owner('cellsBefore', index);
    const grid = this.#gridOf(room);
    this.revision++;
    change(grid, index - room.cellsBefore);
    if (grid.edits) this.#changed.set(room, grid);
    else this.#changed.delete(room);
    return get(grid.edits, index - room.cellsBefore);
  }

  set(index: number, shape: Shape | null): void {
    const edit = this.#edit(index, (grid, own) => grid.set(own, shape));
    this.edits = put(this.edits, index, edit);
  }

  load(edits: Table<Shape | null>): void {
    diff(this.edits, edits, (index, shape) => this.#edit(index, (grid, own) => grid.load(put(grid.edits, own, shape))));
    this.edits = edits;
  }

  gather(near: Window): void {
    const { left, top, right, bottom } = near;
    const { rooms } = this.layers[this.layer]!;
    for (let i = search(rooms, left, top, right, bottom); i-- > 0; ) {
      const room = rooms.found[i]!;
      this.#gridOf(room).gather(room.level.bounds ? clipped(near, room) : near);
    }
  }
}

/** A map that is not a whole number of cells wide or high ends within its last cells, and the next room begins. */
function clipped(near: Window, { bounds }: NumberedRoom): Window {
  const add = (piece: Piece): void => {
    piece.right = Math.min(piece.right, bounds.x + bounds.width);
    piece.bottom = Math.min(piece.bottom, bounds.y + bounds.height);
    if (piece.left < piece.right && piece.top < piece.bottom) near.add(piece);
  };
  return { left: near.left, top: near.top, right: near.right, bottom: near.bottom, add };
}
