import type { Point, Rect } from '@surefoot/controller';

/** The side of a cell, in px. */
const CELL = 4;
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
] as const;
/** In cells of plain travel. */
const COST = { bend: 6, besideName: 3, outline: 4, otherArrow: 9, besideArrow: 2 };
const BLOCKED = 255;

/** Finds ways for arrows between boxes: level and upright lines that never cross a name. */
export class Router {
  private readonly columns: number;
  private readonly rows: number;
  private readonly costs: Uint8Array;

  /** Arrows keep out of `names`, and would rather cross `outlines` than run along them. */
  constructor(size: Pick<Rect, 'width' | 'height'>, names: readonly Rect[], outlines: readonly Rect[]) {
    this.columns = Math.floor(size.width / CELL);
    this.rows = Math.floor(size.height / CELL);
    this.costs = new Uint8Array(this.columns * this.rows).fill(1);
    for (const box of outlines) {
      for (const cell of this.cellsIn(box, 3)) if (!this.isIn(cell, box, -3)) this.raise(cell, COST.outline);
    }
    for (const box of names) {
      for (const cell of this.cellsIn(box, 6)) this.raise(cell, this.isIn(cell, box, 1) ? BLOCKED : COST.besideName);
    }
  }

  /** The corners of the cheapest way from one box's edge to the other's, if there is one. Later ways keep off it. */
  route(from: Rect, to: Rect): Point[] | undefined {
    const steps = this.search(from, to);
    if (!steps) return undefined;
    for (const step of steps) {
      for (const cell of this.cellsIn({ ...this.middleOf(step >> 2), width: 0, height: 0 }, CELL))
        this.raise(cell, cell === step >> 2 ? COST.otherArrow : COST.besideArrow);
    }
    const onEdge = (step: number, box: Rect): Point => {
      const { x, y } = this.middleOf(step >> 2);
      return {
        x: Math.max(box.x, Math.min(box.x + box.width, x)),
        y: Math.max(box.y, Math.min(box.y + box.height, y)),
      };
    };
    const bends = steps.filter((step, i) => i + 1 < steps.length && (step & 3) !== (steps[i + 1]! & 3));
    return [onEdge(steps[0]!, from), ...bends.map((step) => this.middleOf(step >> 2)), onEdge(steps.at(-1)!, to)];
  }

  /** Dijkstra's search. A step is a cell times 4, plus the way in which it was entered. */
  private search(from: Rect, to: Rect): number[] | undefined {
    const goals = new Set(this.doors(to).map((step) => step ^ 2));
    const best = new Float32Array(this.costs.length * 4).fill(Infinity);
    const before = new Int32Array(best.length).fill(-1);
    const byCost: number[][] = [];
    const reach = (step: number, cost: number, last: number): void => {
      const cell = step >> 2;
      const total = cost + this.costs[cell]!;
      if (total >= best[step]! || this.costs[cell] === BLOCKED || this.isIn(cell, from, 1) || this.isIn(cell, to, 1))
        return;
      best[step] = total;
      before[step] = last;
      (byCost[total] ??= []).push(step);
    };
    for (const door of this.doors(from)) reach(door, 0, -1);
    for (let cost = 0; cost < byCost.length; cost++) {
      for (const step of byCost[cost] ?? []) {
        if (best[step] !== cost) continue;
        if (goals.has(step)) {
          const steps = [step];
          while (before[steps[0]!]! >= 0) steps.unshift(before[steps[0]!]!);
          return steps;
        }
        for (let way = 0; way < 4; way++) {
          const next = this.beside(step >> 2, way);
          const bends = way !== (step & 3);
          // The last stretch must be long enough for the arrow's head.
          if (next < 0 || (bends && goals.has(next * 4 + way))) continue;
          reach(next * 4 + way, cost + (bends ? COST.bend : 0), step);
        }
      }
    }
    return undefined;
  }

  /** The steps that leave a box, clear of its round corners. */
  private doors(box: Rect): number[] {
    const doors: number[] = [];
    for (const cell of this.cellsIn(box, 1)) {
      const { x, y } = this.middleOf(cell);
      for (let way = 0; way < 4; way++) {
        const next = this.beside(cell, way);
        const offCentre = way & 1 ? Math.abs(x - box.x - box.width / 2) : Math.abs(y - box.y - box.height / 2);
        const isClear = offCentre <= (way & 1 ? box.width : box.height) / 2 - 5;
        if (next >= 0 && isClear && !this.isIn(next, box, 1)) doors.push(next * 4 + way);
      }
    }
    return doors;
  }

  private raise(cell: number, cost: number): void {
    this.costs[cell] = Math.max(this.costs[cell]!, cost);
  }

  /** The next cell that way, or -1. */
  private beside(cell: number, way: number): number {
    const column = (cell % this.columns) + WAYS[way]![0];
    const row = Math.floor(cell / this.columns) + WAYS[way]![1];
    return column < 0 || row < 0 || column >= this.columns || row >= this.rows ? -1 : row * this.columns + column;
  }

  private middleOf(cell: number): Point {
    return { x: ((cell % this.columns) + 0.5) * CELL, y: (Math.floor(cell / this.columns) + 0.5) * CELL };
  }

  private isIn(cell: number, box: Rect, margin: number): boolean {
    const { x, y } = this.middleOf(cell);
    return (
      x >= box.x - margin && x <= box.x + box.width + margin && y >= box.y - margin && y <= box.y + box.height + margin
    );
  }

  /** The cells whose middles are within `margin` of a box. */
  private cellsIn({ x, y, width, height }: Rect, margin: number): number[] {
    const first = (start: number): number => Math.max(0, Math.ceil((start - margin) / CELL - 0.5));
    const last = (end: number, count: number): number => Math.min(count - 1, Math.floor((end + margin) / CELL - 0.5));
    const cells: number[] = [];
    for (let row = first(y); row <= last(y + height, this.rows); row++) {
      for (let column = first(x); column <= last(x + width, this.columns); column++)
        cells.push(row * this.columns + column);
    }
    return cells;
  }
}
