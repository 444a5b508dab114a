import {
  type AnyActorScope,
  type AnyEventObject,
  type AnyMachineSnapshot,
  type AnyStateMachine,
  enqueueActions,
  matchesState,
  StateMachine,
  type StateValue,
} from 'xstate';
import { MOST_STEPS, type State, type Transition } from '../chart/chart.js';
import { checkObject, SurefootError } from '../checks/check.js';
import { type Blueprint, begin, type CharacterStart } from '../rules/blueprint.js';
import { type Context, newContext } from '../rules/context.js';
import { type CharacterEvent, checkEvent, type Input, NO_INPUT } from '../rules/events.js';
import type { AnySignal } from '../rules/signals.js';
import { readFields, Writer } from '../stored/fields.js';
import { mergeTuning } from '../tuning/tuning.js';
import { reportUncaught } from '../world/calls.js';
import type { WorldCore } from '../world/world-core.js';
import { checkSameLevel } from '../world/world-snapshot.js';
import { Binding, bindingOf, implementationsOf, mapValues } from './binding.js';
import { runPhases } from './phases.js';
import { RESTORE, restored } from './restore.js';

/** The world that a machine is bound to, if any. */
export type Home = () => WorldCore | undefined;

/** A state as XState config. Its name is its id and its tag. `extra` gives a transition more actions. */
function configOf(state: State, extra: (transition: Transition) => unknown[]): object {
  const list = (event: string): object[] =>
    state.transitions
      .filter((each) => each.event === event)
      .map((each) => {
        const written = (event ? state.config.on![event] : state.config.always)![each.index]!;
        return { ...written, actions: [...(each.actions ?? []), ...extra(each)] };
      });
  return {
    ...state.config,
    id: state.key,
    tags: state.parent ? [state.key] : [],
    on: mapValues(state.config.on ?? {}, (_, event) => list(event)),
    always: state.config.always && list(''),
    states: state.config.states && mapValues(state.states, (child) => configOf(child, extra)),
  };
}

/** A region puts `movement` between `alive` and its states. A test that leaves that level out still matches. */
function matches(this: AnyMachineSnapshot, test: StateValue): boolean {
  const { movement } = ((this.value as Record<string, unknown>).alive ?? {}) as Record<string, StateValue | undefined>;
  return matchesState(test, this.value) || (!!movement && matchesState(test, { alive: movement }));
}

/** Actors that have no parent. XState tells this only by refusing `sendParent`. */
const orphans = new WeakSet<object>();

const report = enqueueActions(({ event, enqueue, self }) => {
  const signal = (event as AnyEventObject).signal as AnySignal;
  if (!orphans.has(self)) enqueue.sendParent({ ...signal, from: self.id });
  enqueue.emit(signal as never);
});

/**
 * The chart, run by XState's own interpreter. Around that, an event is checked first, is dropped whole if it fails,
 * and has its signals sent once it has succeeded.
 */
class Machine extends (StateMachine as unknown as new (config: unknown, parts: unknown) => AnyStateMachine) {
  constructor(
    config: unknown,
    parts: unknown,
    private readonly blueprint: Blueprint,
    private readonly home: Home,
    /** It may have guards and actions from `provide`, which need a context of their own after each action. */
    private readonly provided = false,
  ) {
    super(config, parts);
  }

  override provide(parts: Parameters<AnyStateMachine['provide']>[0]): AnyStateMachine {
    return new Machine(this.config, super.provide(parts).implementations, this.blueprint, this.home, true);
  }

  /** Every snapshot that leaves the machine has its context in our layout. */
  private finish(snapshot: AnyMachineSnapshot): AnyMachineSnapshot {
    if (snapshot.status === 'error') return snapshot;
    return { ...snapshot, context: bindingOf(snapshot.context).read(snapshot.context as Context), matches };
  }

  override getInitialSnapshot(scope: AnyActorScope, input?: unknown): AnyMachineSnapshot {
    return this.finish(super.getInitialSnapshot(scope, input));
  }

