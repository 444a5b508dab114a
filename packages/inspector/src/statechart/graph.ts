import type { ELK, ElkExtendedEdge, ElkNode } from 'elkjs/lib/elk-api.js';
import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { nameOf } from '../bridges/definition.js';
import { lineOf } from '../history/run.js';

/** One line of text about transitions: `event [guard] rest`. */
export interface Rule {
  readonly transitions: readonly AnyTransitionDefinition[];
  readonly event: string;
  readonly guard: string;
  readonly rest: string;
}

/** A machine laid out. Every coordinate is from the chart's own top left. */
export interface Graph {
  readonly width: number;
  readonly height: number;
  /** Outermost first. The rules are those that are not drawn as arrows. */
  readonly states: readonly { node: AnyStateNode; box: ElkNode; rules: readonly Rule[] }[];
  readonly arrows: readonly { edge: ElkExtendedEdge; rules: readonly Rule[] }[];
}

// In px, for the chart's monospaced type.
export const LINE = 13;
export const TITLE = 22;
export const INSET = 8;
const LETTER = 6.65;

function ruleOf(transition: AnyTransitionDefinition, rest = ''): Rule {
  const event = transition.eventType.replace(/^xstate\.(after\.\d+|done|error).*/, '$1');
  return { transitions: [transition], event, guard: nameOf(transition.guard), rest };
}

const widthOf = ({ event, guard, rest }: Rule): number =>
  LETTER * [event, guard && `✓${guard}`, rest].filter(Boolean).join(' ').length;

/** Sorts a state's transitions into arrows, and rules to write inside it. */
function rulesOf(node: AnyStateNode, arrow: (to: AnyStateNode, rule: Rule) => void): Rule[] {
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
      if (related) rules.push(ruleOf(transition, `→ ${target.key}`));
      else arrow(target, ruleOf(transition));
    }
  }
  const events = [...new Set(plain.map(({ eventType }) => eventType))].filter(Boolean);
  if (events.length) rules.push({ transitions: plain, event: `on ${events.join(', ')}`, guard: '', rest: '' });
  return rules;
}

const SPACING = {
  'elk.spacing.nodeNode': '12',
  'elk.spacing.edgeNode': '8',
  'elk.spacing.edgeEdge': '7',
  'elk.spacing.edgeLabel': '1',
  'elk.layered.spacing.nodeNodeBetweenLayers': '8',
  'elk.layered.spacing.edgeNodeBetweenLayers': '8',
  'elk.layered.spacing.edgeEdgeBetweenLayers': '6',
  'elk.layered.nodePlacement.strategy': 'NETWORK_SIMPLEX',
};

async function layOutOneWay(elk: ELK, machine: AnyStateMachine, direction: 'RIGHT' | 'DOWN'): Promise<Graph> {
  const states: Graph['states'][number][] = [];
  const arrows = new Map<string, { from: string; to: string; rules: Rule[] }>();
  const boxFor = (node: AnyStateNode): ElkNode => {
    const rules = rulesOf(node, (target, rule) => {
      const id = `${node.id} → ${target.id}`;
      arrows.set(id, { from: node.id, to: target.id, rules: [...(arrows.get(id)?.rules ?? []), rule] });
    });
    const width = 2 * INSET + Math.max(7.3 * node.key.length + 12, ...rules.map(widthOf));
    const height = TITLE + rules.length * LINE + 4;
    const box: ElkNode = { id: node.id, width, height };
    states.push({ node, box, rules });
    const children = Object.values(node.states).map(boxFor);
    if (!children.length) return box;
    // The layout turns a holder's least size along with the direction.
    const least = direction === 'DOWN' && node.parent ? `(${height},${width})` : `(${width},${height})`;
    const layoutOptions = {
      ...SPACING,
      'elk.padding': `[top=${height},left=${INSET},bottom=${INSET},right=${INSET}]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      'elk.nodeSize.minimum': least,
    };
    return Object.assign(box, { children, layoutOptions });
  };
  const root = boxFor(machine.root);
  root.edges = [...arrows].map(([id, { from, to, rules }]) => ({
    id,
    sources: [from],
    targets: [to],
    labels: [{ text: id, width: Math.max(...rules.map(widthOf)) + 2, height: rules.length * LINE }],
  }));
  root.layoutOptions = {
    ...root.layoutOptions,
    'elk.algorithm': 'layered',
    'elk.direction': direction,
    'elk.hierarchyHandling': 'INCLUDE_CHILDREN',
    'elk.json.shapeCoords': 'ROOT',
    'elk.json.edgeCoords': 'ROOT',
  };
  const placed = await elk.layout(root);
  const flatten = (box: ElkNode): ElkNode[] => [box, ...(box.children ?? []).flatMap(flatten)];
  const boxes = new Map(flatten(placed).map((box) => [box.id, box]));
  return {
    width: Math.max(placed.width!, 2 * INSET + Math.max(0, ...states[0]!.rules.map(widthOf))),
    height: placed.height!,
    states: states.map((state) => ({ ...state, box: boxes.get(state.node.id)! })),
    arrows: (placed.edges ?? []).map((edge) => ({ edge, rules: arrows.get(edge.id)!.rules })),
  };
}

let engine: Promise<ELK> | undefined;
const graphs = new WeakMap<AnyStateMachine, Promise<readonly Graph[]>>();

async function loadEngine(): Promise<ELK> {
  const loaded: unknown = await import('elkjs/lib/elk.bundled.js');
  const { default: Elk } = loaded as { default: new () => ELK };
  return new Elk();
}

/** A machine laid out across and down, for the caller to take whichever fits. The layout library loads on first use. */
export function layOut(machine: AnyStateMachine): Promise<readonly Graph[]> {
  if (!graphs.has(machine)) {
    const both = (elk: ELK): Promise<Graph[]> =>
      Promise.all([layOutOneWay(elk, machine, 'RIGHT'), layOutOneWay(elk, machine, 'DOWN')]);
    graphs.set(machine, (engine ??= loadEngine()).then(both));
  }
  return graphs.get(machine)!;
}
