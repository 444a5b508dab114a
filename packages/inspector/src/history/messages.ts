import type { Game } from '@surefoot/controller/game';
import type { Message } from './frame.js';

const PLUMBING = new Set(['tick', 'decide', 'move', 'settle', 'signal', 'adopt', 'dismiss', 'surefoot.restore']);

/** Whether an event only keeps the machines running. Most of these come on every tick. */
export const isPlumbing = (type: string): boolean => PLUMBING.has(type) || type.startsWith('xstate.');

/** Hears the signals that go up to the game machine, and the calls that come down from it. */
export function onMessage(game: Game, listener: (message: Message) => void): () => void {
  const subscription = game.actor.system.inspect((inspected) => {
    if (inspected.type !== '@xstate.event' || isPlumbing(inspected.event.type)) return;
    const { event, sourceRef, actorRef } = inspected;
    const idOf = (ref: unknown): string | undefined => (ref as { id?: string } | undefined)?.id;
    // A compiled character is no actor, so only its signal says who sent it.
    const from = idOf(sourceRef) ?? (typeof event.from === 'string' ? event.from : undefined);
    listener({ from: from ?? (event.type === 'touch' ? 'game' : 'host'), to: idOf(actorRef) ?? '', type: event.type });
  });
  return () => subscription.unsubscribe();
}
