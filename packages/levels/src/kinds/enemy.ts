import type { Input } from '@surefoot/controller';
import type { EntityKind, Game, GameEntity, TouchEvent } from '@surefoot/controller/game';
import { assign, sendParent, setup } from 'xstate';

/** Seconds for which a beaten walker stays in view. */
const LINGER = 0.5;
/** The part of the player's jump speed that a stomp gives. */
const BOUNCE = 0.85;

type EnemyEvent = TouchEvent | { type: 'hit' } | { type: 'fade' };

/** A kind that bites the player from the side, and is beaten by a stomp or a shot. `drive` gives its input. */
export function enemy(
  type: string,
  character: EntityKind['character'],
  drive: (self: GameEntity, game: Game) => Input,
): EntityKind {
  const machine = setup({
    types: { context: {} as { faded: number }, events: {} as EnemyEvent },
    guards: { fromAbove: ({ event }) => event.type === 'touch' && event.fromAbove },
    actions: {
      reportStomp: sendParent({ type: 'stomped' }),
      bite: sendParent({ type: 'bit' }),
      fade: assign({ faded: ({ context }) => context.faded + 1 }),
    },
  }).createMachine({
    id: type,
    context: { faded: 0 },
    initial: 'walking',
    states: {
      walking: {
        tags: 'target',
        on: {
          touch: [{ guard: 'fromAbove', target: 'beaten', actions: 'reportStomp' }, { actions: 'bite' }],
          hit: 'beaten',
        },
      },
      beaten: { on: { fade: { actions: 'fade' } } },
    },
  });
  return {
    type,
    machine,
    character,
    step(self, game) {
      self.character!.step(self.state === 'walking' ? drive(self, game) : { moveX: 0 });
      if (self.state === 'walking') return;
      self.send({ type: 'fade' });
      if ((self.context.faded as number) >= LINGER * game.world.tickRate) game.remove(self.id);
    },
    rules: {
      stomped: (_, __, game, player = game.player) =>
        player.impulse({ x: 0, y: -player.tuning.jumpSpeed * BOUNCE - player.velocity.y }),
      bit(_, __, game, player = game.player) {
        if (!player.invulnerable) player.kill(type);
      },
      died: (_, self) => self.send({ type: 'hit' }),
    },
  };
}
