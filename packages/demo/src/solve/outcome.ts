import type { Input, Rect } from '@surefoot/controller';
import type { Reach, Reached } from '@surefoot/levels/solver';
import type { Driver } from '../play/session.js';
import type { Checked, Outcome } from './messages.js';

/** What is reachable, as few boxes that do not overlap: each row's runs, joined to equal runs above. */
export function reachRects({ x, y, cellSize, columns, rows, cells }: Reach): Rect[] {
  const rects: { x: number; y: number; width: number; height: number }[] = [];
  const startingAt = new Map<number, (typeof rects)[number]>();
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const first = column;
      while (column < columns && cells[row * columns + column]) column++;
      if (column === first) continue;
      const run = {
        x: x + first * cellSize,
        y: y + row * cellSize,
        width: (column - first) * cellSize,
        height: cellSize,
      };
      const above = startingAt.get(first);
      if (above?.width === run.width && above.y + above.height === run.y) above.height += cellSize;
      else {
        rects.push(run);
        startingAt.set(first, run);
      }
    }
  }
  return rects;
}

/** The verdict, in a sentence or two. */
export function summary({ findings, reached, targets }: Checked): string {
  if (targets === 0) return 'This level has no goal, checkpoint or coin to look for.';
  const goals = findings.filter(({ type }) => type === 'goal');
  const verdict = goals.some((goal) => goal.reached)
    ? 'This level can be finished.'
    : goals.length > 0
      ? 'No way to the goal was found.'
      : 'This level has no goal.';
  return `${verdict} ${reached === targets ? 'Everything in it was reached.' : `Reached ${reached} of ${targets}.`}`;
}

export const inputsByTick = (runs: Reached['inputs']): Input[] =>
  runs.flatMap(([ticks, input]) => Array<Input>(ticks).fill(input));

/** Plays the way to a target in a game that has just begun, and then gives the controls back. */
export function driverFor(outcome: Outcome): Driver {
  const inputs = inputsByTick(outcome.reached ? outcome.inputs : []);
  return (game) => inputs[game.world.tick];
}
