import { presets } from '@surefoot/controller';
import { inputAt } from './course.js';

const { runSpeed, acceleration, deceleration, gravity, jumpSpeed, jumpCut, maxFallSpeed } = presets.starter;
export const SECONDS = 1 / 60;

/** The peers only move a box. This is the least code that gives them `starter`'s run and jump: no windows, no states. */
export class Pilot {
  vx = 0;
  vy = 0;
  grounded = false;
  private held = false;

  constructor(private readonly index: number) {}

  steer(tick: number): void {
    const { moveX, jump } = inputAt(tick, this.index);
    const target = moveX * runSpeed;
    const change = (moveX ? acceleration : deceleration) * SECONDS;
    this.vx = this.vx < target ? Math.min(this.vx + change, target) : Math.max(this.vx - change, target);
    this.vy = Math.min(this.vy + gravity * SECONDS, maxFallSpeed);
    if (jump && !this.held && this.grounded) this.vy = -jumpSpeed;
    if (!jump && this.held && this.vy < 0) this.vy *= jumpCut;
    this.held = jump;
  }
}

/** The solid cells as boxes, in cells: one for each, or if `joined` one for each run of them in a row. */
export function solidRuns(cells: number[][], joined: boolean): { x: number; y: number; length: number }[] {
  return cells.flatMap((row, y) =>
    [...row.join('').matchAll(joined ? /1+/g : /1/g)].map((run) => ({ x: run.index, y, length: run[0].length })),
  );
}
