import type { State, Transition } from '../chart/chart.js';
import { ancestry } from '../chart/states.js';
import type { Blueprint } from '../rules/blueprint.js';
import { phases } from '../rules/chart.js';
import { type Action, ANYWAY, type Guard } from '../rules/env.js';
import { guards } from '../rules/guards.js';

/** Transitions that are taken together from one set of states, and all that follows from them. */
export class Step {
  readonly actions: Action[] = [];
  readonly raises: number[] = [];
  /** Its last action is the move. */
  travels = false;
  /** Worked out when the step is first taken. */
  next: Table | null = null;
  /** This step joined with one of a later region. */
  readonly joined = new Map<Step, Step>();

  /** It is enabled when `screen` gives this `bit` and its `guard`, if it has one, holds. */
  constructor(
    readonly transitions: readonly Transition[],
    readonly bit = ANYWAY,
    readonly guard: Guard | null = null,
  ) {}
}

/** The steps to try for an event: the first that is enabled in each region or, if there is none, in `outer`. */
export interface Choice {
  /** The bits of all its steps. */
  readonly mask: number;
  readonly regions: readonly (readonly Step[])[];
  readonly outer: readonly Step[];
}

/** One set of active states, with its transitions laid out by event. */
export interface Table {
  readonly leaves: readonly State[];
  readonly on: readonly Choice[];
  readonly always: Choice;
}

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
  readonly start = new Step([]);
  /** The chart's events, in the order that tables hold them. */
  readonly events: readonly string[];
  readonly #byLeaves = new Map<readonly State[], Table>();

  constructor(readonly blueprint: Blueprint) {
    this.events = ['tick', 'decide', 'move', 'shove', ...blueprint.calls];
    this.#fill(this.start, [], [], enter(blueprint.chart.root, []));
  }

  /** `leaves` is a list from the chart's `intern`. */
  of(leaves: readonly State[]): Table {
    return this.#byLeaves.get(leaves) ?? this.#layOut(leaves);
  }

  #step(transition: Transition): Step {
    const { guard = '' } = transition;
    const bit = Object.keys(guards).indexOf(guard);
    return bit < 0
      ? new Step([transition], transition.bit, this.blueprint.guards[guard])
      : new Step([transition], 1 << bit);
  }

  #layOut(leaves: readonly State[]): Table {
    const lines = leaves.map(ancestry);
    const shared = (state: State): boolean => lines.every((line) => line.includes(state));
    const choice = (event: string): Choice => {
      const steps = (states: State[]): Step[] =>
        states.flatMap((state) => state.transitions.filter((each) => each.event === event).map(this.#step, this));
      const regions = lines.map((line) => steps(line.filter((state) => !shared(state)))).filter((list) => list.length);
      const outer = steps(lines[0]!.filter(shared));
      const all = [...regions.flat(), ...outer];
      const mask = all.reduce((sum, step) => sum | step.bit, 0);
      return regions.length > 1 ? { mask, regions, outer } : { mask, regions: regions.slice(0, 0), outer: all };
    };
    const table = { leaves, on: this.events.map(choice), always: choice('') };
    this.#byLeaves.set(leaves, table);
    return table;
  }

  /** Works out what a step exits and enters, as XState does. */
  plan(step: Step, from: Table): void {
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
    this.#fill(step, active, exited, entered);
  }

  /** Exits from the inside out, the transitions' own actions, then entries. */
  #fill(step: Step, active: readonly State[], exited: readonly State[], entered: readonly State[]): void {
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
    step.travels = ['move', 'travel'].includes(names.at(-1)!);
    for (const name of names) {
      if (name in phases) step.raises.push(this.events.indexOf(phases[name as keyof typeof phases]));
      else step.actions.push(actions[name]!);
    }
    const isActive = (state: State): boolean =>
      entered.includes(state) || (active.includes(state) && !exited.includes(state));
    step.next = this.of(chart.intern(all.filter((state) => state.type === 'atomic' && isActive(state))));
  }
}

const compiled = new WeakMap<Blueprint, Tables>();

export function tablesFor(blueprint: Blueprint): Tables {
  if (!compiled.has(blueprint)) compiled.set(blueprint, new Tables(blueprint));
  return compiled.get(blueprint)!;
}
