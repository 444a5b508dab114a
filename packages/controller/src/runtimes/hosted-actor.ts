import {
  Actor,
  type ActorOptions,
  type AnyActorLogic,
  type AnyEventObject,
  type Observer,
  type Subscription,
  toObserver,
} from 'xstate';

/** How an actor's dealings with the host pass through the object that the actor belongs to. */
export interface Host {
  /** Takes an event that the host sent straight to the actor. */
  send(event: AnyEventObject): void;
  /** Runs a callback of the host once the present call has ended. */
  later(job: () => void): void;
}

/** An ordinary actor, except that what the host does to it, or from its subscriptions, is recorded like any call. */
export class HostedActor extends Actor<AnyActorLogic> {
  constructor(
    logic: AnyActorLogic,
    options: ActorOptions<AnyActorLogic>,
    private readonly host: Host,
  ) {
    super(logic, options);
  }

  /** For the simulation's own events. */
  post(event: AnyEventObject): void {
    super.send(event);
  }

  /** For the simulation's own ears: hears all that is emitted, at once. */
  listen(handler: (event: AnyEventObject) => void): void {
    super.on('*', handler);
  }

  override send(event: AnyEventObject): void {
    this.host.send(event);
  }

  override on(type: string, handler: (event: never) => void): Subscription {
    return this.delayed(handler, (waiting) => super.on(type, waiting as never));
  }

  override subscribe(
    first?: Observer<never> | ((snapshot: never) => void),
    error?: (error: unknown) => void,
    complete?: () => void,
  ): Subscription {
    const observer = toObserver(first, error, complete);
    return this.delayed(observer.next, (next) => super.subscribe({ ...observer, next } as never));
  }

  private delayed<T>(handler: ((value: T) => void) | undefined, start: (waiting: (value: T) => void) => Subscription) {
    const subscription = start((value) => this.host.later(() => handler?.(value)));
    return {
      unsubscribe(): void {
        handler = undefined;
        subscription.unsubscribe();
      },
    };
  }
}