  override transition(snapshot: AnyMachineSnapshot, event: AnyEventObject, scope: AnyActorScope): AnyMachineSnapshot {
    if (event.type === RESTORE) return { ...restored(snapshot, event), matches };
    const binding = bindingOf(snapshot.context);
    const { env } = binding;
    let next = snapshot;
    // Signals from entering the first states came before anyone could listen.
    env.outbox.length = 0;
    try {
      checkEvent(event as CharacterEvent, this.blueprint);
      env.look((snapshot.context as Context).gravity);
      binding.current = !this.provided;
      const context = binding.draft(snapshot.context as Context);
      const interpret = (from: AnyMachineSnapshot, sent: AnyEventObject): AnyMachineSnapshot =>
        super.transition({ ...from, context: env.context }, sent, scope);
      if (event.type !== 'tick') next = env.between(context, event, () => interpret(snapshot, event));
      else if (this.provided) next = interpret(snapshot, event);
      else {
        env.input = event.input === undefined ? NO_INPUT : (event.input as Input);
        env.event = undefined;
        next = runPhases(binding, snapshot, (from, type) => interpret(from, { ...event, type }));
      }
      next = this.finish(next);
      binding.flushTrace();
    } catch (error) {
      // An action that threw would kill the actor and its parent.
      env.outbox.splice(0, Infinity, { type: 'failed', error });
      env.context = (next = snapshot).context as Context;
      if (!binding.answered) reportUncaught(error);
    }
    if (env.outbox.length) for (const signal of env.outbox.splice(0)) this.signal(next, signal, scope);
    binding.current = false;
    return next;
  }

  private signal(snapshot: AnyMachineSnapshot, signal: AnySignal, scope: AnyActorScope): void {
    try {
      super.transition(snapshot, { type: 'signal', signal }, scope);
    } catch (error) {
      if (orphans.has(scope.self)) return reportUncaught(error);
      orphans.add(scope.self);
      this.signal(snapshot, signal, scope);
    }
  }

  override getPersistedSnapshot(snapshot: AnyMachineSnapshot, options?: unknown): never {
    const persisted = super.getPersistedSnapshot(snapshot, options);
    if (snapshot.status === 'error') return persisted as never;
    const { world, baseTuning: tuning } = bindingOf(snapshot.context).env;
    const context = new Writer().write(snapshot.context as Context, this.blueprint.stored);
    // With no world of its own to go back to, the snapshot keeps its link for as long as it stays in memory.
    if (this.home() !== world) context.env = (snapshot.context as Context).env;
    return { ...persisted, context, level: world.fingerprint, tuning: { ...tuning } } as never;
  }

  override restoreSnapshot(persisted: never, scope: AnyActorScope): AnyMachineSnapshot {
    const { blueprint } = this;
    const stored = checkObject('snapshot', persisted);
    const { env: link, ...fields } = checkObject('snapshot.context', stored.context);
    const old = typeof link === 'function' ? bindingOf({ env: link }).env : undefined;
    const world = old?.world ?? this.home();
    if (!world) {
      throw new SurefootError(
        'To restore from JSON, make the machine with createCharacterMachine(abilities, { world }).',
      );
    }
    if (stored.level !== undefined) checkSameLevel('snapshot.level', stored.level, world);
    const tuning = mergeTuning(blueprint.defaults, stored.tuning ?? old?.baseTuning ?? {}, blueprint.fields);
    const read = readFields('snapshot.context', fields, blueprint.stored, newContext(blueprint.memory));
    const context = new Binding(blueprint, new blueprint.Env(world, blueprint, tuning)).draft(read);
    return { ...super.restoreSnapshot({ ...(persisted as object), context } as never, scope), matches };
  }
}

/**
 * A blueprint's machine. Its input is a `CharacterStart`, whose `world` and `position` a bound machine can do
 * without, or a `Binding` that is ready. With `traced`, it tells that binding of its transitions.
 */
export function buildMachine(blueprint: Blueprint, home: Home = () => undefined, traced = false): AnyStateMachine {
  const trace = (transition: Transition): unknown[] =>
    traced && (transition.guard ?? transition.target)
      ? [enqueueActions(({ context, self }) => bindingOf(context).took(transition, self))]
      : [];
  const root = configOf(blueprint.chart.root, trace) as { on: object };
  const bind = (input: unknown): Binding => {
    const world = home();
    const start = world ? { world, position: world.level?.spawn, ...(input as object) } : checkObject('input', input);
    return new Binding(blueprint, begin(blueprint, start as unknown as CharacterStart));
  };
  const config = {
    ...root,
    on: { ...root.on, signal: [{ actions: ['report'] }] },
    options: { maxIterations: MOST_STEPS },
    context({ input }: { input: unknown }): Context {
      const binding = input instanceof Binding ? input : bind(input);
      return binding.draft(binding.env.context);
    },
  };
  const { guards, actions } = implementationsOf(blueprint);
  return new Machine(config, { guards, actions: { ...actions, report } }, blueprint, home);
}

const machines = new WeakMap<Blueprint, AnyStateMachine>();

/** The machine that is bound to no world, made once. */
export function machineFor(blueprint: Blueprint): AnyStateMachine {
  if (!machines.has(blueprint)) machines.set(blueprint, buildMachine(blueprint));
  return machines.get(blueprint)!;
}
