import type { AnyActorLogic, AnyMachineSnapshot, AnyStateMachine, StateValue } from 'xstate';
import type { State } from '../chart/chart.js';
import { leavesOf, stateValueOf } from '../chart/states.js';
import type { Blueprint } from '../rules/blueprint.js';
import type { Context } from '../rules/context.js';
import type { Env } from '../rules/env.js';
import type { CharacterEvent, Input } from '../rules/events.js';
import type { AnySignal } from '../rules/signals.js';
import type { WorldCore } from '../world/world-core.js';
import { Binding } from './binding.js';
import type { HostedActor } from './hosted-actor.js';
import { buildMachine } from './machine.js';
import { RESTORE } from './restore.js';
import type { Runtime, Trace } from './runtime.js';

const machines = new WeakMap<WorldCore, Map<Blueprint, AnyStateMachine>>();

/** The machine that a world's characters share. It does not keep the world alive once they have left. */
function machineIn(world: WorldCore, blueprint: Blueprint): AnyStateMachine {
  if (!machines.has(world)) machines.set(world, new Map());
  const made = machines.get(world)!;
  const home = new WeakRef(world);
  if (!made.has(blueprint)) made.set(blueprint, buildMachine(blueprint, home.deref.bind(home), true));
  return made.get(blueprint)!;
}

/** Runs the chart as an XState actor, with an immutable snapshot after every event. */
export class ActorRuntime implements Runtime {
  readonly actor: HostedActor;
  readonly signals: AnySignal[] = [];
  trace: Trace | undefined = undefined;
  readonly #binding: Binding;
  #failure: AnySignal | undefined;
  /** The state value that `#leaves` was read from. */
  #value: StateValue = '';
  #leaves: readonly State[] = [];

  /** `start` makes the actor and starts it. `stray` hears of a signal that an event from another actor has caused. */
  constructor(
    blueprint: Blueprint,
    env: Env,
    start: (logic: AnyActorLogic, input: unknown) => HostedActor,
    stray: () => void,
  ) {
    const binding = (this.#binding = new Binding(blueprint, env));
    this.actor = start(machineIn(env.world, blueprint), binding);
    binding.runtime = this;
    this.actor.listen((signal) => {
      if (signal.type !== 'failed') this.signals.push(signal);
      else if (binding.answered) this.#failure = signal;
      if (!binding.answered) stray();
    });
  }

  get #snapshot(): AnyMachineSnapshot {
    return this.actor.getSnapshot() as AnyMachineSnapshot;
  }

  get context(): Context {
    return this.#snapshot.context as Context;
  }

  get leaves(): readonly State[] {
    const value = this.#snapshot.value as StateValue;
    const { chart } = this.#binding.blueprint;
    if (value !== this.#value) this.#leaves = chart.intern(leavesOf(chart.root, (this.#value = value)));
    return this.#leaves;
  }

  tick(input: Input): void {
    this.send({ type: 'tick', input });
  }

  send(event: CharacterEvent): void {
    this.#binding.answered = true;
    this.actor.post(event);
    this.#binding.answered = false;
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure.error;
  }

  keep(): Context {
    return this.context;
  }

  load(leaves: readonly State[], context: Context): void {
    const binding = this.#binding;
    const value = leaves === this.leaves ? this.#value : stateValueOf(binding.blueprint.chart.root, leaves);
    this.actor.post({ type: RESTORE, value, context: binding.draft(context) });
  }

  stop(): void {
    this.actor.stop();
  }
}
