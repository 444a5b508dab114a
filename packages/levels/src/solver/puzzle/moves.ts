import type { Ability, Input, Tuning } from '@surefoot/controller';
import { shoot } from '@surefoot/controller/abilities';

/** The index of the move that holds no direction and presses nothing. */
export const IDLE = 0;

/** One way to hold the controls. */
export interface Move {
  readonly input: Input;
  readonly moveX: number;
  /** The buttons whose press may do something, one bit each. Jump is 1. */
  readonly buttons: number;
  /** 0, or which of the abilities' buttons it holds, from 1. */
  readonly group: number;
  /** It holds the built-in trigger, which moves nothing but a projectile. */
  readonly shoots: boolean;
  /** Left to the finer passes. */
  readonly rare: boolean;
  /** Of use only on the ground. */
  readonly grounded: boolean;
}

/**
 * What a keyboard can hold, with at most one of the abilities' buttons at a time. Plainer moves come first, and win
 * where two do the same.
 */
export function listMoves(tuning: Tuning, abilities: readonly Ability[], turns: boolean): Move[] {
  // Where gravity `turns`, up and down may be the ways to walk.
  const able = abilities.length > 0 || turns;
  const extras = [...new Set(abilities.flatMap(({ buttons }) => buttons))];
  const runs = tuning.walkScale < 1 ? [true, false] : able ? [false, true] : [false];
  const moves: Move[] = [];
  for (const run of runs) {
    for (const [index, extra] of [undefined, ...extras].entries()) {
      for (const moveY of able ? [0, -1, 1] : [0, 1]) {
        for (const jump of [false, true]) {
          // Without abilities, down only serves to drop through a plank.
          const drop = !able && moveY > 0;
          if (drop && !jump) continue;
          for (const moveX of [0, 1, -1]) {
            const held = Object.entries({ moveX, moveY, jump, run, ...(extra !== undefined && { [extra]: true }) });
            moves.push({
              input: Object.fromEntries(held.filter(([, value]) => value)),
              moveX,
              buttons: Number(jump) | (index > 0 ? 1 << index : 0),
              group: index,
              shoots: extra === 'shoot' && abilities.includes(shoot),
              rare: run !== runs[0] || (jump && index > 0),
              grounded: drop,
            });
          }
        }
      }
    }
  }
  return moves;
}
