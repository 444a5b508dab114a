/** Hears each call that the host makes, after it took effect. Recorders and inspectors use it. */
export type Tap = (source: object, method: string, args: readonly unknown[]) => void;

/** Reports an error the way the platform reports one in an event listener, without stopping the caller. */
export function reportUncaught(error: unknown): void {
  if (typeof reportError === 'function') reportError(error);
  else console.error(error);
}

/**
 * The calls on one world and on all that is in it. A call made inside another is the simulation's own. Any other is
 * the host's: it is input, so taps hear it. The host's callbacks wait until then, so their calls are input too.
 */
export class Calls {
  /** How many calls are running. */
  depth = 0;
  taps: readonly Tap[] = [];
  /** A game's rules, which answer each of the host's calls before it ends. */
  rules: (() => void) | undefined = undefined;
  #waiting: (() => void)[] | undefined = undefined;

  /** Whether the end of a call would do nothing. */
  get idle(): boolean {
    return this.#waiting === undefined && this.rules === undefined && this.taps.length === 0;
  }

  /** Runs `job` once the host's call has ended, or now if there is none. */
  later(job: () => void): void {
    if (this.depth === 0) job();
    else (this.#waiting ??= []).push(job);
  }

  /** Runs work as part of a call. */
  within<T>(work: () => T): T {
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }

  /** Runs a whole call. */
  run<T>(work: () => T, source?: object, method?: string, ...args: unknown[]): T {
    const result = this.within(work);
    this.end(source, method, ...args);
    return result;
  }

  /** Ends a call. Without a method it is not recorded. */
  end(source?: object, method?: string, ...args: unknown[]): void {
    if (this.depth !== 0) return;
    if (this.rules) this.within(this.rules);
    const waiting = this.#waiting;
    this.#waiting = undefined;
    if (method) for (const tap of this.taps) tap(source!, method, args);
    if (waiting) for (const job of waiting) job();
  }
}

/** Callbacks of the host, run in order after the present call. One that throws is reported and harms nothing. */
export class Callbacks {
  readonly #jobs: (() => void)[] = [];
  #running = false;

  get waiting(): boolean {
    return this.#jobs.length !== 0;
  }

  add(job: () => void): void {
    this.#jobs.push(job);
  }

  /** Callbacks caused by a callback wait their turn, so that everyone hears the same order. */
  readonly flush = (): void => {
    if (this.#running) return;
    this.#running = true;
    for (const job of this.#jobs) {
      try {
        job();
      } catch (error) {
        reportUncaught(error);
      }
    }
    this.#jobs.length = 0;
    this.#running = false;
  };
}
