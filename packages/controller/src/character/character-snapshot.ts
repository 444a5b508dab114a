import type { AnyStateNode } from 'xstate';
import { stateValueOf } from '../chart/states.js';
import {
  checkBoolean,
  checkChoice,
  checkFormat,
  checkInteger,
  checkKeys,
  checkList,
  checkNumber,
  checkString,
  refuse,
} from '../checks/check.js';
import { limits } from '../limits.js';
import type { Saved } from '../world/world.js';
import { EDGE, type WorldCore } from '../world/world-core.js';
import { checkSameLevel, LAST_TICK } from '../world/world-snapshot.js';
import type { Blueprint } from './blueprint.js';
import type { CharacterSnapshot } from './character.js';
import { type Context, newContext } from './context.js';
import { machineFor } from './machine.js';

const VERSION = 1;

export interface SavedCharacter extends Saved<'character'> {
  readonly blueprint: Blueprint;
  readonly world: WorldCore;
  readonly leaves: readonly AnyStateNode[];
  readonly context: Context;
}

/** Ranges of the context's numbers, by the fields that share each. Any other is a whole number, 0 or more. */
const RANGES: readonly (readonly [fields: string, min: number, max: number, whole?: boolean])[] = [
  ['x y', -EDGE, EDGE, true],
  ['width height', 1, limits.bodySize, true],
  ['coyote buffer jumpTicks', -1, LAST_TICK, true],
  ['wall', -1, 1, true],
  ['pushed', 0, 0],
  ['impact', -1, limits.speed],
  ['remainderX moveX moveY', -1, 1],
  ['remainderY', 0, 1],
  ['friction', 0, 100],
  ['previousX previousY', -2 * EDGE, 2 * EDGE],
  ['vx vy carryX liftX liftY conveyor slope', -8 * limits.speed, 8 * limits.speed],
];

function readField(field: string, key: string, value: unknown, start: unknown, isMemory: boolean): unknown {
  if (typeof start === 'boolean') return checkBoolean(field, value);
  if (typeof start === 'string') return checkString(field, value);
  if (isMemory) return checkNumber(field, value, -Number.MAX_VALUE, Number.MAX_VALUE);
  if (key === 'zones') return checkList(field, value).map((id, i) => checkInteger(`${field}[${i}]`, id, 1));
  if (key === 'facing') return checkChoice(field, value, [1, -1]);
  const [, min, max, whole] = RANGES.find(([fields]) => ` ${fields} `.includes(` ${key} `)) ?? ['', 0, LAST_TICK, true];
  return whole ? checkInteger(field, value, min, max) | 0 : checkNumber(field, value, min, max);
}

export function writeCharacter({ blueprint, world, leaves, context }: SavedCharacter): CharacterSnapshot {
  const fields: Record<string, unknown> = { ...(context as object), zones: [...context.zones] };
  // An ability's sums may give -0, which JSON would turn into 0.
  for (const key in fields) if (fields[key] === 0) fields[key] = 0;
  const data = {
    format: 'surefoot-character',
    version: VERSION,
    level: world.fingerprint,
    abilities: [...blueprint.abilities],
    states: leaves.map((leaf) => leaf.key),
    context: fields,
  } as const;
  return data;
}

/** Checks a snapshot whole, and returns it in the form that `load` takes. It may be from any of `worlds`. */
export function readCharacter(
  field: string,
  value: unknown,
  blueprint: Blueprint,
  worlds: readonly WorldCore[],
): SavedCharacter {
  const data = checkFormat(field, value, 'surefoot-character', VERSION);
  const world = worlds.find((each) => each.fingerprint === data.level) ?? worlds[0]!;
  checkSameLevel(`${field}.level`, data.level, world);
  const abilities = checkList(`${field}.abilities`, data.abilities).join(', ');
  if (abilities !== blueprint.abilities.join(', ')) {
    refuse(`${field}.abilities`, abilities, `this character's, in order: "${blueprint.abilities.join(', ')}"`);
  }
  const machine = machineFor(blueprint);
  const states = checkList(`${field}.states`, data.states);
  const leaves = states.map((name, i) => {
    const known = /^\w+$/.test(checkString(`${field}.states[${i}]`, name));
    try {
      if (known) return machine.getStateNodeById(name as string);
    } catch {
      // Refused below, in this package's words.
    }
    return refuse(`${field}.states[${i}]`, name, 'a state of this chart');
  });
  if (!stateValueOf(machine.root, leaves))
    refuse(`${field}.states`, states.join(', '), 'one innermost state for each region');

  const context = newContext(blueprint.memory);
  const fields = context as unknown as Record<string, unknown>;
  const given = checkKeys(`${field}.context`, data.context, Object.keys(fields));
  for (const key in fields) {
    fields[key] = readField(`${field}.context.${key}`, key, given[key], fields[key], key in blueprint.memory);
  }
  return { saved: 'character', blueprint, world, leaves, context };
}
