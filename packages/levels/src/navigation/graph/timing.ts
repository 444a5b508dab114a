import type { Rect } from '@surefoot/controller';
import { along, below, downOf } from './inputs.js';
import type { Mover } from './movers.js';
import type { Trial } from './trial.js';

/** In units: how far a move may carry the body sideways or up, and down. */
const REACH = 7;
const DROP = 14;
// In seconds.
const STRIDE = 0.25;
const WAIT_FOR_ENTITIES = 2;
const LINING_UP = 45;
const LONGEST_WAIT = 120;
const MOST_MOMENTS = 24;
/** How many moments each tier passes over between two that it is tried at. */
const SPARSENESS = [1, 6, 12];

function isNear({ player, simulation }: Trial, box: Rect, margin = 0): boolean {
  const { x, y } = player.position;
  const gap = {
    x: Math.max(0, box.x - x) + Math.min(0, box.x + box.width - x),
    y: Math.max(0, box.y - y) + Math.min(0, box.y + box.height - y),
  };
  const drop = Math.min(Math.max(0, below(downOf(player), gap)), (DROP - REACH) * simulation.unit);
  return Math.abs(gap.x) + Math.abs(gap.y) - drop <= REACH * simulation.unit + margin;
}

/** The platforms and zones on paths that a move from here may meet. */
export function moversNear(trial: Trial): Mover[] {
  return trial.spots.movers.filter(({ range }) => isNear(trial, range));
}

/** Whether it matters when a move from here begins. */
export function isTimed(trial: Trial): boolean {
  const { simulation } = trial;
  return moversNear(trial).length > 0 || simulation.company(REACH * simulation.unit, simulation.unit) !== 0;
}

/**
 * Stands still, and calls `tryNow` at the moments that are worth a try: through a round trip of the movers nearby, or
 * several trips where they must line up. Being carried to another spot is a move of its own.
 */
export function waitAndTry(trial: Trial, tier: number, tryNow: (sides: readonly number[]) => void): void {
  const { player, spots } = trial;
  if (trial.stance === 'spring' || (trial.stance === 'hold' && player.state === 'wallSlide')) return;
  const movers = moversNear(trial);
  const timed = isTimed(trial);
  if (!timed && tier > 0) return;
  const riding = spots.rideOf(player) !== undefined;
  const period = movers.reduce((most, mover) => Math.max(most, mover.period), timed ? WAIT_FOR_ENTITIES : 1);
  const laps = riding && movers.length > 1 ? Math.min(6 * period, Math.max(period, LINING_UP)) : period;
  const stride = trial.seconds(Math.max(STRIDE, riding ? 0 : period / MOST_MOMENTS));
  const start = player.position;
  const down = downOf(player);
  const leadsToMover = (way: number): boolean =>
    movers.some(({ range: { x, y, width, height } }) => {
      const farEdge = along(down, way > 0 ? { x: x + width, y: y + height } : { x, y });
      return way * (farEdge - along(down, start)) > 0;
    });
  const sides = [1, -1].filter((way) => riding || movers.length === 0 || leadsToMover(way));
  let carried = false;
  for (let tick = 1, moments = 0; tick <= trial.seconds(Math.min(laps, LONGEST_WAIT)); tick++) {
    if (!trial.hold(0)) return;
    if (trial.stance === 'air') return trial.rest();
    if (spots.of(player) !== trial.home) {
      if (!carried) trial.end();
      carried = true;
      if (!riding || movers.length < 2) return;
    } else if (!timed) {
      if (tick > 3 && player.position.x === start.x && player.position.y === start.y) return;
    } else if (tick % stride === 0 && moments < MOST_MOMENTS) {
      const close = movers.length === 0 || movers.some(({ box, speed }) => isNear(trial, box, speed / 4));
      if (close && ++moments % SPARSENESS[tier]! === 0) tryNow(sides);
    }
  }
}
