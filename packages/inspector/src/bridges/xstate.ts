import type { Subject } from '@surefoot/controller';
import { definitionOf } from './definition.js';
import { type Bridge, type BridgeOptions, bridgeTo, type Member, type Receiver } from './feed.js';

export type { Bridge, BridgeOptions } from './feed.js';

/** An event in XState 4's envelope. */
const envelope = (type: string): object => ({ name: type, data: { type }, $$type: 'scxml', type: 'external' });

/** What @xstate/inspect expects of an XState 4 service. */
class Service {
  readonly id: string;
  readonly sessionId: string;
  readonly parent: Member | undefined;
  readonly machine: { readonly definition: object };
  readonly subscribers: ((state: object) => void)[] = [];
  readonly stoppers: (() => void)[] = [];

  constructor(private readonly member: Member) {
    ({ id: this.id, sessionId: this.sessionId, parent: this.parent } = member);
    this.machine = { definition: definitionOf(member.machine.root, 'cond') };
  }

  get state(): object {
    return { ...this.member.state(), event: { type: 'changed' }, _event: envelope('changed'), actions: [] };
  }

  /** The library wraps this to report events. One that has an `origin` came from its page, and is for the game. */
  send(event: { readonly origin?: string; readonly data?: object }): void {
    if (event.origin === undefined) return;
    try {
      this.member.send(event.data ?? {});
    } catch (error) {
      console.warn(`${this.id} refused the event from the XState inspector.`, error);
    }
  }

  subscribe(listener: (state: object) => void): void {
    this.subscribers.push(listener);
  }

  onStop(listener: () => void): void {
    this.stoppers.push(listener);
  }
}

/** Shows a game's or a character's actors in `@xstate/inspect`, which it loads now. Ticks are left out. */
export async function connectXStateInspect(subject: Subject, { url, iframe }: BridgeOptions = {}): Promise<Bridge> {
  const { createDevTools, inspect } = await import('./version4.js');
  const devTools = createDevTools();
  const services = new Map<Member, Service>();
  const receiver: Receiver = {
    added(member) {
      services.set(member, new Service(member));
      devTools.register(services.get(member)!);
    },
    removed(member) {
      for (const stop of services.get(member)!.stoppers) stop();
      services.delete(member);
    },
    changed(member) {
      const { subscribers, state } = services.get(member)!;
      for (const listener of subscribers) listener(state);
    },
    sent: (to, event) => services.get(to)!.send(envelope(event.type)),
  };
  const bridge = bridgeTo(receiver, subject, () => connection?.disconnect());
  const connection = inspect({
    ...(url === undefined ? {} : { url: new URL(url, location.href).href }),
    iframe: iframe ?? false,
    devTools,
  });
  return { watch: bridge.watch, disconnect: bridge.disconnect };
}
