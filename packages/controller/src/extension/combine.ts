import { chartOf } from '../chart/chart.js';
import { checkEach, checkInteger, checkKeys, refuse, SurefootError } from '../checks/check.js';
import { copyJson } from '../checks/json.js';
import { type Blueprint, type Combinable, declared } from '../rules/blueprint.js';
import { chart } from '../rules/chart.js';
import type { AbilityField } from './ability.js';
import { AbilityEnv, type WithSleep } from './ability-env.js';
import { type Definition, Parts } from './parts.js';
import { Tree } from './tree.js';

export interface Defined extends Combinable {
  readonly definition: Definition;
}

/** Joins one kind of named thing from every ability, refusing a name that is taken. */
function join<T>(
  kind: string,
  taken: readonly string[],
  all: readonly Definition[],
  pick: (of: Definition) => object | undefined,
) {
  const owners = new Map(taken.map((name) => [name, 'the character itself']));
  const joined: Record<string, T> = {};
  for (const definition of all) {
    for (const [name, value] of Object.entries(pick(definition) ?? {})) {
      const owner = owners.get(name);
      if (owner)
        throw new SurefootError(
          `The ${kind} "${name}" of ability ${definition.name} is already used by ${owner}. Rename it.`,
        );
      owners.set(name, `ability ${definition.name}`);
      joined[name] = value as T;
    }
  }
  return joined;
}

/** Throws unless a value has the fields and types of an example. The items of a list are like its first. */
function checkLike(field: string, value: unknown, example: unknown): void {
  if (Array.isArray(example)) checkEach(field, value, (name, item) => checkLike(name, item, example[0] ?? null));
  else if (example === null) copyJson(field, value);
  else if (typeof example === 'object') {
    const given = checkKeys(field, value, Object.keys(example));
    for (const [key, part] of Object.entries(example)) checkLike(`${field}.${key}`, given[key], part);
  } else if (typeof copyJson(field, value ?? null) !== typeof example) refuse(field, value, `a ${typeof example}`);
}

/** Joins abilities to the character's own chart. */
export function combine(base: Blueprint, abilities: readonly Combinable[]): Blueprint {
  const all = (abilities as readonly Defined[]).map(({ definition }) => definition);
  join('name', [], all, ({ name }) => ({ [name]: true }));
  // Memory is private, except that it cannot hide a field that the ability itself may use.
  const released = Object.entries(base.stored).flatMap(([key, { since }]) => (since ? [] : [key]));
  for (const one of all) join('memory field', released, [one], (of) => of.memory);
  const fields = join<AbilityField>('tuning field', Object.keys(base.fields), all, (of) => of.tuning);
  const signals = join('signal', [...base.signals, 'failed'], all, (of) => of.signals);
  const events = join<object>(
    'event',
    [...base.calls, 'tick', 'decide', 'move', 'shove', 'always', 'signal'],
    all,
    (of) => of.events,
  );
  // Abilities may share a button.
  const buttons = [...new Set([...base.buttons, ...all.flatMap((of) => of.buttons ?? [])])];
  for (const axis of ['moveX', 'moveY']) if (buttons.includes(axis)) refuse('a button', axis, 'named unlike the axes');
  checkInteger('the number of buttons', buttons.length, 0, 30);

  const parts = new Parts(base, all, buttons);
  const tree = new Tree(chart, parts);
  join('state', [...tree.nodes.keys(), 'movement', 'character'], all, (of) => of.states);
  tree.addStates(all);
  for (const { name, transitions = [] } of all) {
    transitions.forEach((transition, i) => {
      for (const from of [transition.from].flat())
        tree.addTransition(`${name}.transitions[${i}]`, name, from, transition);
    });
  }
  tree.addSwitches();
  const defaults = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default]));
  const blueprint = {
    abilities: all.map(({ name }) => name),
    calls: [...base.calls, ...Object.keys(events)],
    checkOwnEvent({ type, ...data }) {
      if (Object.hasOwn(events, type)) checkLike(type, data, events[type]);
    },
    chart: chartOf(tree.finish()),
    guards: parts.guards,
    actions: parts.actions,
    buttons,
    signals: [...base.signals, ...Object.keys(signals)],
    ...declared({ ...base.defaults, ...defaults }, { ...base.fields, ...fields }, parts.memory),
    Env: AbilityEnv,
    sleep: parts.sleep,
  } satisfies Blueprint & WithSleep;
  return blueprint;
}
