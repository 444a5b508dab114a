import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';

/** The name of an action or guard, however it was written. */
export function nameOf(thing: unknown): string {
  if (typeof thing === 'string') return thing;
  return typeof thing === 'function' ? 'inline' : ((thing as { type?: string } | undefined)?.type ?? '');
}

/** A state as a config of plain JSON. XState 4 calls a guard `cond`. */
export function definitionOf(node: AnyStateNode, guardKey: 'guard' | 'cond'): object {
  const describe = ({ target, guard, actions }: AnyTransitionDefinition): object => ({
    target: target?.map(({ id }) => `#${id}`)[0],
    [guardKey]: guard ? nameOf(guard) : undefined,
    actions: actions.map(nameOf),
  });
  const children = Object.entries(node.states).map(([key, child]) => [key, definitionOf(child, guardKey)]);
  return {
    id: node.id,
    type: node.type,
    initial: node.type === 'compound' ? node.initial.target[0]?.key : undefined,
    entry: node.entry.map(nameOf),
    exit: node.exit.map(nameOf),
    on: Object.fromEntries([...node.transitions].map(([event, list]) => [event, list.map(describe)])),
    always: node.always?.map(describe),
    states: children.length ? Object.fromEntries(children) : undefined,
  };
}
