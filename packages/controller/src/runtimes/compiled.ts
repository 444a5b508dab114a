import { MOST_STEPS, type State } from '../chart/chart.js';
import { SurefootError } from '../checks/check.js';
import type { Blueprint } from '../rules/blueprint.js';
import { type Context, copyContext } from '../rules/context.js';
import { ALL_AWAKE, ANYWAY, type Env } from '../rules/env.js';
import type { CharacterEvent, Input } from '../rules/events.js';
import { screen } from '../rules/guards.js';
import type { AnySignal } from '../rules/signals.js';
import type { Runtime, Trace } from './runtime.js';
import { type Choice, Step, type Table, type Tables, tablesFor } from './tables.js';

function firstEnabled(steps: readonly Step[], holding: number, env: Env): Step | null {
  for (let i = 0; i < steps.length; i++) {
    const step = steps[i]!;
    if ((step.bit & holding) !== 0 && (step.guard === null || step.guard(env.context, env))) return step;
  }
  return null;
}

/** The step that XState would take, or null. `holding` is what `screen` says of the context. */
function choose({ mask, regions, outer }: Choice, holding: number, env: Env): Step | null {
  if ((mask & holding) === 0) return null;
  let chosen: Step | null = null;
  for (let i = 0; i < regions.length; i++) {
    const step = firstEnabled(regions[i]!, holding, env);
    if (step !== null) chosen = chosen === null ? step : join(chosen, step);
  }
  return chosen ?? firstEnabled(outer, holding, env);
}

function join(first: Step, second: Step): Step {
  if (!first.joined.has(second)) first.joined.set(second, new Step([...first.transitions, ...second.transitions]));
  return first.joined.get(second)!;
}

/** Runs the chart from tables, changing one context in place. */
export class CompiledRuntime implements Runtime {
  readonly actor = undefined;
  readonly signals: AnySignal[];
  trace: Trace | undefined = undefined;
  private readonly tables: Tables;
  private table: Table;
  /** A save holds the context, so the next event works on a copy. */
  private kept = false;

  constructor(
    blueprint: Blueprint,
    private readonly env: Env,
  ) {
    this.signals = env.outbox;
    this.tables = tablesFor(blueprint);
    this.table = this.tables.start.next!;
    env.listening = false;
    env.maySleep = true;
    this.take(this.tables.start);
    this.settle();
  }

  get context(): Context {
    return this.env.context;
  }

  get leaves(): readonly State[] {
    return this.table.leaves;
  }

  tick(input: Input): void {
    this.env.input = input;
    this.env.event = undefined;
    this.run(0);
  }

  send(event: CharacterEvent): void {
    const { env } = this;
    env.event = event;
    env.awake = ALL_AWAKE;
    env.between(env.context, event, () => this.run(this.tables.events.indexOf(event.type)));
  }

  /** Takes an event, then each that it raises. A tick has no guard. */
  private run(event: number): void {
    const { env } = this;
    if (this.kept) env.context = copyContext(env.context, env.additions.memoryKeys);
    this.kept = false;
    // Among bodies, it has just looked.
    if (event !== 0 || env.pusher === undefined) env.look(env.context.gravity);
    const first = choose(this.table.on[event]!, event === 0 ? ANYWAY : screen(env.context, env) | ALL_AWAKE, env);
    if (first !== null) this.take(first);
    let holding = this.settle();
    for (let i = 0; first !== null && i < first.raises.length; i++) {
      const step = choose(this.table.on[first.raises[i]!]!, holding, env);
      if (step === null) continue;
      this.take(step);
      holding = this.settle();
    }
  }

  private take(step: Step): void {
    const { env } = this;
    const { actions } = step;
    if (step.next === null) this.tables.plan(step, this.table);
    for (let i = 0; i < actions.length; i++) actions[i]!(env.context, env);
    if (!step.travels) env.sensed = false;
    if (this.table !== step.next) this.table = step.next!;
    if (this.trace !== undefined) this.trace(step.transitions);
  }

  /** Takes `always` transitions until none is enabled, or one changes nothing. Returns what `screen` then says. */
  private settle(): number {
    const { env } = this;
    for (let taken = 0; taken < MOST_STEPS; taken++) {
      const { table } = this;
      const holding = screen(env.context, env) | env.awake;
      const step = choose(table.always, holding, env);
      if (step === null) return holding;
      this.take(step);
      if (step.actions.length === 0 && this.table === table) return holding;
    }
    const states = this.leaves.map((leaf) => leaf.key).join(', ');
    throw new SurefootError(`Infinite loop detected: the \`always\` transitions around ${states} never rest.`);
  }

  keep(): Context {
    this.kept = true;
    return this.env.context;
  }

  load(leaves: readonly State[], context: Context): void {
    this.env.context = context;
    this.env.follow(context);
    this.env.awake = ALL_AWAKE;
    this.env.sensed = false;
    this.kept = true;
    if (leaves !== this.table.leaves) this.table = this.tables.of(leaves);
  }

  stop(): void {}
}
