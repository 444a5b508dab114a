import {
  type AnyActorRef,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  type AnyStateNode,
  createActor,
} from 'xstate';
import type { Tables } from '../chart/compile.js';
import { Runner } from '../chart/runner.js';
import { RESTORE } from '../chart/restorable.js';
import { stateValueOf } from '../chart/states.js';
import { configurationOf } from './coast.js';
import { type Context, copyContext } from './context.js';
import type { Env } from './env.js';
import type { CharacterEvent, Input } from './events.js';
import { machineFor } from './machine.js';
import type { AnySignal } from './signals.js';
import { tablesFor } from './tables.js';

/** One way to run the character's machine. */
export interface Runtime {
  readonly actor: AnyActorRef | undefined;
  readonly context: Context;
  /** The active leaf of each region, movement first. */
  readonly leaves: readonly AnyStateNode[];
  tick(input: Input): void;
  send(event: CharacterEvent): void;
  load(leaves: readonly AnyStateNode[], context: Context): void;
}

/** Starts the actor. A game passes its own, to make the character its child. */
export type StartActor = (machine: AnyStateMachine, input: Env) => AnyActorRef;

/** A real XState actor, with an immutable snapshot after every event. */
export class ActorRuntime implements Runtime {
  readonly actor: AnyActorRef;
  private readonly tables: Tables<Context, Env>;
  private failure: AnySignal | undefined;

  constructor(
    private readonly env: Env,
    hear: (signal: AnySignal) => void,
    start: StartActor = (machine, input) => createActor(machine, { input, id: 'character' }).start(),
  ) {
    const machine = machineFor(env.blueprint);
    this.tables = tablesFor(env.blueprint, machine);
    this.actor = start(machine, env);
    if (this.snapshot.status === 'error') throw this.snapshot.error;
    env.outbox.length = 0;
    this.actor.on('*', (signal: AnySignal) => {
      if (signal.type !== 'failed') hear(signal);
      else if (env.answered) this.failure = signal;
    });
  }

  private get snapshot(): AnyMachineSnapshot {
    return this.actor.getSnapshot() as AnyMachineSnapshot;
  }

  get context(): Context {
    return this.env.unwrap(this.snapshot.context as Context);
  }

  get leaves(): readonly AnyStateNode[] {
    return configurationOf(this.tables, this.snapshot).leaves;
  }

  tick(input: Input): void {
    this.send({ type: 'tick', input });
  }

  send(event: CharacterEvent): void {
    const { answered } = this.env;
    this.env.answered = true;
    this.actor.send(event);
    this.env.answered = answered;
    const { failure } = this;
    this.failure = undefined;
    if (failure) throw failure.error;
  }

  load(leaves: readonly AnyStateNode[], context: Context): void {
    const value = stateValueOf(this.snapshot.machine.root, leaves);
    this.actor.send({ type: RESTORE, value, context: this.env.draft(context) });
  }
}

/** The same machine as tables, stepping one context in place. */
export class CompiledRuntime implements Runtime {
  readonly actor = undefined;
  readonly context: Context;
  readonly runner: Runner<Context, Env>;
  private readonly tickEvent: { type: 'tick'; input: Input } = { type: 'tick', input: {} };

  constructor(private readonly env: Env) {
    const tables = tablesFor(env.blueprint, machineFor(env.blueprint));
    this.context = env.context;
    env.shortCuts = true;
    env.listening = false;
    this.runner = new Runner(tables, this.context, env);
  }

  get leaves(): readonly AnyStateNode[] {
    return this.runner.configuration.leaves;
  }

  tick(input: Input): void {
    const { env } = this;
    this.tickEvent.input = input;
    if (env.event !== this.tickEvent) env.event = this.tickEvent;
    if (env.probe.refresh(env.world)) env.settled = false;
    this.runner.repeat();
  }

  send(event: CharacterEvent): void {
    const { env, runner } = this;
    env.event = event;
    env.settled = false;
    env.probe.refresh(env.world);
    runner.send(runner.tables.events.indexOf(event.type));
  }

  load(leaves: readonly AnyStateNode[], context: Context): void {
    const { runner } = this;
    this.env.settled = false;
    // Left by a tick in which an ability threw.
    if (this.env.outbox.length !== 0) this.env.outbox.length = 0;
    copyContext(context, this.context, this.env.blueprint.memoryKeys);
    if (leaves !== runner.configuration.leaves) runner.configuration = runner.tables.configuration(leaves);
  }
}
