import type { AnyStateNode, StateValue } from 'xstate';

/** The active states that hold no others, in the chart's order. */
export function leavesOf(node: AnyStateNode, value: StateValue | undefined): AnyStateNode[] {
  if (typeof value === 'string') return [node.states[value]!];
  const inner = Object.entries(node.states).flatMap(([key, child]) =>
    value?.[key] ? leavesOf(child, value[key]) : [],
  );
  return inner.length ? inner : [node];
}

/** The reverse of `leavesOf`. Undefined unless these are exactly the leaves of a state that the chart can be in. */
export function stateValueOf(root: AnyStateNode, leaves: readonly AnyStateNode[]): StateValue | undefined {
  const holds = (node: AnyStateNode): boolean => leaves.some((leaf) => lineOf(leaf).includes(node));
  let complete = true;
  const build = (node: AnyStateNode): StateValue => {
    const children = Object.values(node.states);
    if (!children.length) return {};
    const active = node.type === 'parallel' ? children : children.filter(holds).slice(0, 1);
    if (!active.length) complete = false;
    if (node.type !== 'parallel' && active[0]?.type === 'atomic') return active[0].key;
    return Object.fromEntries(active.map((child) => [child.key, build(child)]));
  };
  const value = build(root);
  const found = leavesOf(root, value);
  return complete && found.length === leaves.length && found.every((leaf, i) => leaf === leaves[i]) ? value : undefined;
}

/** A state and those that hold it, innermost first. */
export function lineOf(node: AnyStateNode): AnyStateNode[] {
  return node.parent ? [node, ...lineOf(node.parent)] : [node];
}

/** Every state that holds no others. */
export function allLeaves(node: AnyStateNode): AnyStateNode[] {
  const children = Object.values(node.states);
  return children.length ? children.flatMap(allLeaves) : [node];
}
