import { checkChoice, refuse } from '../checks/check.js';
import type { AnySignal } from './signals.js';

type Listener = (signal: AnySignal) => void;

/** Reports an error the way the platform reports one in an event listener, without stopping the caller. */
export function reportUncaught(error: unknown): void {
  if (typeof reportError === 'function') reportError(error);
  else console.error(error);
}

/** Users' listeners, and the signals that wait for them. They run outside the machine, so they cannot harm it. */
export class Listeners {
  readonly queue: AnySignal[] = [];
  private entries: readonly { readonly type: string; readonly listener: Listener }[] = [];
  private flushing = false;

  /** `known` holds the names that can be listened for, when those are fixed. */
  constructor(private readonly known?: readonly string[]) {}

  add(type: string, listener: unknown): () => void {
    if (this.known && type !== '*') checkChoice('signal', type, this.known);
    if (typeof listener !== 'function') refuse('listener', listener, 'a function');
    const entry = { type, listener: listener as Listener };
    this.entries = [...this.entries, entry];
    return () => {
      this.entries = this.entries.filter((each) => each !== entry);
    };
  }

  get any(): boolean {
    return this.entries.length > 0;
  }

  /** Signals caused by a listener wait their turn, so that everyone hears the same order. */
  readonly flush = (): void => {
    if (this.flushing) return;
    this.flushing = true;
    for (const signal of this.queue) {
      for (const entry of this.entries) {
        if ((entry.type !== signal.type && entry.type !== '*') || !this.entries.includes(entry)) continue;
        try {
          entry.listener(signal);
        } catch (error) {
          reportUncaught(error);
        }
      }
    }
    this.queue.length = 0;
    this.flushing = false;
  };
}
