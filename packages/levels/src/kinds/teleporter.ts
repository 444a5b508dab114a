import type { Character, Entity, Point, Rect } from '@surefoot/controller';
import type { EntityKind, Game, GameEntity } from '@surefoot/controller/game';
import { createMachine, sendParent } from 'xstate';

/** The types that maps give to things that send the player elsewhere. `door` is a kind of its own. */
export const isTeleporter = (type: string): boolean => /^(teleport(er)?|portal|warp)$/i.test(type) || type === 'Door';

/** A door may also refer to its switch or its key, and is no way out for that. */
export function leadsAway(type: string, { property }: { readonly property: string }): boolean {
  return (
    !/^door$/i.test(type) ||
    /^(to|target|destination|exit|(leads|goes|linked)_?to|(other|target)?_?door)$/i.test(property)
  );
}

export const isWay = ({ type, links = [] }: Entity): boolean => links.some((link) => leadsAway(type, link));

/** Where the middle of the feet is in a box, as parts of its width and height. */
const FEET = { down: [0.5, 1], up: [0.5, 0], left: [0, 0.5], right: [1, 0.5] } as const;

/** Whether the body met a box on its way between two places of its feet. */
function meets({ body: { width, height }, gravityDirection }: Character, box: Rect, from: Point, to: Point): boolean {
  const [across, down] = FEET[gravityDirection];
  // A map may mark a teleporter with a point, which then lies on the floor.
  const top = Math.min(box.y, box.y + box.height - 1);
  return (
    Math.min(from.x, to.x) - across * width < box.x + box.width &&
    Math.max(from.x, to.x) + (1 - across) * width > box.x &&
    Math.min(from.y, to.y) - down * height < box.y + box.height &&
    Math.max(from.y, to.y) + (1 - down) * height > top
  );
}

/** Sends on a player who has just stepped into it. One who arrived there must step out first. */
export function sendOn(self: GameEntity, game: Game): void {
  const to = self.links.find((link) => leadsAway(self.type, link));
  if (!to) return;
  game.players.forEach((player, index) => {
    const { previous, position, state } = player;
    if (state === 'dead' || meets(player, self, previous, previous) || !meets(player, self, previous, position)) return;
    self.send({ type: 'pass', to: to.room, player: index });
    const [across, down] = FEET[player.gravityDirection];
    game.enterRoom(to.room, { x: to.x + across * to.width, y: to.y + down * to.height }, index);
  });
}

export const passing = ({ event }: { event: object }): { type: string } => ({ ...event, type: 'teleported' });

/**
 * Sends a player who steps into it to the bottom middle of what it refers to, in any room, and signals `teleported`.
 * `type` is what your map calls it.
 */
export function teleporter(type = 'teleporter'): EntityKind {
  const machine = createMachine(
    { id: 'teleporter', initial: 'open', states: { open: { on: { pass: { actions: 'report' } } } } },
    { actions: { report: sendParent(passing) } },
  );
  return { type, machine, step: sendOn };
}
