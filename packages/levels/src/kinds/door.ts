import type { EntityKind, Game, GameEntity } from '@surefoot/controller/game';
import { createMachine, sendParent } from 'xstate';

function belongingTo(self: GameEntity, game: Game, type: string): GameEntity[] {
  return game.entities.filter((entity) => entity.type === type && entity.properties.lock === self.properties.lock);
}

/**
 * A solid that is `shut` until the player brings a `key` with the same `lock` property, then `open` (signal
 * `doorOpened`). With the property `opens: 'targets'` it opens instead when every `target` of its `lock` is broken.
 */
export function door(): EntityKind {
  const machine = createMachine(
    {
      id: 'door',
      initial: 'shut',
      states: {
        shut: { tags: 'solid', on: { touch: { actions: 'knock' }, unlock: { target: 'open', actions: 'report' } } },
        open: {},
      },
    },
    { actions: { knock: sendParent({ type: 'doorTried' }), report: sendParent({ type: 'doorOpened' }) } },
  );
  return {
    type: 'door',
    machine,
    step(self, game) {
      if (self.properties.opens !== 'targets' || self.state === 'open') return;
      const targets = belongingTo(self, game, 'target');
      if (targets.length > 0 && targets.every(({ state }) => state === 'broken')) self.send({ type: 'unlock' });
    },
    rules: {
      doorTried(_, self, game) {
        const held = belongingTo(self, game, 'key').find(({ state }) => state === 'collected');
        if (!held || self.properties.opens === 'targets') return;
        held.send({ type: 'use' });
        self.send({ type: 'unlock' });
      },
    },
  };
}
