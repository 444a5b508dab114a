import type { Point, Rect, Shape } from '@surefoot/controller';
import type { Game, Room } from '@surefoot/controller/game';
import { wrap } from '../art/noise.js';
import { isFull, type SeenCells } from './level-cells.js';
import { overlap, widened } from './view.js';

/** How many cells of ground go on past a room's edge where it has no neighbour. It is more than any view shows. */
const reach = 24;

/** The cells of a world of rooms as they look. Columns and rows are the world's. */
export class WorldCells implements SeenCells {
  readonly tileSize: number;
  /** For each room, the cells in which it starts an entity. */
  private readonly taken = new WeakMap<Room, Set<string>>();

  constructor(
    private readonly game: Game,
    readonly grain: number,
  ) {
    this.tileSize = game.world.tileSize;
  }

  /** A room need not lie on the world's grid, so the grid is moved, by up to half a cell, onto the player's room. */
  get origin(): Point {
    const { place, level } = this.game.room;
    const half = this.tileSize / 2;
    const offset = (at: number): number => half - wrap(half - at, this.tileSize);
    return { x: offset(place.x + level.origin.x), y: offset(place.y + level.origin.y) };
  }

  shapeAt(column: number, row: number): Shape | null {
    const { game, tileSize } = this;
    const shape = game.world.shapeAt(column, row);
    const middle = this.middleOf(column, row);
    if (shape || this.roomAt(middle)) return shape;
    const gapTo = ({ bounds }: Room): number => {
      const { x, y } = nearestIn(bounds, middle);
      return Math.abs(x - middle.x) + Math.abs(y - middle.y);
    };
    const [nearest] = game.roomsIn(widened(middle, reach * tileSize)).sort((a, b) => gapTo(a) - gapTo(b));
    if (!nearest) return null;
    const { x, y } = nearestIn(widened(nearest.bounds, -tileSize / 2), middle);
    const edge = game.world.shapeAt(Math.floor(x / tileSize), Math.floor(y / tileSize));
    return edge && isFull(edge) ? edge : null;
  }

  backgroundAt(): string {
    return '.';
  }

  isVacant(column: number, row: number): boolean {
    const room = this.roomAt(this.middleOf(column, row));
    return !!room && !this.takenIn(room).has(`${column} ${row}`) && !this.shapeAt(column, row);
  }

  private takenIn(room: Room): Set<string> {
    const { place, level } = room;
    const cellAt = (at: number): number => Math.floor(at / this.tileSize);
    const cells =
      this.taken.get(room) ??
      new Set(
        level.entities?.map(
          ({ x, y, width, height }) => `${cellAt(place.x + x + width / 2)} ${cellAt(place.y + y + height - 1)}`,
        ),
      );
    this.taken.set(room, cells);
    return cells;
  }

  private middleOf(column: number, row: number): Rect {
    return { x: (column + 0.5) * this.tileSize, y: (row + 0.5) * this.tileSize, width: 1, height: 1 };
  }

  private roomAt(place: Rect): Room | undefined {
    const { room } = this.game;
    return overlap(room.bounds, place) ? room : this.game.roomsIn(place)[0];
  }
}

function nearestIn({ x, y, width, height }: Rect, to: Point): Point {
  return { x: Math.max(x, Math.min(x + width, to.x)), y: Math.max(y, Math.min(y + height, to.y)) };
}
