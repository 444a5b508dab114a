import { type Chart, chartOf } from '../chart/chart.js';
import { checkChoice, checkEach, checkList, checkPoint, refuse } from '../checks/check.js';
import type { Point } from '../geometry.js';
import { checkDirection } from '../level/check-parts.js';
import type { Direction } from '../level/level.js';
import type { Declaration } from '../stored/fields.js';
import { snappy } from '../tuning/presets.js';
import { mergeTuning, type Tuning, type TuningField, tuningFields } from '../tuning/tuning.js';
import type { World } from '../world/world.js';
import { worldCore } from '../world/world-core.js';
import { actions } from './actions.js';
import { chart } from './chart.js';
import { type CheckChanges, type Context, contextFields, type Memory } from './context.js';
import { type Action, type Additions, Env, type Guard } from './env.js';
import { CALLS, checkAbility } from './events.js';
import { guards } from './guards.js';
import { place } from './placement.js';
import { signalNames } from './signals.js';

/** The chart and all that goes with it, for one list of abilities. Characters with the same list share it. */
export interface Blueprint extends Additions {
  readonly chart: Chart;
  readonly guards: Readonly<Record<string, Guard>>;
  readonly actions: Readonly<Record<string, Action>>;
  readonly signals: readonly string[];
  readonly stored: Declaration<Context>;
  readonly fields: Readonly<Record<string, TuningField>>;
  readonly defaults: Tuning;
  readonly Env: typeof Env;
}

/** The parts of a blueprint that follow from its tuning and memory. */
export function declared(defaults: Tuning, fields: Blueprint['fields'], memory: Memory) {
  const checkChanges: CheckChanges = (name, changes) => mergeTuning(defaults, changes, fields, name);
  return {
    defaults,
    fields,
    checkChanges,
    memory,
    memoryKeys: Object.keys(memory),
    stored: contextFields(memory, checkChanges),
  };
}

const base: Blueprint = {
  abilities: [],
  calls: CALLS,
  chart: chartOf(chart),
  guards,
  actions,
  buttons: ['jump', 'run'],
  signals: signalNames,
  ...declared(snappy, tuningFields, {}),
  Env,
};

/** Each ability brings the code that joins abilities to the chart, so a game with none does not bundle it. */
export interface Combinable {
  readonly combine: (base: Blueprint, abilities: readonly Combinable[]) => Blueprint;
}

/** Blueprints by their list of abilities, one level for each. */
interface Cache {
  blueprint?: Blueprint;
  readonly next: WeakMap<object, Cache>;
}

const cache: Cache = { blueprint: base, next: new WeakMap() };

export function blueprintFor(given: unknown = []): Blueprint {
  const abilities = checkList('abilities', given) as readonly Combinable[];
  let at = cache;
  abilities.forEach((ability, i) => {
    if (typeof ability?.combine !== 'function') refuse(`abilities[${i}]`, ability, 'an ability from defineAbility');
    if (!at.next.has(ability)) at.next.set(ability, { next: new WeakMap() });
    at = at.next.get(ability)!;
  });
  return (at.blueprint ??= abilities[0]!.combine(base, abilities));
}

/** Where and how a character starts. It is also the `input` of the character's machine. */
export interface CharacterStart<Fields = unknown> {
  readonly world: World;
  /** The middle of its feet. */
  readonly position: Point;
  /** Any fields; `presets.snappy` and the abilities' defaults fill the rest. */
  readonly tuning?: Partial<Tuning & Fields>;
  /** 1 for right, the default, or -1 for left. */
  readonly facing?: 1 | -1;
  /** Default `'down'`. */
  readonly gravityDirection?: Direction;
}

/** The part of a start that only a character with abilities needs. */
export interface Switches<Name = string> {
  /** The names of those of its abilities that start switched off. */
  readonly disabled?: readonly Name[];
}

/** A character's env, with its first context. `prepare` is given it before the body is placed. */
export function begin(blueprint: Blueprint, start: CharacterStart & Switches, prepare?: (env: Env) => void): Env {
  const tuning = mergeTuning(blueprint.defaults, start.tuning ?? {}, blueprint.fields);
  const env = new blueprint.Env(worldCore(start.world), blueprint, tuning);
  const { context } = env;
  context.width = tuning.width | 0;
  context.height = tuning.height | 0;
  context.facing = checkChoice('facing', start.facing ?? 1, [1, -1]);
  const disabled = checkEach('disabled', start.disabled ?? [], (field, name) => checkAbility(field, name, blueprint));
  if (disabled.length) context.disabled = Object.freeze([...new Set(disabled)].sort());
  prepare?.(env);
  const gravity = checkDirection('gravityDirection', start.gravityDirection ?? 'down');
  env.look((context.gravity = context.ownGravity = context.nextGravity = gravity));
  place(context, env, checkPoint('position', start.position));
  context.platform = context.underfoot;
  return env;
}
