import type { EntityKind } from '@surefoot/controller/game';
import { createMachine, sendParent } from 'xstate';

/** A hidden collectible. It is `idle`, then `collected`, and signals `gemCollected` once. */
export function gem(): EntityKind {
  const machine = createMachine(
    {
      id: 'gem',
      initial: 'idle',
      states: { idle: { on: { touch: { target: 'collected', actions: 'report' } } }, collected: {} },
    },
    { actions: { report: sendParent({ type: 'gemCollected' }) } },
  );
  return { type: 'gem', machine, remembered: true };
}
