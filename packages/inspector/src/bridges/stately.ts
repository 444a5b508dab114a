import type { Subject } from '@surefoot/controller';
import type { AnyActorRef, Snapshot } from 'xstate';
import { definitionOf } from './definition.js';
import { type Bridge, type BridgeOptions, bridgeTo, type Member, type Receiver } from './feed.js';

export type { Bridge, BridgeOptions } from './feed.js';

/** Shows a game's or a character's actors in `@statelyai/inspect`, which it loads now. Ticks are left out. */
export async function connectStatelyInspect(subject: Subject, { url, iframe }: BridgeOptions = {}): Promise<Bridge> {
  const { createBrowserInspector } = await import('@statelyai/inspect');
  const inspector = createBrowserInspector({
    ...(url === undefined ? {} : { url }),
    iframe: iframe ?? null,
    autoStart: false,
    // Its backlog would lose the charts first. A page that connects is told how things stand instead.
    maxDeferredEvents: 0,
    // Its own limits cut a nested chart, and a context, short.
    serializationDepthLimit: 64,
    serialize: (event) => JSON.parse(JSON.stringify(event)) as typeof event,
  });
  const snapshotOf = (member: Member, status = 'active'): Snapshot<unknown> =>
    ({ status, ...member.state() }) as unknown as Snapshot<unknown>;
  const report = (member: Member, status?: string): void =>
    inspector.snapshot(member.sessionId, snapshotOf(member, status), { event: { type: 'changed' } });
  const receiver: Receiver = {
    added(member) {
      const config = definitionOf(member.machine.root, 'guard');
      const actor = { sessionId: member.sessionId, logic: { config }, _parent: member.parent };
      inspector.actor(actor as unknown as AnyActorRef, snapshotOf(member));
      report(member);
    },
    removed: (member) => report(member, 'stopped'),
    changed: (member) => report(member),
    sent: (to, event, from) => inspector.event(to.sessionId, event, { source: from?.sessionId }),
  };
  const onConnected = ({ data }: MessageEvent<{ readonly type?: string } | null>): void => {
    if (data?.type !== '@statelyai.connected') return;
    for (const member of bridge.feed()?.members.values() ?? []) receiver.added(member);
  };
  const bridge = bridgeTo(receiver, subject, () => {
    removeEventListener('message', onConnected);
    inspector.stop();
  });
  inspector.start();
  // It would wait for the frame's load event, which can come after the page has said that it is ready.
  if (iframe) inspector.adapter.targetWindow = iframe.contentWindow;
  addEventListener('message', onConnected);
  return { watch: bridge.watch, disconnect: bridge.disconnect };
}
