import type { Input, Rect } from '@surefoot/controller';
import type { Reach, Reached } from '@surefoot/levels/solver';
import type { Driver } from '../play/session.js';
import { titleOf } from '../play/setup.js';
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
export function summary({ findings, reached, targets, journey }: Checked): string {
  const subject = journey ? 'This world' : 'This level';
  if (targets === 0) return `${subject} has no goal, checkpoint or coin to look for.`;
  const goals = findings.filter(({ type }) => type === 'goal');
  const verdict = goals.some((goal) => goal.reached)
    ? `${subject} can be finished.`
    : goals.length > 0
      ? 'No way to the goal was found.'
      : `${subject} has no goal.`;
  return `${verdict} ${reached === targets ? 'Everything in it was reached.' : `Reached ${reached} of ${targets}.`}`;
}

/** Such as `key, 3 crates, key`. */
function listOf(things: readonly string[]): string {
  const starts = [...things.keys()].filter((at) => things[at] !== things[at - 1]);
  const counts = starts.map((at, run) => (starts[run + 1] ?? things.length) - at);
  return starts.map((at, run) => (counts[run]! > 1 ? `${counts[run]} ${things[at]}s` : things[at])).join(', ');
}

/** For a world: what its goal needs, in order, or else how far the search came and what would lead on. */
export function journeyNote({ findings, journey }: Checked): string | undefined {
  if (!journey || !findings.some(({ type }) => type === 'goal')) return undefined;
  const { rooms, gains, wouldOpen } = journey;
  const gained = listOf(gains.map(({ ability, type }) => ability ?? type));
  const helps = wouldOpen.map(({ ability }) => ability).join(' or ');
  const isDone = findings.some(({ type, reached }) => type === 'goal' && reached);
  const sentences = [
    !isDone && `The last room reached is ${titleOf({ name: rooms.at(-1)! })}.`,
    gained && `${isDone ? 'The way needs' : 'It gained'}, in this order: ${gained}.`,
    helps && `More could be reached with ${helps}.`,
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

export const inputsByTick = (runs: Reached['inputs']): Input[] =>
  runs.flatMap(([ticks, input]) => Array<Input>(ticks).fill(input));

/** Plays the way to a target in a game that has just begun, and then gives the controls back. */
export function driverFor(outcome: Outcome): Driver {
  const inputs = inputsByTick(outcome.reached ? outcome.inputs : []);
  return (game) => inputs[game.world.tick];
}
