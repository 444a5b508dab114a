import { type Character, type Entity, SurefootError, scaleTuning } from '@surefoot/controller';
import type { EntityCharacter, EntityKind } from '@surefoot/controller/game';
import { barred, enemy } from './enemy.js';

/** For a box 16 px high. It turns on the spot, so that it never slides over a ledge. */
const GAIT = { width: 12, height: 10, runSpeed: 30, acceleration: 1e6, deceleration: 1e6 };

function bodyFor({ x, y, height, properties = {} }: Entity): EntityCharacter {
  const tuning = scaleTuning(GAIT, { from: 16, to: height || 16 });
  const { speed = tuning.runSpeed, facing = 'left' } = properties;
  if (typeof speed !== 'number' || speed < 0 || (facing !== 'left' && facing !== 'right')) {
    const found = `speed ${JSON.stringify(speed)} and facing ${JSON.stringify(facing)}`;
    throw new SurefootError(`The walker at ${x},${y} has ${found}; it needs px/s from 0, and "left" or "right".`);
  }
  return { tuning: { ...tuning, runSpeed: speed }, facing: facing === 'left' ? -1 : 1 };
}

function patrol(character: Character): number {
  const { facing, grounded } = character;
  const back = facing > 0 ? -1 : 1;
  if (!grounded || !barred(character, facing)) return facing;
  return barred(character, back) ? 0 : back;
}

/**
 * An enemy with a character of its own, sized by its box. It is `walking`, and turns at walls, ledges and hazards.
 * It kills the player from the side (cause `'walker'`). A stomp (signal `stomped`) bounces the player; that, or a
 * projectile, leaves it `beaten` and soon gone. Properties: `speed` in px/s, and `facing`, `'left'` or `'right'`.
 */
export function walker(): EntityKind {
  return enemy('walker', bodyFor, ({ character }) => ({ moveX: patrol(character!) }));
}
