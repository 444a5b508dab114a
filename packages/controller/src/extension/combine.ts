import { chartOf, type StateConfig, type TransitionConfig } from '../chart/chart.js';
import { checkChoice, checkInteger, refuse, SurefootError } from '../checks/check.js';
import { clone } from '../checks/json.js';
import type { AbilityDefinition, AbilityField, AbilityTransition } from './ability.js';
import { AbilityEnv } from './ability-env.js';
import type { Blueprint, Combinable } from '../rules/blueprint.js';
import { chart, phases } from '../rules/chart.js';
import { contextFields, type Memory, newContext } from '../rules/context.js';
import type { Action, Guard } from '../rules/env.js';

type Definition = AbilityDefinition<Record<string, AbilityField>, string, Memory, object, string, string, string>;

export interface Defined extends Combinable {
  readonly definition: Definition;
}

interface Draft {
  type?: 'parallel';
  initial?: string;
  entry?: readonly string[];
  exit?: readonly string[];
  on?: Record<string, TransitionConfig[]>;
  always?: TransitionConfig[];
  states?: Record<string, Draft>;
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

/** The chart being built: each state by name, with the name of its parent. */
class Tree {
  readonly root: Draft;
  readonly nodes = new Map<string, Draft>();
  private readonly parents = new Map<string, string>();
  private readonly priorities = new Map<TransitionConfig, number>();
  private readonly regions: string[] = [];

  constructor(
    chart: StateConfig,
    private readonly guards: readonly string[],
    private readonly actions: readonly string[],
  ) {
    this.root = clone(chart) as Draft;
    const visit = (node: Draft, name: string): void => {
      for (const [key, child] of Object.entries(node.states ?? {})) {
        this.nodes.set(key, child);
        this.parents.set(key, name);
        visit(child, key);
      }
    };
    visit(this.root, '');
  }

  private checkActions(field: string, names: readonly string[] = []): readonly string[] {
    return names.map((name) => checkChoice(field, name, this.actions));
  }

  /** The region that a living state lies in, 'alive' for movement, or undefined for `dead` and `respawning`. */
  private regionOf(name: string): string | undefined {
    for (let at: string | undefined = name, depth = 0; at && depth < 100; at = this.parents.get(at), depth++) {
      if (at === 'alive' || this.regions.includes(at)) return at;
    }
    return undefined;
  }

  addStates(all: readonly Definition[]): void {
    const added = all.flatMap(({ name, states = {} }) =>
      Object.entries(states).map(([key, state]) => ({ key, state, field: `${name}.states.${key}` })),
    );
    const holders = [
      'alive',
      'grounded',
      'airborne',
      ...added.filter(({ state }) => state.initial).map(({ key }) => key),
    ];
    for (const { key, state, field } of added) {
      const entry = this.checkActions(`${field}.entry`, state.entry);
      this.nodes.set(key, { entry, exit: this.checkActions(`${field}.exit`, state.exit), initial: state.initial });
      if (state.region) this.regions.push(key);
      else this.parents.set(key, checkChoice(`${field}.parent`, state.parent ?? 'alive', holders));
    }
    for (const { key, state, field } of added) {
      if (!this.regionOf(key)) refuse(`${field}.parent`, state.parent, 'a state that does not lie inside this one');
      if (!state.region) (this.nodes.get(this.parents.get(key)!)!.states ??= {})[key] = this.nodes.get(key)!;
    }
    for (const { key, state, field } of added) {
      const children = Object.keys(this.nodes.get(key)!.states ?? {});
      if ((state.region || state.initial) && !children.includes(state.initial!)) {
        refuse(`${field}.initial`, state.initial, `the name of a state whose parent is "${key}"`);
      }
    }
  }

