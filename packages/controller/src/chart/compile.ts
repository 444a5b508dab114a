import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { lineOf } from './states.js';

/** The plain functions behind a machine's names, and the event that each raising action raises. */
export interface Rules<C, E> {
  readonly guards: Readonly<Record<string, (context: C, env: E) => boolean>>;
  readonly actions: Readonly<Record<string, (context: C, env: E) => void>>;
  readonly raises: Readonly<Record<string, string>>;
  /** Runs some of the guards at once: bit n says whether `screened[n]` holds. One call to it costs less than one to each. */
  readonly screen: (context: C, env: E) => number;
  readonly screened: readonly string[];
  /** The event that comes on every tick. */
  readonly frequent: string;
}

/** Stands in a mask for the transitions that screening says nothing of. */
export const UNSCREENED = 1 << 29;

/** Transitions taken together from one configuration: the guard of the first, and all that follows from them. */
export class Step<C, E> {
  actions: ((context: C, env: E) => void)[] = [];
  raises: number[] = [];
  /** Worked out when the step is first taken. */
  next: Configuration<C, E> | null = null;
  /** This step joined with one of a later region. */
  readonly joined = new Map<Step<C, E>, Step<C, E>>();

  constructor(
    readonly transitions: readonly AnyTransitionDefinition[],
    readonly guard: ((context: C, env: E) => boolean) | null,
  ) {}
}

/** The steps to try for an event: the first that is enabled in each region or, if there is none, in `outer`. */
export interface Choice<C, E> {
  /** Unless one of these screened guards holds, no step is enabled. */
  readonly mask: number;
  /** The step that is taken whatever the guards say, if there is one. */
  readonly sure: Step<C, E> | null;
  readonly regions: readonly (readonly Step<C, E>[])[];
  readonly outer: readonly Step<C, E>[];
}

/** How the frequent event usually goes: one action, raised events that nothing takes, and one that runs another. */
interface Straight<C, E> {
  readonly first: (context: C, env: E) => void;
  /** The screened guards that, after `first`, mean it may go another way. */
  readonly interruptions: number;
  readonly raises: readonly number[];
  readonly last: (context: C, env: E) => void;
  readonly always: number;
}

/** One set of active states, with its transitions laid out by event. */
export interface Configuration<C, E> {
  readonly leaves: readonly AnyStateNode[];
  readonly names: readonly string[];
  readonly on: readonly Choice<C, E>[];
  readonly always: Choice<C, E>;
  straight: Straight<C, E> | null;
}

const childrenOf = (node: AnyStateNode): AnyStateNode[] => Object.values(node.states);
const inOrder = (nodes: Iterable<AnyStateNode>): AnyStateNode[] =>
  [...new Set(nodes)].sort((a, b) => a.order - b.order);

/** The states entered with `node`, on the way to `target` or else by default. */
function enter(node: AnyStateNode, target: readonly AnyStateNode[]): AnyStateNode[] {
  const children = childrenOf(node);
  if (!children.length) return [node];
  const next =
    node.type === 'parallel' ? children : [children.find((child) => target.includes(child)) ?? node.initial.target[0]!];
  return [node, ...next.flatMap((child) => enter(child, target))];
}

/** A machine as tables. It reads only the machine's own state nodes, so there is no second copy of the rules. */
export class Tables<C, E> {
  readonly events: readonly string[];
  readonly frequent: number;
  /** Enters the initial states. */
  readonly start: Step<C, E>;
  private readonly configurations = new Map<string, Configuration<C, E>>();
  /** A short cut for lists of leaves that came from here, as a save's do. */
  private readonly byLeaves = new Map<readonly AnyStateNode[], Configuration<C, E>>();

  constructor(
    machine: AnyStateMachine,
    readonly rules: Rules<C, E>,
  ) {
    this.events = machine.events;
    this.frequent = this.events.indexOf(rules.frequent);
    const entered = enter(machine.root, []);
    this.start = new Step([], null);
    this.fill(
      this.start,
      entered.flatMap((node) => node.entry),
      entered,
    );
  }

