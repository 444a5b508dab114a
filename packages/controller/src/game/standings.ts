import { checkEach, checkPoint } from '../checks/check.js';
import type { Point } from '../geometry.js';
import { type Declaration, type Field, readFields, whole } from '../stored/fields.js';

/** What the game machine keeps for each player. */
export interface Standing {
  readonly deaths: number;
  readonly respawnPoint: Point;
  /** Ticks left until the respawn. */
  readonly wait: number;
}

/** The first player's standing is in the context itself, where it was before games had several. */
export interface Standings extends Standing {
  readonly others: readonly Standing[];
}

export const standingFields: Declaration<Standing> = {
  deaths: whole(0),
  respawnPoint: { check: checkPoint },
  wait: whole(0),
};

export const OTHERS: Field<readonly Standing[]> = {
  check: (name, list) => checkEach(name, list, (item, each) => readFields(item, each, standingFields)),
  initial: [],
  since: 2,
};

export const standingOf = (all: Standings, player: number): Standing => all.others[player - 1] ?? all;

/** The changes to the context that change one player's standing. */
export function withStanding(all: Standings, player: number, changes: Partial<Standing>): Partial<Standings> {
  if (player === 0) return changes;
  return { others: all.others.map((each, i) => (i === player - 1 ? { ...each, ...changes } : each)) };
}
