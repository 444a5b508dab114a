import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { nameOf } from '../bridges/definition.js';
import { lineOf } from '../history/run.js';

/** One line of text about transitions: `event guard rest`. */
export interface Rule {
  readonly transitions: readonly AnyTransitionDefinition[];
  readonly event: string;
  readonly guard: string;
  readonly rest: string;
  /** Where it leads, if that is drawn as an arrow. */
  readonly arrowTo?: AnyStateNode;
}

function ruleOf(transition: AnyTransitionDefinition, rest: string): Rule {
  const event = transition.eventType.replace(/^xstate\.(after\.\d+|done|error).*/, '$1');
  return { transitions: [transition], event, guard: nameOf(transition.guard), rest };
}

/** A state's transitions. Those with neither guard nor target share the last rule. */
export function rulesOf(node: AnyStateNode): Rule[] {
  const rules: Rule[] = [];
  const plain: AnyTransitionDefinition[] = [];
  for (const transition of [...[...node.transitions.values()].flat(), ...(node.always ?? [])]) {
    const actions = transition.actions.map(nameOf).filter(Boolean);
    if (!transition.target?.length) {
      if (transition.guard) rules.push(ruleOf(transition, actions.length ? `/ ${actions.join(', ')}` : ''));
      else plain.push(transition);
    }
    for (const target of transition.target ?? []) {
      // An arrow from a box to something inside or around it is hard to follow.
      const related = lineOf(target).includes(node) || lineOf(node).includes(target);
      rules.push({ ...ruleOf(transition, `→ ${target.key}`), arrowTo: related ? undefined : target });
    }
  }
  const events = [...new Set(plain.map(({ eventType }) => eventType))].filter(Boolean);
  if (events.length) rules.push({ transitions: plain, event: `on ${events.join(', ')}`, guard: '', rest: '' });
  return rules;
}

export const childrenOf = (node: AnyStateNode): AnyStateNode[] => Object.values(node.states);

/** A state and all that it holds, outermost first. */
export const statesOf = (node: AnyStateNode): AnyStateNode[] => [node, ...childrenOf(node).flatMap(statesOf)];

export const isInitial = (node: AnyStateNode): boolean =>
  node.parent?.type === 'compound' && node.parent.initial.target[0] === node;
