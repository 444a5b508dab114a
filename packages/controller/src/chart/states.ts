import type { StateValue } from 'xstate';
import { checkChoice, checkEach, refuse } from '../checks/check.js';

/** A state of our chart, or a state node of any XState machine. */
interface Node<Self> {
  readonly key: string;
  readonly type: string;
  readonly parent?: Self | undefined;
  readonly states: Record<string, Self>;
}

/** A state and those that hold it, innermost first. */
export function ancestry<N extends Node<N>>(node: N): N[] {
  return node.parent ? [node, ...ancestry(node.parent)] : [node];
}

/** The active states that hold no others, in the chart's order. `pick` gives a compound state's active child. */
export function descend<N extends Node<N>>(node: N, pick: (children: N[], parent: N) => N[]): N[] {
  const children = Object.values(node.states);
  const active = node.type === 'parallel' || !children.length ? children : pick(children, node);
  return active.length ? active.flatMap((child) => descend(child, pick)) : [node];
}

/** The innermost states of an XState state value. */
export function leavesOf<N extends Node<N>>(node: N, value: StateValue | undefined): N[] {
  if (typeof value === 'string') return [node.states[value]!];
  const inner = Object.entries(node.states).flatMap(([key, child]) =>
    value?.[key] ? leavesOf(child, value[key]) : [],
  );
  return inner.length ? inner : [node];
}

/** The reverse of `leavesOf`. */
export function stateValueOf<N extends Node<N>>(node: N, leaves: readonly N[]): StateValue {
  const active = Object.values(node.states).filter((child) => leaves.some((leaf) => ancestry(leaf).includes(child)));
  if (node.type !== 'parallel' && active[0]?.type === 'atomic') return active[0].key;
  return Object.fromEntries(active.map((child) => [child.key, stateValueOf(child, leaves)]));
}

/** Reads stored names of innermost states. They must be exactly those of a state that the chart can be in. */
export function readLeaves<N extends Node<N>>(
  field: string,
  names: unknown,
  root: N,
  nameOf: (leaf: N) => string,
): N[] {
  const known = descend(root, (children) => children);
  const choices = known.map(nameOf);
  const leaves = checkEach(field, names, (item, name) => known[choices.indexOf(checkChoice(item, name, choices))]!);
  const active = leaves.flatMap(ancestry);
  const found = descend(root, (children) => children.filter((child) => active.includes(child)).slice(0, 1));
  if (found.length === leaves.length && found.every((leaf, i) => leaf === leaves[i])) return leaves;
  return refuse(field, String(names), 'one innermost state for each region');
}
