import { checkChoice } from '../checks/check.js';
import { type CharacterEvent, type Input, NO_INPUT, type Shove } from '../rules/events.js';
import type { AnySignal } from '../rules/signals.js';
import type { Calls } from '../world/calls.js';
import { Listeners } from './listeners.js';
import { Member } from './member.js';

/** The game that a character belongs to. */
export interface Owner {
  /** Its name in replays and messages. */
  readonly id: string;
  /** Its number among the game's characters, the same after a restore. */
  readonly serial: number;
  /** Hears that a call has run, with the signals that it sent. */
  changed(signals: readonly AnySignal[]): void;
  /** Throws, since only the game may do this to its characters. */
  forbid(method: 'enter' | 'stop'): never;
}

/** Runs a character's calls one at a time, and tells its listeners when each has ended. */
export abstract class Runner extends Member {
  private readonly listeners = new Listeners();
  /** While one of its calls runs: the calls of the world that it began in. */
  busy: Calls | undefined = undefined;
  #stopped = false;

  constructor(readonly owner: Owner | undefined) {
    super(owner?.serial);
  }

  /** The same as `call`, written out so that a tick makes no closure. */
  step(input: Input = NO_INPUT): void {
    if (this.busy !== undefined || this.#stopped) return this.#postpone(this.step.bind(this, input));
    const calls = (this.busy = this.env.world.calls);
    calls.depth++;
    try {
      if (this.env.world.bodies === undefined) this.runtime.tick(input);
      else this.#tickAmongBodies(input);
    } catch (error) {
      this.#fail(calls, error);
    }
    this.#finish(calls);
    if (!calls.idle) calls.end(this, 'step', input);
  }

  #tickAmongBodies(input: Input): void {
    const neighbour = this.neighbour ?? this.join(false)!;
    neighbour.begin();
    this.runtime.tick(input);
    neighbour.end();
  }

  shove(event: Shove): void {
    this.call(() => {
      this.neighbour!.begin(event.how);
      this.runtime.send(event as unknown as CharacterEvent);
      this.neighbour!.end();
    });
  }

  /** Runs one of the public calls. Without a `method` it is not recorded. */
  call(work: () => void, method?: string, ...args: unknown[]): void {
    if (this.busy !== undefined || this.#stopped) return this.#postpone(() => this.call(work, method, ...args));
    const calls = (this.busy = this.env.world.calls);
    calls.depth++;
    try {
      this.join(this.neighbour?.solid ?? false);
      work();
      this.neighbour?.show(this.context);
    } catch (error) {
      this.#fail(calls, error);
    }
    this.#finish(calls);
    calls.end(this, method, ...args);
  }

  /** A call from the middle of another waits for its end. */
  #postpone(job: () => void): void {
    if (!this.#stopped) this.later(job);
  }

  #fail(calls: Calls, error: unknown): never {
    this.runtime.signals.length = 0;
    this.#finish(calls);
    throw error;
  }

  #finish(calls: Calls): void {
    const { listeners, runtime } = this;
    const signals = runtime.signals.length === 0 ? runtime.signals : runtime.signals.splice(0);
    this.busy = undefined;
    if (signals.length !== 0 && listeners.any) {
      for (const signal of signals) listeners.tell(signal);
      calls.later(listeners.flush);
    }
    this.owner?.changed(signals);
    calls.depth--;
  }

  /** Runs a callback of the host once the present call has ended, in turn with the listeners. */
  later(job: () => void): void {
    this.listeners.add(job);
    (this.busy ?? this.world.calls).later(this.listeners.flush);
  }

  protected updateListening(): void {
    this.env.listening = !!this.runtime.actor || !!this.owner || this.listeners.any;
  }

  on(type: string, listener: unknown): () => void {
    if (type !== '*') checkChoice('signal', type, this.blueprint.signals);
    const stop = this.listeners.on(type, listener);
    this.updateListening();
    return () => {
      stop();
      this.updateListening();
    };
  }

  /** Makes later calls do nothing. Signals that are on their way are still heard. */
  retire(): void {
    this.#stopped = true;
    this.leave();
    this.later(() => this.listeners.clear());
  }
}
