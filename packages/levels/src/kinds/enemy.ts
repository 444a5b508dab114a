import { type Character, type Input, ledgeAhead, queryBox } from '@surefoot/controller';
import type { EntityKind, Game, GameEntity, TouchEvent } from '@surefoot/controller/game';
import { assign, sendParent, setup } from 'xstate';

/** Seconds for which a beaten walker stays in view. */
const LINGER = 0.5;
/** The part of the player's jump speed that a stomp gives. */
const BOUNCE = 0.85;

type EnemyEvent = TouchEvent | { type: 'hit' } | { type: 'fade' } | { type: 'note'; memory: object };

/** Whether a wall, a ledge or a hazard is just ahead, or within `reach` pixels more. */
export function barred(character: Character, direction: 1 | -1, reach = 0): boolean {
  const { body, contacts, tuning, world } = character;
  const distance = Math.max(1, Math.ceil(tuning.runSpeed / world.tickRate + reach));
  return (
    (direction > 0 ? contacts.right : contacts.left) ||
    ledgeAhead(character, { direction, distance }) ||
    queryBox(world, { ...body, x: direction > 0 ? body.x + body.width : body.x - distance, width: distance }).hazard
  );
}

/**
 * A kind that bites the player from the side, and is beaten by a stomp or a shot. `drive` gives its input, and may keep
 * what it needs in the entity's context, with the event `note`.
 */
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
      note: assign(({ event }) => (event.type === 'note' ? event.memory : {})),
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
          note: { actions: 'note' },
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
