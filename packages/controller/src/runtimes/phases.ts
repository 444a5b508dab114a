import type { AnyMachineSnapshot, StateValue } from 'xstate';
import type { State, Transition } from '../chart/chart.js';
import { ancestry, leavesOf } from '../chart/states.js';
import type { Blueprint } from '../rules/blueprint.js';
import { phases } from '../rules/chart.js';
import type { Action, Guard } from '../rules/env.js';
import type { Binding } from './binding.js';

/** What the active states hold for one event. */
interface Phase {
  /** The guards of the transitions that come before the plain one. If none holds, XState has nothing to decide. */
  readonly guards: readonly Guard[];
  /** The actions of the one transition with no guard and no target. Undefined if there is another with no guard. */
  readonly actions: readonly Action[] | undefined;
  readonly raises: readonly string[];
}

function phaseOf({ guards, actions }: Blueprint, leaves: readonly State[], event: string): Phase {
  const tried = new Set<Transition>();
  for (const leaf of leaves) {
    const list = ancestry(leaf).flatMap((state) => state.transitions.filter((each) => each.event === event));
    for (const each of list.slice(0, list.findIndex(({ guard }) => !guard) + 1 || undefined)) tried.add(each);
  }
  const sure = [...tried].filter(({ guard }) => !guard);
  const names = sure[0]?.actions ?? [];
  return {
    guards: [...tried].flatMap(({ guard }) => (guard ? [guards[guard]!] : [])),
    actions: sure.length > 1 || sure[0]?.target ? undefined : names.flatMap((name) => actions[name] ?? []),
    raises: names.flatMap((name) => phases[name as keyof typeof phases] ?? []),
  };
}

type Phases = Record<string, Phase>;

/** By state value, or by the list of states that it stands for. */
const known = new WeakMap<object, Phases>();

function phasesIn(blueprint: Blueprint, value: StateValue): Phases {
  const found = typeof value === 'object' && known.get(value);
  if (found) return found;
  const leaves = blueprint.chart.intern(leavesOf(blueprint.chart.root, value));
  const entries = (): [string, Phase][] =>
    ['tick', 'decide', 'move', ''].map((event) => [event, phaseOf(blueprint, leaves, event)]);
  if (!known.has(leaves)) known.set(leaves, Object.fromEntries(entries()));
  if (typeof value === 'object') known.set(value, known.get(leaves)!);
  return known.get(leaves)!;
}

/**
 * Runs a tick's three phases. In most of them no guard holds and no state changes, and XState would spend ten times
 * the tick's own cost finding that out. So it is given a phase only when there is something to decide.
 * `interpret` sends it one event; an event that the chart does not know runs just the `always` transitions.
 */
export function runPhases(
  { blueprint, env }: Binding,
  start: AnyMachineSnapshot,
  interpret: (snapshot: AnyMachineSnapshot, type: string) => AnyMachineSnapshot,
): AnyMachineSnapshot {
  const holds = (guard: Guard): boolean => guard(env.context, env);
  let snapshot = start;
  let all = phasesIn(blueprint, start.value as StateValue);
  for (const type of ['tick', ...all.tick!.raises]) {
    const { guards, actions } = all[type]!;
    const decides = !actions || guards.some(holds);
    if (!decides) for (const action of actions) action(env.context, env);
    if (!decides && (actions.length === 0 || !all['']!.guards.some(holds))) continue;
    snapshot = interpret(snapshot, decides ? type : 'settle');
    all = phasesIn(blueprint, snapshot.value as StateValue);
  }
  return snapshot;
}
