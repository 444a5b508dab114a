import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { SurefootError } from '../checks/check.js';
import { MOST_STEPS } from './config.js';
import { lineOf } from './states.js';

/** The plain functions behind a machine's names, and the event that each raising action raises. */
export interface Rules<C, E> {
  readonly guards: Readonly<Record<string, (context: C, env: E) => boolean>>;
  readonly actions: Readonly<Record<string, (context: C, env: E) => void>>;
  readonly raises: Readonly<Record<string, string>>;
}

/** Transitions taken together from one configuration: the guard of the first, and all that follows from them. */
class Step<C, E> {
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
interface Choice<C, E> {
  readonly regions: readonly (readonly Step<C, E>[])[];
  readonly outer: readonly Step<C, E>[];
}

/** One set of active states, with its transitions laid out by event. */
export interface Configuration<C, E> {
  readonly leaves: readonly AnyStateNode[];
  readonly names: readonly string[];
  readonly on: readonly Choice<C, E>[];
  readonly always: Choice<C, E>;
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
  /** Enters the initial states. */
  readonly start: Step<C, E>;
  private readonly configurations = new Map<string, Configuration<C, E>>();
  /** A short cut for lists of leaves that came from here, as a save's do. */
  private readonly byLeaves = new Map<readonly AnyStateNode[], Configuration<C, E>>();

  constructor(
    machine: AnyStateMachine,
    private readonly rules: Rules<C, E>,
  ) {
    this.events = machine.events;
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
      return regions.length > 1 ? { regions, outer } : { regions: [], outer: [...regions.flat(), ...outer] };
    };
    const on = this.events.map((event) => choice((node) => node.transitions.get(event)));
    const made = { leaves, names, on, always: choice((node) => node.always) };
    this.configurations.set(names.join(), made);
    this.byLeaves.set(leaves, made);
    return made;
  }

  /** Works out a step as XState does: exits from the inside out, the transitions' actions, then entries. */
  plan(step: Step<C, E>, from: Configuration<C, E>): void {
    const active = inOrder(from.leaves.flatMap(lineOf));
    const exited: AnyStateNode[] = [];
    const entered: AnyStateNode[] = [];
    for (const { source, target, reenter } of step.transitions) {
      if (!target?.length) continue;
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

function firstEnabled<C, E>(steps: readonly Step<C, E>[], context: C, env: E): Step<C, E> | null {
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i]!;
    const { guard } = step;
    if (guard === null || guard(context, env)) return step;
  }
  return null;
}

function choose<C, E>({ regions, outer }: Choice<C, E>, context: C, env: E): Step<C, E> | null {
  let chosen: Step<C, E> | null = null;
  for (let i = 0; i < regions.length; i++) {
    const step = firstEnabled(regions[i]!, context, env);
    if (step === null) continue;
    if (chosen !== null && !chosen.joined.has(step)) {
      chosen.joined.set(step, new Step([...chosen.transitions, ...step.transitions], null));
    }
    chosen = chosen === null ? step : chosen.joined.get(step)!;
  }
  return chosen ?? firstEnabled(outer, context, env);
}

/** Steps one context through a machine's tables, in place. */
export class Runner<C, E> {
  configuration: Configuration<C, E>;
  /** Hears each transition taken. */
  trace: ((transitions: readonly AnyTransitionDefinition[]) => void) | undefined = undefined;

  constructor(
    readonly tables: Tables<C, E>,
    readonly context: C,
    private readonly env: E,
  ) {
    this.configuration = tables.start.next!;
    this.take(tables.start);
    this.settle();
  }

  /** `event` is an index into `tables.events`. */
  send(event: number): void {
    const step = choose(this.configuration.on[event]!, this.context, this.env);
    if (step !== null) this.take(step);
    this.settle();
    if (step === null) return;
    for (let i = 0; i < step.raises.length; i++) {
      const raised = choose(this.configuration.on[step.raises[i]!]!, this.context, this.env);
      if (raised === null) continue;
      this.take(raised);
      this.settle();
    }
  }

  private take(step: Step<C, E>): void {
    if (step.next === null) this.tables.plan(step, this.configuration);
    const { actions } = step;
    for (let i = 0; i < actions.length; i++) actions[i]!(this.context, this.env);
    this.configuration = step.next!;
    if (this.trace !== undefined) this.trace(step.transitions);
  }

  private settle(): void {
    for (let taken = 0; taken < MOST_STEPS; taken++) {
      const step = choose(this.configuration.always, this.context, this.env);
      if (step === null) return;
      this.take(step);
    }
    throw new SurefootError(
      `Infinite loop detected: the \`always\` transitions around ${this.configuration.names.join(', ')} never rest.`,
    );
  }
}
