import type { Entity } from '@surefoot/controller';
import type { EntityKind, Game, GameEntity } from '@surefoot/controller/game';
import { createMachine, sendParent } from 'xstate';
import { worksDoor } from './plate.js';
import { isWay, passing, sendOn } from './teleporter.js';

function belongingTo(self: GameEntity, game: Game, type: string): GameEntity[] {
  return game.entities.filter((entity) => entity.type === type && entity.properties.lock === self.properties.lock);
}

const startsOpen = (door: Entity): boolean =>
  isWay(door) && (door.properties?.lock ?? '') === '' && door.properties?.opens !== 'targets';

/**
 * A solid that is `shut` until the player brings a `key` with the same `lock` property, then `open` (signal
 * `doorOpened`). With the property `opens: 'targets'` it opens instead when every `target` of its `lock` is broken.
 * One that plates work is open while all of them are pressed, or with `opens: 'anyPlate'` one of them (signal `doorShut`).
 * One that refers to another door leads there, like a `teleporter`, and starts open unless it has a `lock`.
 */
export function door(): EntityKind {
  const machine = createMachine(
    {
      id: 'door',
      initial: 'shut',
      states: {
        shut: {
          tags: 'solid',
          always: { guard: 'startsOpen', target: 'open' },
          on: { touch: { actions: 'knock' }, unlock: { target: 'open', actions: 'report' } },
        },
        open: { on: { pass: { actions: 'reportPassing' }, shut: { target: 'shut', actions: 'reportShut' } } },
      },
    },
    {
      guards: { startsOpen: ({ event }) => event.type === 'xstate.init' && startsOpen(event.input as Entity) },
      actions: {
        knock: sendParent({ type: 'doorTried' }),
        report: sendParent({ type: 'doorOpened' }),
        reportShut: sendParent({ type: 'doorShut' }),
        reportPassing: sendParent(passing),
      },
    },
  );
  return {
    type: 'door',
    machine,
    remembered: true,
    step(self, game) {
      if (self.state === 'open') return sendOn(self, game);
      if (self.properties.opens !== 'targets') return;
      const targets = belongingTo(self, game, 'target');
      if (targets.length > 0 && targets.every(({ state }) => state === 'broken')) self.send({ type: 'unlock' });
    },
    rules: {
      doorTried(_, self, game) {
        const held = belongingTo(self, game, 'key').find(({ state }) => state === 'collected');
        if (!held || self.properties.opens === 'targets' || game.entities.some((plate) => worksDoor(plate, self)))
          return;
        held.send({ type: 'use' });
        self.send({ type: 'unlock' });
      },
    },
  };
}
