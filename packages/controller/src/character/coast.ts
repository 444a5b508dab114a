import type { AnyMachineSnapshot, StateValue } from 'xstate';
import type { Configuration, Tables } from '../chart/compile.js';
import { choose } from '../chart/runner.js';
import { leavesOf } from '../chart/states.js';
import type { Context } from './context.js';
import type { Env } from './env.js';

/** XState's own interpreter. */
export type Interpret = (snapshot: AnyMachineSnapshot, event: { readonly type: string }) => AnyMachineSnapshot;

/** An event that no state takes, after which XState still follows the `always` transitions. */
const SETTLE = { type: 'settle' };

const configurations = new WeakMap<object, Configuration<Context, Env>>();

/** The tables' entry for the states that an XState snapshot is in. */
export function configurationOf(
  tables: Tables<Context, Env>,
  snapshot: AnyMachineSnapshot,
): Configuration<Context, Env> {
  const value = snapshot.value as StateValue;
  let found = typeof value === 'object' ? configurations.get(value) : undefined;
  found ??= tables.configuration(leavesOf(snapshot.machine.root, value));
  if (typeof value === 'object' && !configurations.has(value)) configurations.set(value, found);
  return found;
}

/**
 * An actor's tick. XState spends some 20 µs on the three phases even when nothing happens, so actions that
 * stay in the same state run here, on one draft. XState takes every change of state and every `always` transition.
 */
export function coast(
  tables: Tables<Context, Env>,
  snapshot: AnyMachineSnapshot,
  env: Env,
  interpret: Interpret,
): AnyMachineSnapshot {
  let configuration = configurationOf(tables, snapshot);
  let draft: Context | undefined;
  const handOver = (event: { readonly type: string }): void => {
    snapshot = interpret(draft ? { ...snapshot, context: draft } : snapshot, event);
    configuration = configurationOf(tables, snapshot);
    draft = undefined;
  };
  const queue = [tables.frequent];
  for (const event of queue) {
    const step = choose(configuration.on[event]!, draft ?? env.adopt(snapshot.context as Context), env);
    if (step === null) continue;
    if (step.transitions.some((transition) => transition.target)) {
      handOver({ type: tables.events[event]! });
      continue;
    }
    if (step.next === null) tables.plan(step, configuration);
    draft ??= env.draft(snapshot.context as Context);
    for (const action of step.actions) action(draft, env);
    env.trace?.(step.transitions);
    queue.push(...step.raises);
    if (choose(configuration.always, draft, env) !== null) handOver(SETTLE);
  }
  return draft ? { ...snapshot, context: draft } : snapshot;
}
