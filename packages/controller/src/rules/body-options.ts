import { checkBoolean, checkEach, checkNumber, checkString } from '../checks/check.js';

/** How a character meets others. Two collide if at least one is solid. */
export interface BodyOptions {
  /** Others stop at it, stand on it and ride it. */
  readonly solid?: boolean;
  /** Others can push it along the ground. It makes the character solid too. */
  readonly pushable?: boolean;
  /** A pusher's speed is divided by 1 plus the weights of all that it pushes. Default 1. */
  readonly weight?: number;
  /** A name for its kind of body, and the groups that it does not collide with. */
  readonly group?: string;
  readonly passesThrough?: readonly string[];
}

export const BODY_OPTIONS = ['solid', 'pushable', 'weight', 'group', 'passesThrough'];

export function checkBody({
  pushable = false,
  solid = pushable,
  weight = 1,
  group = '',
  passesThrough = [],
}: BodyOptions) {
  return {
    pushable: checkBoolean('pushable', pushable),
    solid: checkBoolean('solid', solid) || pushable,
    weight: checkNumber('weight', weight, 0, 1e6),
    group: checkString('group', group),
    passesThrough: checkEach('passesThrough', passesThrough, checkString),
  };
}
