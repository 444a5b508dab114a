/** Draws the character's machine as a Mermaid diagram. Run as a script, it puts the diagram in the README. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createCharacterMachine } from '../packages/controller/src/index.js';
import { root } from './manifests.js';

/** The fields of an XState state node that the diagram needs. */
interface State {
  readonly key: string;
  readonly states: Record<string, State>;
  readonly initial: { readonly target: readonly State[] };
  readonly transitions: Map<string, readonly Transition[]>;
  readonly always?: readonly Transition[];
}

interface Transition {
  readonly eventType: string;
  readonly guard?: string;
  readonly target?: readonly State[];
  readonly actions: readonly string[];
}

function nesting(state: State): string[] {
  const children = Object.values(state.states);
  const inner = children.flatMap((child) =>
    Object.keys(child.states).length
      ? [`state ${child.key} {`, ...nesting(child).map((line) => `  ${line}`), '}']
      : [child.key],
  );
  return [`[*] --> ${state.initial.target[0]!.key}`, ...inner];
}

/** Mermaid cannot draw an arrow from a state to one inside it, so that leaves from each child that it can. */
function arrows(state: State): string[] {
  const children = Object.values(state.states);
  const holds = (holder: State, inner: State): boolean =>
    holder === inner || Object.values(holder.states).some((child) => holds(child, inner));
  const own = [...[...state.transitions.values()].flat(), ...(state.always ?? [])].flatMap(
    ({ eventType, guard, target, actions }) => {
      const to = target?.[0];
      if (!to) return [];
      const label = [eventType, guard && `[${guard}]`, eventType === 'decide' && `/ ${actions.join(', ')}`]
        .filter(Boolean)
        .join(' ');
      const sources = holds(state, to) ? children.filter((child) => !holds(child, to)) : [state];
      return sources.map((from) => `${from.key} --> ${to.key}: ${label}`);
    },
  );
  return [...own, ...children.flatMap(arrows)];
}

export function chartDiagram(): string {
  const chart = (createCharacterMachine() as unknown as { root: State }).root;
  return [
    '```mermaid',
    'stateDiagram-v2',
    ...[...nesting(chart), ...arrows(chart)].map((line) => `  ${line}`),
    '```',
  ].join('\n');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const readme = join(root, 'README.md');
  writeFileSync(readme, readFileSync(readme, 'utf8').replace(/```mermaid[^]*?```/, chartDiagram));
}
