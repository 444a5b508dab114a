import type { EntityKind } from '@surefoot/controller/game';
import { createMachine, sendParent } from 'xstate';

/** Opens one `door` with the same `lock` property. It is `idle`, `collected` (signal `keyCollected`), then `used`. */
export function key(): EntityKind {
  const machine = createMachine(
    {
      id: 'key',
      initial: 'idle',
      states: {
        idle: { on: { touch: { target: 'collected', actions: 'report' } } },
        collected: { tags: 'carried', on: { use: 'used' } },
        used: {},
      },
    },
    { actions: { report: sendParent({ type: 'keyCollected' }) } },
  );
  return { type: 'key', machine, remembered: true };
}
