import type { State } from '../chart/chart.js';
import { readLeaves } from '../chart/states.js';
import { checkFormat, checkList, type Fields, refuse } from '../checks/check.js';
import { presentCharacter } from '../level/former-reading.js';
import type { Blueprint } from '../rules/blueprint.js';
import { type Context, newContext } from '../rules/context.js';
import { FORMAT_VERSION, readFields, Writer } from '../stored/fields.js';
import type { Saved } from '../world/world.js';
import type { WorldCore } from '../world/world-core.js';
import { checkSameLevel } from '../world/world-snapshot.js';
import type { CharacterSnapshot } from './character.js';

export interface SavedCharacter extends Saved<'character'> {
  readonly blueprint: Blueprint;
  readonly world: WorldCore;
  readonly leaves: readonly State[];
  readonly context: Context;
}

/** Fields that came after version `newest` are left out. */
export function writeCharacter(saved: SavedCharacter, newest?: number): CharacterSnapshot {
  const { blueprint, world, leaves, context } = saved;
  const writer = new Writer(newest);
  const data = {
    level: world.fingerprint,
    abilities: [...blueprint.abilities],
    states: leaves.map((leaf) => leaf.key),
    context: writer.write(context, blueprint.stored),
  };
  return { format: 'surefoot-character', version: writer.version, ...data };
}

/** Checks a snapshot whole, and returns it in the form that `load` takes. It may be from any of `worlds`. */
export function readCharacter(
  field: string,
  value: unknown,
  blueprint: Blueprint,
  worlds: readonly WorldCore[],
): SavedCharacter {
  const data = worlds.reduce<Fields>(presentCharacter, checkFormat(field, value, 'surefoot-character', FORMAT_VERSION));
  const world = worlds.find((each) => each.fingerprint === data.level) ?? worlds[0]!;
  checkSameLevel(`${field}.level`, data.level, world);
  const abilities = checkList(`${field}.abilities`, data.abilities).join(', ');
  if (abilities !== blueprint.abilities.join(', ')) {
    refuse(`${field}.abilities`, abilities, `this character's, in order: "${blueprint.abilities.join(', ')}"`);
  }
  const { chart, stored, memory } = blueprint;
  const leaves = chart.intern(readLeaves(`${field}.states`, data.states, chart.root, (leaf) => leaf.key));
  const context = readFields(`${field}.context`, data.context, stored, newContext(memory));
  return { saved: 'character', blueprint, world, leaves, context };
}
