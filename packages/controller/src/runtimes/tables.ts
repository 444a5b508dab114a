import type { State, Transition } from '../chart/chart.js';
import { ancestry } from '../chart/states.js';
import type { Blueprint } from '../rules/blueprint.js';
import { phases } from '../rules/chart.js';
import type { Action } from '../rules/env.js';
import { screenBits } from '../rules/guards.js';
import { Choice, Step } from './choice.js';

/** One set of active states, with its transitions laid out by event. */
export interface Table {
  readonly leaves: readonly State[];
  readonly tick: Choice<Table>;
  readonly decide: Choice<Table>;
  readonly move: Choice<Table>;
  readonly always: Choice<Table>;
  /** For the events that come between ticks. */
  readonly on: Readonly<Record<string, Choice<Table>>>;
}

export const nothing: Action = () => {};

const inTurn =
  (first: Action, second: Action): Action =>
  (c, env) => {
    first(c, env);
    second(c, env);
  };

/** The states entered with `state`, on the way to `target` or else by default. */
function enter(state: State, target: readonly State[]): State[] {
  const children = Object.values(state.states);
  const next =
    state.type === 'compound'
      ? [children.find((child) => target.includes(child)) ?? state.states[state.config.initial!]!]
      : children;
  return [state, ...next.flatMap((child) => enter(child, target))];
}

/** A blueprint's chart as tables, each made when it is first needed. */
export class Tables {
  /** Enters the initial states. */
  readonly start = new Step<Table>([]);
  readonly #byLeaves = new Map<readonly State[], Table>();

  constructor(readonly blueprint: Blueprint) {
    this.#fill(this.start, [], [], enter(blueprint.chart.root, []));
  }

  /** `leaves` is a list from the chart's `intern`. */
  of(leaves: readonly State[]): Table {
    return this.#byLeaves.get(leaves) ?? this.#layOut(leaves);
  }

  #step(transition: Transition): Step<Table> {
    const { guard = '' } = transition;
    const bit = screenBits[guard as keyof typeof screenBits] ?? transition.bit;
    return new Step([transition], bit, this.blueprint.guards[guard]);
  }

  #layOut(leaves: readonly State[]): Table {
    const lines = leaves.map(ancestry);
    const shared = (state: State): boolean => lines.every((line) => line.includes(state));
    const choice = (event: string): Choice<Table> => {
      const steps = (states: State[]): Step<Table>[] =>
        states.flatMap((state) => state.transitions.filter((each) => each.event === event).map(this.#step, this));
      const regions = lines.map((line) => steps(line.filter((state) => !shared(state)))).filter((list) => list.length);
      const outer = steps(lines[0]!.filter(shared));
      return new Choice(regions, outer);
    };
    const on = Object.fromEntries(['shove', ...this.blueprint.calls].map((event) => [event, choice(event)]));
    const table = {
      leaves,
      tick: choice('tick'),
      decide: choice('decide'),
      move: choice('move'),
      always: choice(''),
      on,
    };
    this.#byLeaves.set(leaves, table);
    return table;
  }

  /** Works out what a step exits and enters, as XState does. */
  plan(step: Step<Table>, from: Table): Action {
    const active = from.leaves.flatMap(ancestry);
    const exited: State[] = [];
    const entered: State[] = [];
    for (const { source, target, reenter } of step.transitions) {
      // A region's transition gives way to an earlier one that leaves the region. Such a one has no actions.
      if (!target || exited.includes(source)) continue;
      const line = ancestry(target);
      const stays = !reenter && line.includes(source);
      const domain = stays ? source : line.slice(1).find((state) => ancestry(source).slice(1).includes(state))!;
      exited.push(...active.filter((state) => state !== domain && ancestry(state).includes(domain)));
      entered.push(...enter(domain, line).slice(1));
    }
    return this.#fill(step, active, exited, entered);
  }

  /** Exits from the inside out, the transitions' own actions, then entries. */
  #fill(step: Step<Table>, active: readonly State[], exited: readonly State[], entered: readonly State[]): Action {
    const { chart, actions } = this.blueprint;
    const all = Object.values(chart.states);
    const names = [
      ...all
        .filter((state) => exited.includes(state))
        .reverse()
        .flatMap((state) => state.config.exit ?? []),
      ...step.transitions.flatMap((transition) => transition.actions ?? []),
      ...all.filter((state) => entered.includes(state)).flatMap((state) => state.config.entry ?? []),
    ];
    step.disturbs = !['move', 'travel'].includes(names.at(-1) ?? 'move');
    step.raises = names.some((name) => name in phases);
    const [first = nothing, ...rest] = names.flatMap((name) => actions[name] ?? []);
    const isActive = (state: State): boolean =>
      entered.includes(state) || (active.includes(state) && !exited.includes(state));
    step.next = this.of(chart.intern(all.filter((state) => state.type === 'atomic' && isActive(state))));
    return (step.action = rest.reduce(inTurn, first));
  }
}

const compiled = new WeakMap<Blueprint, Tables>();

export function tablesFor(blueprint: Blueprint): Tables {
  if (!compiled.has(blueprint)) compiled.set(blueprint, new Tables(blueprint));
  return compiled.get(blueprint)!;
}
