import type { History } from './history.js';

/** The ticks after `from`, up to `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

interface Place {
  readonly history: History;
  readonly selection: Stretch | undefined;
  readonly tick: number;
  readonly tickRate: number;
}

// In seconds.
const LOOK_BACK = 3;
const RUN_UP = 0.25;
export const LOOK_AHEAD = 1.5;

/**
 * The selection, or else the jump around the tick being shown. It starts on the ground before the press, because
 * by then the old tuning had already set the coyote counter.
 */
export function stretchOf({ history, selection, tick, tickRate }: Place): Stretch {
  if (selection && selection.to > history.first)
    return { from: Math.max(selection.from, history.first), to: selection.to };
  const earliest = Math.max(history.first, tick - Math.round(LOOK_BACK * tickRate));
  let press = tick;
  while (press > earliest && !(history.at(press).input.jump && !history.at(press - 1).input.jump)) press--;
  let from = press > earliest ? press - 1 : Math.max(earliest, tick - tickRate);
  while (from > earliest && !history.at(from).grounded) from--;
  const runUp = Math.max(history.first, from - Math.round(RUN_UP * tickRate));
  while (from > runUp && history.at(from - 1).grounded) from--;
  return { from, to: Math.min(history.last, tick + Math.round(LOOK_AHEAD * tickRate)) };
}
