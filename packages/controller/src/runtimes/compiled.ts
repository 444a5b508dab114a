import { MOST_STEPS, type State } from '../chart/chart.js';
import { SurefootError } from '../checks/check.js';
import type { Blueprint } from '../rules/blueprint.js';
import { type Context, copyContext } from '../rules/context.js';
import { type Action, ALL_AWAKE, type Env } from '../rules/env.js';
import type { CharacterEvent, Input } from '../rules/events.js';
import { screen } from '../rules/guards.js';
import type { AnySignal } from '../rules/signals.js';
import type { Step } from './choice.js';
import type { Runtime, Trace } from './runtime.js';
import { nothing, type Table, type Tables, tablesFor } from './tables.js';

/** Runs the chart from tables, changing one context in place. */
export class CompiledRuntime implements Runtime {
  readonly actor = undefined;
  readonly signals: AnySignal[];
  trace: Trace | undefined = undefined;
  readonly #tables: Tables;
  private table: Table;
  /** A save holds the context, so the next event works on a copy. */
  #kept = false;

  constructor(
    blueprint: Blueprint,
    private readonly env: Env,
  ) {
    this.signals = env.outbox;
    this.#tables = tablesFor(blueprint);
    this.table = this.#tables.start.next!;
    env.listening = false;
    env.maySleep = true;
    this.#take(this.#tables.start);
  }

  get context(): Context {
    return this.env.context;
  }

  get leaves(): readonly State[] {
    return this.table.leaves;
  }

  /** Takes the tick, which has no guard, then the two events that it raises. */
  tick(input: Input): void {
    const { env } = this;
    env.input = input;
    env.event = undefined;
    if (this.#kept) this.#copy();
    // Among bodies, it has just looked.
    if (env.pusher === undefined) env.look(env.context.gravity);
    const first = this.table.tick.otherwise!;
    // The tick's two actions are called from lines of their own, where the engine can inline them.
    this.#actionOf(first)(env.context, env);
    let holding = this.#settle(first);
    if (!first.raises) return;
    const decision = this.table.decide.choose(holding, env);
    if (decision !== null) holding = this.#take(decision);
    const move = this.table.move.choose(holding, env);
    if (move === null) return;
    this.#actionOf(move)(env.context, env);
    this.#settle(move);
  }

  send(event: CharacterEvent): void {
    const { env } = this;
    env.event = event;
    env.awake = ALL_AWAKE;
    env.between(env.context, event, () => {
      if (this.#kept) this.#copy();
      env.look(env.context.gravity);
      const step = this.table.on[event.type]!.choose(screen(env.context) | ALL_AWAKE, env);
      if (step === null) this.#takeAlways(screen(env.context) | ALL_AWAKE);
      else this.#take(step);
    });
  }

  #copy(): void {
    this.env.context = copyContext(this.env.context, this.env.additions.memoryKeys);
    this.#kept = false;
  }

  #actionOf(step: Step<Table>): Action {
    return step.action ?? this.#tables.plan(step, this.table);
  }

  #take(step: Step<Table>): number {
    this.#actionOf(step)(this.env.context, this.env);
    return this.#settle(step);
  }

  /** Ends a step whose action has run, and takes the `always` transitions that follow. Returns what `screen` then says. */
  #settle(step: Step<Table>): number {
    const holding = this.#arrive(step);
    return (this.table.always.mask & holding) === 0 ? holding : this.#takeAlways(holding);
  }

  #arrive(step: Step<Table>): number {
    const { env } = this;
    if (step.disturbs) env.sensed = false;
    if (this.table !== step.next) this.table = step.next!;
    if (this.trace !== undefined) this.trace(step.transitions);
    return screen(env.context) | env.awake;
  }

  /** It goes on until none is enabled, or one changes nothing. */
  #takeAlways(holding: number): number {
    const { env } = this;
    for (let taken = 0; taken < MOST_STEPS; taken++) {
      const { table } = this;
      const step = table.always.choose(holding, env);
      if (step === null) return holding;
      this.#actionOf(step)(env.context, env);
      holding = this.#arrive(step);
      if (step.action === nothing && this.table === table) return holding;
    }
    const states = this.leaves.map((leaf) => leaf.key).join(', ');
    throw new SurefootError(`Infinite loop detected: the \`always\` transitions around ${states} never rest.`);
  }

  keep(): Context {
    this.#kept = true;
    return this.env.context;
  }

  load(leaves: readonly State[], context: Context): void {
    this.env.context = context;
    this.env.follow(context);
    this.env.awake = ALL_AWAKE;
    this.env.sensed = false;
    this.#kept = true;
    if (leaves !== this.table.leaves) this.table = this.#tables.of(leaves);
  }

  stop(): void {}
}
