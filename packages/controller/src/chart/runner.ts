import type { AnyTransitionDefinition } from 'xstate';
import { SurefootError } from '../checks/check.js';
import { type Choice, type Configuration, Step, type Tables, UNSCREENED } from './compile.js';
import { MOST_STEPS } from './config.js';

function firstEnabled<C, E>(steps: readonly Step<C, E>[], context: C, env: E): Step<C, E> | null {
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i]!;
    const { guard } = step;
    if (guard === null || guard(context, env)) return step;
  }
  return null;
}

function acrossRegions<C, E>({ regions, outer }: Choice<C, E>, context: C, env: E): Step<C, E> | null {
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

/** The step that XState would take, or null. */
export function choose<C, E>(choice: Choice<C, E>, context: C, env: E): Step<C, E> | null {
  if (choice.sure !== null) return choice.sure;
  return choice.regions.length === 0 ? firstEnabled(choice.outer, context, env) : acrossRegions(choice, context, env);
}

/** Steps one context through a machine's tables, in place. */
export class Runner<C, E> {
  configuration: Configuration<C, E>;
  /** Hears each transition taken, but for those of `repeat` that have neither target nor guard. */
  trace: ((transitions: readonly AnyTransitionDefinition[]) => void) | undefined = undefined;
  private readonly screen: (context: C, env: E) => number;

  constructor(
    readonly tables: Tables<C, E>,
    readonly context: C,
    private readonly env: E,
  ) {
    this.screen = tables.rules.screen;
    this.configuration = tables.start.next!;
    this.take(tables.start);
    this.settle();
  }

  /** `event` is an index into `tables.events`. */
  send(event: number): void {
    const step = choose(this.configuration.on[event]!, this.context, this.env);
    if (step !== null) this.take(step);
    this.resume(step === null ? [] : step.raises);
  }

  /** The same as `send`, for the tables' frequent event: while no guard interrupts, it is two calls in a row. */
  repeat(): void {
    const { context, env, screen } = this;
    const { straight } = this.configuration;
    if (straight === null) {
      this.send(this.tables.frequent);
      return;
    }
    straight.first(context, env);
    if (((screen(context, env) | UNSCREENED) & straight.interruptions) !== 0) {
      this.resume(straight.raises);
      return;
    }
    straight.last(context, env);
    if (((screen(context, env) | UNSCREENED) & straight.always) !== 0) this.settle();
  }

  /** Settles, then takes each raised event in turn. */
  private resume(raises: readonly number[]): void {
    let holding = this.settle();
    for (let i = 0; i < raises.length; i++) {
      const choice = this.configuration.on[raises[i]!]!;
      const step = (holding & choice.mask) === 0 ? null : choose(choice, this.context, this.env);
      if (step === null) continue;
      this.take(step);
      holding = this.settle();
    }
  }

  private take(step: Step<C, E>): void {
    if (step.next === null) this.tables.plan(step, this.configuration);
    const { actions } = step;
    for (let i = 0; i < actions.length; i++) actions[i]!(this.context, this.env);
    if (this.configuration !== step.next) this.configuration = step.next!;
    if (this.trace !== undefined) this.trace(step.transitions);
  }

  /** Takes `always` transitions until none is enabled. Returns the screened guards that then hold. */
  private settle(): number {
    for (let taken = 0; taken < MOST_STEPS; taken++) {
      const holding = this.screen(this.context, this.env) | UNSCREENED;
      const { always } = this.configuration;
      const step = (holding & always.mask) === 0 ? null : choose(always, this.context, this.env);
      if (step === null) return holding;
      this.take(step);
    }
    const states = this.configuration.names.join(', ');
    throw new SurefootError(`Infinite loop detected: the \`always\` transitions around ${states} never rest.`);
  }
}
