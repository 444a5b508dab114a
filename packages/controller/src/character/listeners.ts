import { refuse } from '../checks/check.js';
import type { AnySignal } from '../rules/signals.js';
import { Callbacks, reportUncaught } from '../world/calls.js';

type Listener = (signal: AnySignal) => void;

/** Users' listeners, and the signals that wait for them. They run outside the machine, so they cannot harm it. */
export class Listeners extends Callbacks {
  #entries: readonly { readonly type: string; readonly listener: Listener }[] = [];

  /** Returns the function that stops listening. */
  on(type: string, listener: unknown): () => void {
    if (typeof listener !== 'function') refuse('listener', listener, 'a function');
    const entry = { type, listener: listener as Listener };
    this.#entries = [...this.#entries, entry];
    return () => {
      this.#entries = this.#entries.filter((each) => each !== entry);
    };
  }

  get any(): boolean {
    return this.#entries.length > 0;
  }

  /** Queues a signal for those who listen when its turn comes. */
  tell(signal: AnySignal): void {
    this.add(() => {
      for (const entry of this.#entries) {
        if ((entry.type !== signal.type && entry.type !== '*') || !this.#entries.includes(entry)) continue;
        try {
          entry.listener(signal);
        } catch (error) {
          reportUncaught(error);
        }
      }
    });
  }

  clear(): void {
    this.#entries = [];
  }
}
