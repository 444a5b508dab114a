import type { AnyStateNode } from 'xstate';
import { allLeaves, stateValueOf } from '../chart/states.js';
import {
  checkChoice,
  checkFormat,
  checkInteger,
  checkKeys,
  checkList,
  checkNumber,
  checkObject,
  type Fields,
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
  ['wall facing', -1, 1, true],
  ['pushed', 0, 0],
  ['impact', -1, limits.speed],
  ['remainderX moveX moveY', -1, 1],
  ['remainderY', 0, 1],
  ['friction', 0, 100],
  ['previousX previousY', -2 * EDGE, 2 * EDGE],
  ['vx vy carryX liftX liftY conveyor slope', -8 * limits.speed, 8 * limits.speed],
];

/** What one field of the context may hold. */
interface Rule {
  readonly key: string;
  readonly type: string;
  readonly min: number;
  readonly max: number;
  readonly whole: boolean;
}

interface Schema {
  readonly rules: readonly Rule[];
  /** A stored context to copy, which is quicker than building one field by field. */
  readonly blank: Fields;
  /** The lists of states that have been found valid. */
  readonly states: Map<string, readonly AnyStateNode[]>;
}

const schemas = new WeakMap<Blueprint, Schema>();

function schemaFor(blueprint: Blueprint): Schema {
  if (!schemas.has(blueprint)) {
    const blank = JSON.parse(JSON.stringify(newContext(blueprint.memory))) as Fields;
    const rules = Object.keys(blank).map((key): Rule => {
      const range =
        key in blueprint.memory
          ? (['', -Number.MAX_VALUE, Number.MAX_VALUE] as const)
          : RANGES.find(([keys]) => keys.split(' ').includes(key));
      const [, min, max, whole = false] = range ?? ['', 0, LAST_TICK, true];
      return { key, type: typeof blank[key], min, max, whole };
    });
    schemas.set(blueprint, { rules, blank, states: new Map() });
  }
  return schemas.get(blueprint)!;
}

function readField(context: string, { key, type, min, max, whole }: Rule, value: unknown): unknown {
  if (typeof value === 'number') {
    if (type === 'number' && value >= min && value <= max && (!whole || value % 1 === 0))
      return whole ? value | 0 : value + 0;
  } else if (typeof value === type && type !== 'object') return value;
  const field = `${context}.context.${key}`;
  if (type === 'object') return checkList(field, value).map((id, i) => checkInteger(`${field}[${i}]`, id, 1));
  return type === 'number'
    ? (whole ? checkInteger : checkNumber)(field, value, min, max)
    : refuse(field, value, `a ${type}`);
}

function readStates(field: string, states: readonly unknown[], blueprint: Blueprint): readonly AnyStateNode[] {
  const { root } = machineFor(blueprint);
  const known = allLeaves(root);
  const names = known.map((leaf) => leaf.key);
  const leaves = states.map((name, i) => known[names.indexOf(checkChoice(`${field}[${i}]`, name, names))]!);
  return stateValueOf(root, leaves) ? leaves : refuse(field, states.join(', '), 'one innermost state for each region');
}

export function writeCharacter({ blueprint, world, leaves, context }: SavedCharacter): CharacterSnapshot {
  const { rules, blank } = schemaFor(blueprint);
  const fields = { ...blank };
  for (const { key } of rules) {
    const value = (context as unknown as Fields)[key];
    // An ability's sums may give -0, which JSON would turn into 0.
    fields[key] = value === 0 ? 0 : value;
  }
  fields.zones = [...context.zones];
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
  const schema = schemaFor(blueprint);
  const states = checkList(`${field}.states`, data.states);
  const listed = JSON.stringify(states);
  if (!schema.states.has(listed)) schema.states.set(listed, readStates(`${field}.states`, states, blueprint));

  const given = checkObject(`${field}.context`, data.context);
  if (Object.keys(given).length > schema.rules.length) checkKeys(`${field}.context`, given, Object.keys(schema.blank));
  const context = newContext(blueprint.memory);
  for (const rule of schema.rules)
    (context as unknown as Record<string, unknown>)[rule.key] = readField(field, rule, given[rule.key]);
  checkChoice(`${field}.context.facing`, context.facing, [1, -1]);
  return { saved: 'character', blueprint, world, leaves: schema.states.get(listed)!, context };
}
