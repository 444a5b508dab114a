import type { Rect, Shape } from '@surefoot/controller';
import type { Stage } from '../models/model.js';
import { rangeOf } from '../../navigation/graph/movers.js';
import type { Puzzle } from '../puzzle/puzzle.js';
import { Queue } from '../../navigation/graph/queue.js';

// What crossing a cell costs, against 1 for open air within a jump of the ground.
const HIGH_AIR = 2;
const CLIMBING_HIGH_AIR = 4;
const HAZARD = 4;
const SOLID = 40;
const FAR = 1 << 28;

export const isFull = (shape: Shape): boolean => shape.pixels.every((row) => !/[^#]/.test(row));
const holds = (shape: Shape): boolean => shape.tag !== undefined || shape.pixels.some((row) => /[#=]/.test(row));

/** Guesses the ticks from anywhere to a target, by a flood fill. It only orders the search, and rules nothing out. */
export class Compass {
  /** The level's cells with a rim of one all round. */
  private readonly columns: number;
  private readonly rows: number;
  private readonly terrain: Uint8Array;
  private readonly ticksPerCell: number;

  constructor(private readonly puzzle: Puzzle) {
    const { level, tuning, tickRate, unit, bounds, rooms } = puzzle;
    const columns = (this.columns = Math.ceil(bounds.width / level.tileSize) + 2);
    this.rows = Math.ceil(bounds.height / level.tileSize) + 2;
    this.ticksPerCell = Math.max(1, Math.round((level.tileSize / Math.max(tuning.runSpeed, unit)) * tickRate));
    const terrain = (this.terrain = new Uint8Array(columns * this.rows).fill(1));
    const support = new Uint8Array(terrain.length);
    for (const { level: room, place } of rooms) {
      const kinds = room.shapes.map((shape) => ({
        cost: isFull(shape) ? SOLID : shape.pixels.some((row) => row.includes('^')) ? HAZARD : 1,
        holds: holds(shape),
      }));
      const [left, top] = [room.origin.x + place.x, room.origin.y + place.y];
      room.cells.forEach((value, i) => {
        const cell = this.cellAt(
          left + (i % room.columns) * room.tileSize,
          top + Math.floor(i / room.columns) * room.tileSize,
        );
        terrain[cell] = kinds[value - 1]?.cost ?? 1;
        support[cell] = Number(kinds[value - 1]?.holds ?? false);
      });
      for (const box of [...(room.platforms ?? []), ...(room.zones ?? []).filter(({ hazard }) => !hazard)]) {
        const range = rangeOf(box);
        for (const cell of this.cellsOf({ ...range, x: range.x + place.x, y: range.y + place.y })) support[cell] = 1;
      }
    }
    const jump = (tuning.jumpSpeed * tuning.jumpSpeed) / (2 * Math.max(tuning.gravity, 1)) + tuning.height;
    for (let column = 0; column < columns; column++) {
      let height = Infinity;
      for (let cell = terrain.length - columns + column; cell >= 0; cell -= columns) {
        height = support[cell] ? 0 : height + level.tileSize;
        const outside = !level.openSides && (column === 0 || column === columns - 1);
        if (outside || cell >= terrain.length - columns) terrain[cell] = SOLID;
        else if (height > jump + level.tileSize) terrain[cell] = Math.max(terrain[cell]!, HIGH_AIR);
      }
    }
  }

  get size(): number {
    return this.terrain.length;
  }

  cellAt(x: number, y: number): number {
    const {
      bounds: origin,
      level: { tileSize },
    } = this.puzzle;
    const column = Math.max(0, Math.min(this.columns - 1, Math.floor((x - origin.x) / tileSize) + 1));
    return Math.max(0, Math.min(this.rows - 1, Math.floor((y - origin.y) / tileSize) + 1)) * this.columns + column;
  }

  private cellsOf({ x, y, width, height }: Rect): number[] {
    const { columns } = this;
    const first = this.cellAt(x, y);
    const last = this.cellAt(x + Math.max(0, width - 1), y + Math.max(0, height - 1));
    const cells: number[] = [];
    for (let start = first; start <= last; start += columns) {
      for (let across = 0; across <= (last % columns) - (first % columns); across++) cells.push(start + across);
    }
    return cells;
  }

  /** The guess for each cell. Where walls bar the way it leads by the switches. */
  toward(target: Rect, { walls, switches, errands }: Stage): Int32Array {
    const { terrain, ticksPerCell } = this;
    const costs = new Int32Array(terrain.length);
    const barred = 16 * (this.columns + this.rows) * ticksPerCell;
    // Where there are doors, no way leads round them through the rock.
    const rock = walls.length > 0 ? 4 * barred : SOLID * ticksPerCell;
    for (let cell = 0; cell < costs.length; cell++) {
      costs[cell] = terrain[cell] === SOLID ? rock : terrain[cell]! * ticksPerCell;
    }
    const shut = walls.flatMap((wall) => this.cellsOf(wall));
    for (const cell of shut) costs[cell] = barred;
    const field = new Int32Array(costs.length).fill(FAR);
    const ends = (errands.length > 0 ? errands : [target]).flatMap((box) => this.cellsOf(box));
    this.flood(
      field,
      costs,
      ends.map((cell) => [cell, 0]),
    );
    if (walls.length === 0 && errands.length === 0) return field;

    // Each switch is worth half a wall until it is taken, so that taking one never looks like a step back.
    const blocked = Uint8Array.from(field, (ticks) => Number(ticks >= barred));
    const useful = switches.flatMap((box) => this.cellsOf(box)).filter((cell) => blocked[cell]);
    // A switch behind a wall cannot be the one that opens it.
    for (const cell of shut) costs[cell] = FAR;
    this.flood(
      field,
      costs,
      useful.map((cell) => [cell, field[cell]! - barred / 2]),
    );
    const chores = errands.length * (1 + walls.length) * barred;
    return field.map((ticks, cell) => Math.min(FAR, ticks + chores + (blocked[cell]! * switches.length * barred) / 2));
  }

  private flood(field: Int32Array, costs: Int32Array, sources: readonly (readonly [number, number])[]): void {
    const queue = new Queue();
    const lower = (cell: number, ticks: number): void => {
      if (!(ticks < field[cell]!)) return;
      field[cell] = ticks;
      queue.push(cell, ticks);
    };
    for (const [cell, ticks] of sources) lower(cell, ticks);
    const { columns } = this;
    while (queue.size > 0) {
      const cell = queue.pop();
      const ticks = field[cell]! + costs[cell]!;
      if (cell % columns > 0) lower(cell - 1, ticks);
      if (cell % columns < columns - 1) lower(cell + 1, ticks);
      if (cell >= columns) lower(cell - columns, ticks);
      const climb = this.terrain[cell] === HIGH_AIR && costs[cell]! > this.ticksPerCell ? CLIMBING_HIGH_AIR : 1;
      if (cell < field.length - columns) lower(cell + columns, field[cell]! + climb * costs[cell]!);
    }
  }
}
