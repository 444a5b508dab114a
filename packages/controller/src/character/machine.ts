import {
  type ActorLogic,
  type AnyActorRef,
  type AnyActorScope,
  type AnyStateMachine,
  assign,
  type MachineSnapshot,
  type MetaObject,
  raise,
  type StateSchema,
  type StateValue,
  sendParent,
  setup,
} from 'xstate';
import { MOST_STEPS, type StateConfig } from '../chart/config.js';
import { restorable } from '../chart/restorable.js';
import { checkChoice, checkPoint } from '../checks/check.js';
import type { Point } from '../geometry.js';
import type { World } from '../world/world.js';
import { worldCore } from '../world/world-core.js';
import type { Ability, CharacterContext } from './ability.js';
import { type Blueprint, blueprintFor } from './blueprint.js';
import { phases } from './chart.js';
import { coast } from './coast.js';
import { type Context, newContext } from './context.js';
import { Env } from './env.js';
import { type CharacterEvent, checkEvent } from './events.js';
import { reportUncaught } from './listeners.js';
import { place } from './placement.js';
import type { AnySignal, CharacterSignals, Signal } from './signals.js';
import { tablesFor } from './tables.js';
import { mergeTuning, type Tuning } from './tuning.js';

/** Where and how a character starts. It is also the `input` of the character's machine. */
export interface CharacterStart<Fields = unknown> {
  readonly world: World;
  /** The middle of its feet. */
  readonly position: Point;
  /** Any fields; `presets.snappy` and the abilities' defaults fill the rest. */
  readonly tuning?: Partial<Tuning & Fields>;
  /** 1 for right, the default, or -1 for left. */
  readonly facing?: 1 | -1;
}

/** What the character's actor emits and sends to its parent: its signals, and `failed` for a refused event. */
export type CharacterEmitted =
  | { [Name in keyof CharacterSignals]: Signal<CharacterSignals, Name> }[keyof CharacterSignals]
  | { readonly type: 'failed'; readonly error: unknown };

/** XState's snapshot of a character. */
export type CharacterMachineSnapshot = MachineSnapshot<
  CharacterContext,
  CharacterEvent,
  Record<never, never>,
  StateValue,
  string,
  unknown,
  MetaObject,
  StateSchema
>;

/** The character's XState machine, as logic to spawn or invoke. */
export type CharacterMachine = ActorLogic<
  CharacterMachineSnapshot,
  CharacterEvent,
  CharacterStart,
  AnyActorRef['system'],
  CharacterEmitted
>;

/** A character's env and first context. */
export function begin(blueprint: Blueprint, start: CharacterStart, outbox: AnySignal[]): Env {
  const tuning = mergeTuning(blueprint.defaults, start.tuning ?? {}, blueprint.fields);
  const env = new blueprint.Env(worldCore(start.world), blueprint, tuning, outbox);
  const context = (env.context = newContext(blueprint.memory));
  context.width = tuning.width | 0;
  context.height = tuning.height | 0;
  context.facing = checkChoice('facing', start.facing ?? 1, [1, -1]);
  env.probe.refresh();
  place(context, env, checkPoint('position', start.position));
  context.platform = context.underfoot;
  return env;
}

const mapValues = <A, B>(table: Readonly<Record<string, A>>, change: (value: A, key: string) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]));

/** Every state's id is its name. */
const named = (state: StateConfig, id: string): object => ({
  ...state,
  id,
  states: state.states && mapValues(state.states, named),
});

/** V8 gives an object this large a quick layout only if one is alive already. XState's `assign` makes them. */
const layouts = new WeakMap<Blueprint, unknown>();

/** XState's inspection slows every event of the whole system, so it is on only while there is something to hear. */
function traced<T>({ trace }: Env, scope: AnyActorScope, interpret: () => T): T {
  if (trace === undefined) return interpret();
  const subscription = (scope.system as AnyActorRef['system']).inspect((event) => {
    if (event.type === '@xstate.microstep' && event.actorRef === scope.self) trace(event._transitions);
  });
  try {
    return interpret();
  } finally {
    subscription.unsubscribe();
  }
}

function build(blueprint: Blueprint): AnyStateMachine {
  const { chart } = blueprint;
  layouts.set(
    blueprint,
    JSON.parse(JSON.stringify(newContext(blueprint.memory), (_, value: unknown) => value ?? null)),
  );
  const guards = mapValues(blueprint.guards, (guard) => ({ context }: { context: Context }): boolean => {
    const env = context.env!();
    return guard(env.adopt(context), env);
  });
  const actions = mapValues(blueprint.actions, (action) =>
    assign(({ context }) => {
      const env = (context as Context).env!();
      const draft = env.draft(context as Context);
      action(draft, env);
      return draft;
    }),
  );
  const report = sendParent(({ event, self }) => ({ ...(event as { signal?: AnySignal }).signal!, from: self.id }));
  const raises = mapValues(phases, (type) => raise({ type }));

  const machine = setup({ guards, actions: { ...actions, ...raises, report } } as never).createMachine({
    ...named({ ...chart, on: { ...chart.on, signal: [{ actions: ['report'] }] } }, 'character'),
    options: { maxIterations: MOST_STEPS },
    context: ({ input }: { input: CharacterStart | Env }) => {
      const env = input instanceof Env ? input : begin(blueprint, input, []);
      return env.draft(env.context);
    },
  } as never) as unknown as AnyStateMachine;
  const tables = tablesFor(blueprint, machine);

  return restorable(machine, (transition) => (snapshot, event, scope) => {
    const env = (snapshot.context as Context).env!();
    let next = snapshot;
    // Signals from entering the first states came before anyone could listen.
    env.outbox.length = 0;
    try {
      checkEvent((env.event = event as CharacterEvent));
      env.probe.refresh(env.world);
      // The tables know nothing of guards and actions that `provide` has replaced.
      const coasts = event.type === 'tick' && snapshot.machine === machine;
      next = coasts
        ? coast(tables, snapshot, env, (from, phase) => traced(env, scope, () => transition(from, phase, scope)))
        : traced(env, scope, () => transition(snapshot, event, scope));
    } catch (error) {
      // An action that threw would kill the actor and its parent. The event is dropped whole instead.
      env.outbox.splice(0, Infinity, { type: 'failed', error });
      if (!env.answered) reportUncaught(error);
    }
    while (env.outbox.length) {
      const signal = env.outbox.shift()!;
      scope.defer(() => scope.emit(signal));
      if (scope.self._parent) transition(next, { type: 'signal', signal }, scope);
    }
    return next;
  });
}

const machines = new WeakMap<Blueprint, AnyStateMachine>();

export function machineFor(blueprint: Blueprint): AnyStateMachine {
  if (!machines.has(blueprint)) machines.set(blueprint, build(blueprint));
  return machines.get(blueprint)!;
}

/**
 * The character's machine, for a parent of your own. Give it a `CharacterStart` as input and send it `tick` events.
 * Its signals reach the parent as events, with the child's id in `from`.
 */
export function createCharacterMachine(abilities: readonly Ability[] = []): CharacterMachine {
  return machineFor(blueprintFor(abilities)) as unknown as CharacterMachine;
}
