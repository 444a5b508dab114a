import type { AnyActorRef } from 'xstate';
import type { State, Transition } from '../chart/chart.js';
import type { Context } from '../rules/context.js';
import type { CharacterEvent, Input } from '../rules/events.js';
import type { AnySignal } from '../rules/signals.js';

/** Hears transitions that were taken together, in the chart's order. */
export type Trace = (transitions: readonly Transition[]) => void;

/** One way to run the character's chart. */
export interface Runtime {
  readonly actor: AnyActorRef | undefined;
  readonly context: Context;
  /** The innermost active state of each region, movement first. */
  readonly leaves: readonly State[];
  /** The signals that have not been picked up yet. */
  readonly signals: AnySignal[];
  trace: Trace | undefined;
  tick(input: Input): void;
  send(event: CharacterEvent): void;
  /** The context, which from now on never changes. */
  keep(): Context;
  /** Jumps to a state without running an action. It never changes `context`. */
  load(leaves: readonly State[], context: Context): void;
  stop(): void;
}