  addTransition(field: string, from: string, { on, guard, to, actions, priority = 0 }: AbilityTransition): void {
    const living = [...this.nodes.keys()].filter((name) => this.regionOf(name));
    const node = this.nodes.get(checkChoice(`${field}.from`, from, living))!;
    const region = this.regionOf(from);
    if (guard !== undefined) checkChoice(`${field}.guard`, guard, this.guards);
    if (to !== undefined) {
      checkChoice(
        `${field}.to`,
        to,
        living.filter((name) => name !== region && this.regionOf(name) === region),
      );
    }
    // XState's order for the actions of simultaneous eventless transitions depends on the past, which a restore loses.
    if (region !== 'alive' && on === 'always' && (actions?.length || to === undefined)) {
      throw new SurefootError(
        `${field}: in a region, an \`always\` transition needs \`to\` and takes no actions. Use \`entry\`.`,
      );
    }
    const transition = {
      guard,
      target: to && `#${to}`,
      actions: this.checkActions(`${field}.actions`, actions),
      reenter: to === from,
    };
    const list = on === 'always' ? (node.always ??= []) : ((node.on ??= {})[on] ??= []);
    // The chart's own `move` has no guard, so whatever came after it would never be tried.
    this.priorities.set(transition, on === 'move' && from === 'alive' ? Math.max(priority, 0) + 1 : priority);
    list.push(transition);
    list.sort((a, b) => (this.priorities.get(b) ?? 0) - (this.priorities.get(a) ?? 0));
  }

  /** With regions, `alive` turns parallel: it keeps what concerns the whole life, and the rest becomes `movement`. */
  finish(): StateConfig {
    if (!this.regions.length) return this.root;
    const alive = this.nodes.get('alive')!;
    const { tick, kill, ...on } = alive.on!;
    // Death stays last among movement's `always` transitions. On `alive`, XState would take it beside the first.
    const movement = { ...alive, on };
    this.root.states!.alive = {
      type: 'parallel',
      on: { tick: tick!, kill: kill! },
      states: { movement, ...Object.fromEntries(this.regions.map((name) => [name, this.nodes.get(name)!])) },
    };
    return this.root;
  }
}

/** Joins abilities to the character's own chart. */
export function combine(base: Blueprint, abilities: readonly Combinable[]): Blueprint {
  const all = (abilities as readonly Defined[]).map(({ definition }) => definition);
  join('name', [], all, ({ name }) => ({ [name]: true }));
  const guards = { ...base.guards, ...join<Guard>('guard', Object.keys(base.guards), all, (of) => of.guards) };
  const ownActions = Object.keys({ ...base.actions, ...phases, report: true, trace: true });
  const actions = { ...base.actions, ...join<Action>('action', ownActions, all, (of) => of.actions) };
  const memory = join<Memory[string]>('memory field', Object.keys(newContext({})), all, (of) => of.memory);
  const fields = join<AbilityField>('tuning field', Object.keys(base.fields), all, (of) => of.tuning);
  const signals = join('signal', [...base.signals, 'failed'], all, (of) => of.signals);
  // Abilities may share a button.
  const buttons = [...new Set([...base.buttons, ...all.flatMap((of) => of.buttons ?? [])])];
  for (const axis of ['moveX', 'moveY']) if (buttons.includes(axis)) refuse('a button', axis, 'named unlike the axes');
  checkInteger('the number of buttons', buttons.length, 0, 30);

  const tree = new Tree(chart, Object.keys(guards), Object.keys(actions));
  join('state', [...tree.nodes.keys(), 'movement', 'character'], all, (of) => of.states);
  tree.addStates(all);
  for (const { name, transitions = [] } of all) {
    transitions.forEach((transition, i) => {
      for (const from of [transition.from].flat()) tree.addTransition(`${name}.transitions[${i}]`, from, transition);
    });
  }
  const defaults = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default]));
  return {
    abilities: all.map(({ name }) => name),
    chart: chartOf(tree.finish()),
    guards,
    actions,
    counts: all.flatMap(({ count }) => (count ? [count as unknown as Action] : [])),
    buttons,
    signals: [...base.signals, ...Object.keys(signals)],
    memory,
    memoryKeys: Object.keys(memory),
    stored: contextFields(memory),
    fields: { ...base.fields, ...fields },
    defaults: { ...base.defaults, ...defaults },
    Env: AbilityEnv,
  };
}