  configuration(leaves: readonly AnyStateNode[]): Configuration<C, E> {
    return (
      this.byLeaves.get(leaves) ?? this.configurations.get(leaves.map((leaf) => leaf.key).join()) ?? this.layOut(leaves)
    );
  }

  private layOut(leaves: readonly AnyStateNode[]): Configuration<C, E> {
    const names = leaves.map((leaf) => leaf.key);
    const lines = leaves.map(lineOf);
    const shared = (node: AnyStateNode): boolean => lines.every((line) => line.includes(node));
    const choice = (pick: (node: AnyStateNode) => readonly AnyTransitionDefinition[] | undefined): Choice<C, E> => {
      const steps = (nodes: AnyStateNode[]): Step<C, E>[] =>
        nodes
          .flatMap((node) => pick(node) ?? [])
          .map((each) => new Step([each], this.rules.guards[each.guard as string] ?? null));
      const regions = lines.map((line) => steps(line.filter((node) => !shared(node)))).filter((list) => list.length);
      const outer = steps(lines[0]!.filter(shared));
      const all = [...regions.flat(), ...outer];
      const bits = all.map((step) => this.rules.screened.indexOf(step.transitions[0]!.guard as string));
      const mask = bits.reduce((sum, bit) => sum | (bit < 0 ? UNSCREENED : 1 << bit), 0);
      if (regions.length > 1) return { mask, sure: null, regions, outer };
      return { mask, sure: all[0]?.guard === null ? all[0] : null, regions: regions.slice(0, 0), outer: all };
    };
    const on = this.events.map((event) => choice((node) => node.transitions.get(event)));
    const made: Configuration<C, E> = { leaves, names, on, always: choice((node) => node.always), straight: null };
    this.configurations.set(names.join(), made);
    this.byLeaves.set(leaves, made);
    made.straight = this.straighten(made);
    return made;
  }

  private straighten(from: Configuration<C, E>): Straight<C, E> | null {
    const lone = (event = -1): Step<C, E> | undefined => {
      const step = from.on[event]?.sure;
      if (!step || step.transitions[0]!.target) return undefined;
      if (step.next === null) this.plan(step, from);
      return step.actions.length === 1 ? step : undefined;
    };
    const first = lone(this.frequent);
    const last = lone(first?.raises.at(-1));
    if (!first || !last) return null;
    const { raises } = first;
    const always = from.always.mask;
    const interruptions = raises.slice(0, -1).reduce((mask, event) => mask | from.on[event]!.mask, always);
    return { first: first.actions[0]!, interruptions, raises, last: last.actions[0]!, always };
  }

  /** Works out a step as XState does: exits from the inside out, the transitions' actions, then entries. */
  plan(step: Step<C, E>, from: Configuration<C, E>): void {
    const active = inOrder(from.leaves.flatMap(lineOf));
    const exited: AnyStateNode[] = [];
    const entered: AnyStateNode[] = [];
    for (const { source, target, reenter } of step.transitions) {
      // A region's transition gives way to an earlier one that leaves the region. Such a one has no actions.
      if (!target?.length || exited.includes(source)) continue;
      const line = lineOf(target[0]!);
      const stays = !reenter && line.includes(source);
      const domain = stays ? source : line.slice(1).find((node) => lineOf(source).slice(1).includes(node))!;
      exited.push(...active.filter((node) => node !== domain && lineOf(node).includes(domain)));
      entered.push(...enter(domain, line).slice(1));
    }
    const actions = [
      ...inOrder(exited)
        .reverse()
        .flatMap((node) => node.exit),
      ...step.transitions.flatMap((transition) => transition.actions),
      ...inOrder(entered).flatMap((node) => node.entry),
    ];
    this.fill(step, actions, [...active.filter((node) => !exited.includes(node)), ...entered]);
  }

  private fill(step: Step<C, E>, actions: readonly unknown[], active: readonly AnyStateNode[]): void {
    for (const name of actions as readonly string[]) {
      const raised = this.rules.raises[name];
      if (raised) step.raises.push(this.events.indexOf(raised));
      else step.actions.push(this.rules.actions[name]!);
    }
    step.next = this.configuration(inOrder(active).filter((node) => !childrenOf(node).length));
  }
}
