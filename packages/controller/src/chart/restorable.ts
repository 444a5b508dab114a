import type { AnyActorScope, AnyEventObject, AnyMachineSnapshot, AnyStateMachine, StateValue } from 'xstate';

export const RESTORE = 'surefoot.restore';

export interface RestoreEvent {
  readonly type: typeof RESTORE;
  readonly value: StateValue;
  readonly context: object;
}

type Transition = (snapshot: AnyMachineSnapshot, event: AnyEventObject, scope: AnyActorScope) => AnyMachineSnapshot;

/**
 * The same machine, able to jump to any state and context without running an action. XState restores only by
 * making new actors, which would leave every reference, subscription and attached inspector stale.
 * `around` takes the place of the machine's own transition for every other event.
 */
export function restorable(
  machine: AnyStateMachine,
  around: (own: Transition) => Transition = (own) => own,
): AnyStateMachine {
  const ordinary = around(machine.transition);
  const transition: Transition = (snapshot, event, scope) => {
    if (event.type !== RESTORE) return ordinary(snapshot, event, scope);
    const { value, context } = event as RestoreEvent;
    return { ...machine.resolveState({ value, context }), children: snapshot.children };
  };
  const provide: AnyStateMachine['provide'] = (parts) => restorable(machine.provide(parts), around);
  return Object.assign(Object.create(machine) as AnyStateMachine, { transition, provide });
}
