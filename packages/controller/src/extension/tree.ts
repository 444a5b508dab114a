import type { StateConfig, TransitionConfig } from '../chart/chart.js';
import { checkChoice, refuse, SurefootError } from '../checks/check.js';
import { clone } from '../checks/json.js';
import type { AbilityTransition } from './ability.js';
import type { Definition, Parts } from './parts.js';

interface Draft {
  type?: 'parallel';
  initial?: string;
  entry?: readonly string[];
  exit?: readonly string[];
  on?: Record<string, TransitionConfig[]>;
  always?: TransitionConfig[];
  states?: Record<string, Draft>;
}

/** The chart being built: each state by name, with the name of its parent. */
export class Tree {
  readonly root: Draft;
  readonly nodes = new Map<string, Draft>();
  private readonly parents = new Map<string, string>();
  /** The ability that added each state. */
  private readonly owners = new Map<string, string>();
  private readonly priorities = new Map<TransitionConfig, number>();
  private readonly regions: string[] = [];

  constructor(
    chart: StateConfig,
    private readonly parts: Parts,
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

  /** The region that a living state lies in, 'alive' for movement, or undefined for `dead` and `respawning`. */
  private regionOf(name: string): string | undefined {
    for (let at: string | undefined = name, depth = 0; at && depth < 100; at = this.parents.get(at), depth++) {
      if (at === 'alive' || this.regions.includes(at)) return at;
    }
    return undefined;
  }

  addStates(all: readonly Definition[]): void {
    const added = all.flatMap(({ name, states = {} }) =>
      Object.entries(states).map(([key, state]) => ({ name, key, state, field: `${name}.states.${key}` })),
    );
    const holders = [
      'alive',
      'grounded',
      'airborne',
      ...added.filter(({ state }) => state.initial).map(({ key }) => key),
    ];
    for (const { name, key, state, field } of added) {
      this.owners.set(key, name);
      const entry = this.parts.actionNames(`${field}.entry`, name, state.entry);
      this.nodes.set(key, {
        entry,
        exit: this.parts.actionNames(`${field}.exit`, name, state.exit),
        initial: state.initial,
      });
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

  addTransition(
    field: string,
    ability: string,
    source: string,
    { on, guard, to, actions, priority = 0 }: AbilityTransition,
  ): void {
    const from = source.replace(/\?$/, '');
    if (from !== source && !this.nodes.has(from)) return;
    const living = [...this.nodes.keys()].filter((name) => this.regionOf(name));
    const node = this.nodes.get(checkChoice(`${field}.from`, from, living))!;
    const region = this.regionOf(from);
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
    // While an ability is off, none of its movement states is active, so what leaves one needs no check.
    const needs = [ability, this.owners.get(to ?? '') ?? ability].filter(
      (name) => region !== 'alive' || name !== this.owners.get(from),
    );
    const inUse = this.owners.get(from) === ability && (region === 'alive' || !this.isAtStart(from));
    const transition = {
      guard: this.parts.guardName(`${field}.guard`, ability, guard, needs),
      target: to && `#${to}`,
      actions: this.parts.actionNames(`${field}.actions`, ability, actions),
      reenter: to === from,
      ...(!inUse && { bit: this.parts.bits.get(ability) }),
    };
    const list = on === 'always' ? (node.always ??= []) : ((node.on ??= {})[on] ??= []);
    // The chart's own `move` has no guard, so whatever came after it would never be tried.
    this.priorities.set(transition, on === 'move' && from === 'alive' ? Math.max(priority, 0) + 1 : priority);
    list.push(transition);
    list.sort((a, b) => (this.priorities.get(b) ?? 0) - (this.priorities.get(a) ?? 0));
  }

  /** Switching an ability off takes movement out of its states, and each of its regions back to the start. */
  addSwitches(): void {
    for (const name of ['enable', 'disable', 'refill']) this.root.on![name] = [{ actions: [name] }];
    for (const [key, ability] of this.owners) {
      const parent = this.parents.get(key);
      if (parent === undefined) continue;
      const moves = this.regionOf(key) === 'alive';
      const target = moves ? 'airborne' : this.nodes.get(parent)!.initial;
      // Only the outermost state that must go needs the transition.
      const goesWithParent = this.owners.get(parent) === ability && (moves || !this.isAtStart(parent));
      if (key === target || goesWithParent) continue;
      const transition = { guard: this.parts.switchesOff(ability), target: `#${target}`, actions: ['disable'] };
      (this.nodes.get(key)!.on ??= {}).disable = [transition];
    }
  }

  /** Whether a region is in this state when it starts. */
  private isAtStart(name: string): boolean {
    const parent = this.parents.get(name);
    return parent === undefined || (this.nodes.get(parent)!.initial === name && this.isAtStart(parent));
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
