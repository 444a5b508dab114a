import type { StateConfig } from '../chart/config.js';
import { checkList, refuse } from '../checks/check.js';
import { type Action, actions } from './actions.js';
import { chart } from './chart.js';
import type { Memory } from './context.js';
import { Env } from './env.js';
import { type Guard, guards } from './guards.js';
import { presets } from './presets.js';
import { type Tuning, type TuningField, tuningFields } from './tuning.js';

/** The chart and all that goes with it, for one list of abilities. Characters with the same list share it. */
export interface Blueprint {
  readonly abilities: readonly string[];
  readonly chart: StateConfig;
  readonly guards: Readonly<Record<string, Guard>>;
  readonly actions: Readonly<Record<string, Action>>;
  readonly counts: readonly Action[];
  readonly buttons: readonly string[];
  readonly signals: readonly string[];
  readonly memory: Memory;
  readonly memoryKeys: readonly string[];
  readonly fields: Readonly<Record<string, TuningField>>;
  readonly defaults: Tuning;
  readonly Env: typeof Env;
}

const base: Blueprint = {
  abilities: [],
  chart,
  guards,
  actions,
  counts: [],
  buttons: ['jump', 'run'],
  signals:
    'jumped jumpCut landed bumped pushedOff bounced dropped boarded alighted entered exited hurt died respawning respawned stuck'.split(
      ' ',
    ),
  memory: {},
  memoryKeys: [],
  fields: tuningFields,
  defaults: presets.snappy,
  Env,
};

/** Each ability brings the code that joins abilities to the chart, so a game with none does not bundle it. */
export interface Graftable {
  readonly graft: (base: Blueprint, abilities: readonly Graftable[]) => Blueprint;
}

interface Shelf {
  blueprint?: Blueprint;
  readonly next: WeakMap<object, Shelf>;
}

const shelf: Shelf = { blueprint: base, next: new WeakMap() };

export function blueprintFor(given: unknown = []): Blueprint {
  const abilities = checkList('abilities', given) as readonly Graftable[];
  let at = shelf;
  abilities.forEach((ability, i) => {
    if (typeof ability?.graft !== 'function') refuse(`abilities[${i}]`, ability, 'an ability from defineAbility');
    if (!at.next.has(ability)) at.next.set(ability, { next: new WeakMap() });
    at = at.next.get(ability)!;
  });
  return (at.blueprint ??= abilities[0]!.graft(base, abilities));
}
