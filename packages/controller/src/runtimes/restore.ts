import type { AnyMachineSnapshot, StateValue } from 'xstate';

/**
 * The event that makes an actor jump to a state and context without running an action. XState itself restores only
 * by making new actors, which would leave every reference, subscription and attached inspector stale.
 */
export const RESTORE = 'surefoot.restore';

export interface RestoreEvent {
  readonly type: typeof RESTORE;
  readonly value: StateValue;
  readonly context: object;
}

export function restored(snapshot: AnyMachineSnapshot, event: object): AnyMachineSnapshot {
  const { value, context } = event as RestoreEvent;
  if (value === snapshot.value) return { ...snapshot, context };
  return { ...snapshot.machine.resolveState({ value, context }), value, children: snapshot.children };
}
