import type { AnyEventObject } from 'xstate';
import { RESTORE } from '../chart/restorable.js';
import { refuse } from '../checks/check.js';
import { PLAYER } from '../game/chart.js';
import type { Game } from '../game/game.js';
import { GameCore } from '../game/game-core.js';
import { onTransition } from './anatomy.js';

/** An event between two of `'game'`, `'player'`, an entity's id, that id and `/character`, and `'host'`. */
export interface Message {
  readonly from: string;
  readonly to: string;
  readonly type: string;
}

/** Events that only keep the machines running. */
const PLUMBING = new Set(['', 'tick', 'decide', 'move', 'adopt', 'dismiss', RESTORE]);

/**
 * Hears each signal that goes up to the game machine, and each event that comes down and changes an entity or the
 * player's state, on either runtime. The listener must not call the game. Returns the function that stops it.
 */
export function onMessage(game: Game, listener: (message: Message) => void): () => void {
  const { family, player, world } = game instanceof GameCore ? game : refuse('game', game, 'a game from createGame');
  const overhear = (to: string, { type, from }: AnyEventObject): void => {
    if (PLUMBING.has(type) || type.startsWith('xstate.')) return;
    const below = typeof from === 'string' ? from : (family.speaker?.id ?? 'host');
    listener({ from: to === 'game' ? below : to === PLAYER && !world.held ? 'host' : 'game', to, type });
  };
  family.overhearers.add(overhear);
  const stop = onTransition(player, ({ eventType }) => overhear(PLAYER, { type: eventType }));
  return () => {
    family.overhearers.delete(overhear);
    stop();
  };
}
