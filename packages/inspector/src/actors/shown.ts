import type { Character } from '@surefoot/controller';
import { activeStates, anatomyOf, guardValues, onTransition } from '@surefoot/controller/tools';
import type {
  AnyActorRef,
  AnyMachineSnapshot,
  AnyStateMachine,
  AnyStateNode,
  AnyTransitionDefinition,
  StateValue,
} from 'xstate';
import { playerId } from '../history/frame.js';
import type { Run } from '../history/run.js';

/** The actor whose chart and context are on show. */
export interface Shown {
  readonly id: string;
  readonly machine: AnyStateMachine;
  readonly character?: Character;
  leaves(): readonly AnyStateNode[];
  context(): object;
  /** Left out are the guards whose answer depends on an event. */
  guards(): Readonly<Record<string, boolean>>;
  lastTransitions(): readonly AnyTransitionDefinition[];
  stop(): void;
}

export function leavesOf(node: AnyStateNode, value: StateValue | undefined): AnyStateNode[] {
  if (typeof value === 'string') return [node.states[value]!];
  const inner = Object.entries(value ?? {}).flatMap(([key, within]) => leavesOf(node.states[key]!, within));
  return inner.length ? inner : [node];
}

/** An actor's snapshot, unless its logic is no machine. */
export function machineSnapshot(actor: AnyActorRef): AnyMachineSnapshot | undefined {
  const snapshot = actor.getSnapshot() as AnyMachineSnapshot;
  return snapshot.machine ? snapshot : undefined;
}

function characterParts(id: string, character: Character): Omit<Shown, 'lastTransitions' | 'stop'> {
  return {
    id,
    character,
    machine: anatomyOf(character).machine,
    leaves: () => activeStates(character),
    context: () => character.context,
    guards: () => guardValues(character),
  };
}

/** The player's transitions come from the history, so they rewind with it. */
export function shownPlayer(run: Run): Shown {
  const lastTransitions = (): readonly AnyTransitionDefinition[] =>
    (run.rewindable ? run.frame : run.history.at(run.history.last)).transitions;
  return { ...characterParts(playerId(run.who), run.player), lastTransitions, stop: () => {} };
}

export function shownCharacter(id: string, character: Character): Shown {
  let last: readonly AnyTransitionDefinition[] = [];
  const stop = onTransition(character, (transition) => (last = [transition]));
  return { ...characterParts(id, character), lastTransitions: () => last, stop };
}

function presentGuards({ machine, context }: AnyMachineSnapshot): Record<string, boolean> {
  const values: Record<string, boolean> = {};
  const given = {
    context: context as unknown,
    get event(): never {
      throw new Error('There is no event between transitions.');
    },
  };
  for (const [name, guard] of Object.entries(machine.implementations.guards as Record<string, unknown>)) {
    // A combined guard, such as `and([...])`, can only be run by XState.
    if (typeof guard !== 'function' || 'check' in guard) continue;
    try {
      values[name] = Boolean((guard as (args: object) => unknown)(given));
    } catch {
      // It needs an event or parameters, so it has no present value.
    }
  }
  return values;
}

export function shownActor(id: string, actor: AnyActorRef): Shown {
  const snapshot = (): AnyMachineSnapshot => machineSnapshot(actor)!;
  let last: readonly AnyTransitionDefinition[] = [];
  const subscription = actor.system.inspect((event) => {
    if (event.type !== '@xstate.microstep' || event.actorRef !== actor) return;
    if (event._transitions.some(({ target }) => target)) last = event._transitions;
  });
  const { machine } = snapshot();
  return {
    id,
    machine,
    leaves: () => leavesOf(machine.root, snapshot().value as StateValue),
    context: () => (snapshot().context ?? {}) as object,
    guards: () => presentGuards(snapshot()),
    lastTransitions: () => last,
    stop: () => subscription.unsubscribe(),
  };
}
