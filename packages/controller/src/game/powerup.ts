import { assign, sendParent, setup } from 'xstate';
import { checkNumber } from '../checks/check.js';
import { round } from '../geometry.js';
import type { Entity } from '../level/level.js';
import { whole } from '../stored/fields.js';
import type { EntityInput } from './game.js';
import type { Kind } from './kind.js';

/** Seconds until it comes back, or 0 if it never does. */
function respawnOf({ properties: { ability, respawn } = {} }: Pick<Entity, 'properties'>, id = 'powerup'): number {
  return checkNumber(`${id}.properties.respawn`, respawn ?? (ability === undefined ? 2 : 0), 0, 3600);
}

/** Switches on the player's `ability`, and gives back its air moves. One with `refill` and no ability does only that. */
export function powerup(): Kind {
  const machine = setup({
    types: {
      input: {} as EntityInput,
      context: {} as { ticksAway: number },
      events: {} as { type: 'touch' } | { type: 'tick'; of: number },
    },
    guards: { waitOver: ({ context, event }) => 'of' in event && context.ticksAway + 1 >= event.of },
    actions: {
      report: sendParent(({ self }) => ({ type: 'powerupTaken', id: self.id })),
      count: assign({ ticksAway: ({ context }) => context.ticksAway + 1 }),
      reset: assign({ ticksAway: 0 }),
    },
  }).createMachine({
    id: 'powerup',
    context: ({ input }) => (respawnOf(input, input.id), { ticksAway: 0 }),
    initial: 'idle',
    states: {
      idle: { on: { touch: { target: 'collected', actions: 'report' } } },
      collected: { on: { tick: [{ guard: 'waitOver', target: 'idle', actions: 'reset' }, { actions: 'count' }] } },
    },
  });
  return {
    type: 'powerup',
    machine,
    remembered: true,
    stored: { ticksAway: whole(0) },
    // A game may well have things of its own that are called powerups, and handle them itself.
    claims: ({ properties: { ability, refill } = {} }, abilities) =>
      ability === undefined ? refill === true : abilities.includes(ability as string),
    needsStep: (entity) => respawnOf(entity) > 0,
    step(self, { world }) {
      if (self.state === 'collected') self.send({ type: 'tick', of: round(respawnOf(self) * world.tickRate) });
    },
    rules: {
      powerupTaken(_, { properties: { ability } }, { players }, player = players[0]!) {
        // There is only one, so a player who did not get it could be left behind for good.
        if (typeof ability === 'string') for (const each of players) each.enable(ability);
        player.refill();
      },
    },
  };
}
