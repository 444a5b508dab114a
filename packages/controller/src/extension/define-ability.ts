import {
  checkBoolean,
  checkChoice,
  checkKeys,
  checkList,
  checkNumber,
  checkObject,
  checkString,
  refuse,
  SurefootError,
} from '../checks/check.js';
import { copyJson } from '../checks/json.js';
import type { Ability, AbilityDefinition, AbilityField, FieldValues } from './ability.js';
import { combine, type Defined } from './combine.js';
import { mergeTuning } from '../tuning/tuning.js';

/** XState features that users will reach for, and what to do instead. Neither runtime takes them. */
const UNSUPPORTED: Readonly<Record<string, string>> = {
  after: 'it runs on a clock and is lost by a restore. Count ticks in memory',
  invoke: 'a child actor would not be in snapshots. Send a signal, and let the game answer',
  history: 'keep what to return to in memory',
  type: 'final and history states cannot be compiled. For a parallel state, use `region: true`',
  on: 'list transitions under `transitions`',
  always: "list it under `transitions`, with `on: 'always'`",
  states: 'list every state under `states`, each naming its `parent`',
};

function checkName(field: string, name: unknown): void {
  if (typeof name !== 'string' || !/^[A-Za-z]\w*$/.test(name) || name in Object.prototype) {
    refuse(field, name, 'a name of letters, digits and underscores');
  }
}

function each(field: string, table: unknown, check: (field: string, value: unknown, key: string) => void): void {
  for (const [key, value] of Object.entries(checkObject(field, table ?? {}))) {
    checkName(`a key of ${field}`, key);
    check(`${field}.${key}`, value, key);
  }
}

function checkFunction(field: string, value: unknown): void {
  if (typeof value !== 'function') refuse(field, value, 'a function');
}

function checkNames(field: string, names: unknown): void {
  checkList(field, names ?? []).forEach((name, i) => checkName(`${field}[${i}]`, name));
}

function checkState(field: string, value: unknown): void {
  for (const feature of Object.keys(checkObject(field, value))) {
    if (Object.hasOwn(UNSUPPORTED, feature)) {
      throw new SurefootError(
        `${field} uses \`${feature}\`, which a character's chart cannot: ${UNSUPPORTED[feature]}.`,
      );
    }
  }
  const state = checkKeys(field, value, ['parent', 'initial', 'region', 'entry', 'exit']);
  checkBoolean(`${field}.region`, state.region ?? false);
  if (state.region && state.parent !== undefined) refuse(`${field}.parent`, state.parent, 'left out for a region');
  checkNames(`${field}.entry`, state.entry);
  checkNames(`${field}.exit`, state.exit);
}

function checkTransition(field: string, value: unknown, events: readonly string[]): void {
  const { from, on, guard, to, actions, priority } = checkKeys(field, value, [
    'from',
    'on',
    'guard',
    'to',
    'actions',
    'priority',
  ]);
  checkNames(
    `${field}.from`,
    [from].flat().map((name) => (typeof name === 'string' ? name.replace(/\?$/, '') : name)),
  );
  checkChoice(`${field}.on`, on, ['decide', 'move', 'always', 'impulse', ...events]);
  if (guard !== undefined || on === 'always') checkString(`${field}.guard`, guard);
  if (to !== undefined) checkName(`${field}.to`, to);
  checkNames(`${field}.actions`, actions);
  checkNumber(`${field}.priority`, priority ?? 0, -1e6, 1e6);
}

function checkDefinition(value: unknown): void {
  checkName('ability.name', checkObject('ability', value).name);
  const at = (value as { name: string }).name;
  const parts = [
    'name',
    'tuning',
    'buttons',
    'memory',
    'signals',
    'events',
    'wakesOn',
    'count',
    'whileOff',
    'guards',
    'actions',
    'states',
    'transitions',
  ];
  const definition = checkKeys(at, value, parts);
  each(`${at}.tuning`, definition.tuning, (field, given, key) => {
    const spec = checkKeys(field, given, ['default', 'unit', 'min', 'max', 'whole', 'choices']);
    if (spec.default === undefined) refuse(`${field}.default`, undefined, 'a number, a boolean, or one of its choices');
    mergeTuning({ [key]: spec.default }, { [key]: spec.default }, { [key]: spec });
  });
  checkNames(`${at}.buttons`, definition.buttons);
  checkNames(`${at}.wakesOn`, definition.wakesOn);
  each(`${at}.memory`, definition.memory, (field, start) => {
    if (!Number.isFinite(start) && typeof start !== 'boolean' && typeof start !== 'string') {
      refuse(field, start, 'a finite number, a boolean or a string, so that a shallow copy is a whole one');
    }
  });
  each(`${at}.signals`, definition.signals, checkObject);
  each(`${at}.events`, definition.events, (field, example) => {
    if ('type' in checkObject(field, copyJson(field, example))) refuse(`a key of ${field}`, 'type', 'another name');
  });
  for (const part of ['count', 'whileOff'])
    if (definition[part] !== undefined) checkFunction(`${at}.${part}`, definition[part]);
  each(`${at}.guards`, definition.guards, checkFunction);
  each(`${at}.actions`, definition.actions, checkFunction);
  each(`${at}.states`, definition.states, checkState);
  checkList(`${at}.transitions`, definition.transitions ?? []).forEach((transition, i) => {
    checkTransition(`${at}.transitions[${i}]`, transition, Object.keys(definition.events ?? {}));
  });
}

/**
 * Makes an ability: states, transitions, tuning, buttons, signals and memory to add to a character's chart.
 * Snapshots, replays, both runtimes and the inspector then work with it as they are.
 */
export function defineAbility<
  Fields extends Record<string, AbilityField> = Record<never, never>,
  Button extends string = never,
  Memory extends object = Record<never, never>,
  Signals extends object = Record<never, never>,
  State extends string = never,
  Guard extends string = never,
  Action extends string = never,
  Name extends string = string,
  Events extends object = Record<never, never>,
  const Written = unknown,
>(
  definition: AbilityDefinition<Fields, Button, Memory, Signals, State, Guard, Action, Name, Events, Written>,
): Ability<{
  readonly tuning: FieldValues<Fields>;
  readonly input: { readonly [Name in Button]?: boolean };
  readonly memory: Memory;
  readonly signals: Signals;
  readonly state: State;
  readonly name: Name;
  readonly events: Events;
}> {
  checkDefinition(definition);
  const { name, tuning = {}, buttons = [] } = definition;
  const ability = { name, tuning, buttons, definition, combine };
  return ability as unknown as Defined & Ability<never>;
}
