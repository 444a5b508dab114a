import { refuse } from '../checks/check.js';
import type { Game } from '../game/game.js';
import { GameCore } from '../game/game-core.js';
import { playerId } from '../game/players.js';
import { onTransition } from './anatomy.js';

/** An event between two of `'game'`, `'player'`, an entity's id, that id and `/character`, and `'host'`. */
export interface Message {
  readonly from: string;
  readonly to: string;
  readonly type: string;
}

/** Events that only keep the machines running. */
const PLUMBING = new Set(['', 'tick', 'decide', 'move']);

/**
 * Hears each signal that goes up to the game machine, and each event that comes down and changes an entity or the
 * player's state, on either runtime. The listener must not call the game. Returns the function that stops it.
 */
export function onMessage(game: Game, listener: (message: Message) => void): () => void {
  const { children, players, world } = game instanceof GameCore ? game : refuse('game', game, 'a game from createGame');
  const overhear = (from: string, to: string, type: string): void => {
    if (!PLUMBING.has(type)) listener({ from, to, type });
  };
  children.overhearers.add(overhear);
  const stops = players.map((player, i) => {
    const caller = (): string => (world.calls.depth > (player.busy ? 1 : 0) ? 'game' : 'host');
    return onTransition(player, ({ eventType }) => overhear(caller(), playerId(i), eventType));
  });
  return () => {
    children.overhearers.delete(overhear);
    for (const stop of stops) stop();
  };
}
