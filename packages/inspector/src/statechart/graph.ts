import type { ELK, ElkExtendedEdge, ElkLabel, ElkNode, ElkPoint } from 'elkjs/lib/elk-api.js';
import type { AnyStateMachine, AnyStateNode } from 'xstate';
import { lineOf } from '../history/run.js';
import { childrenOf, type Rule, rulesOf, statesOf } from './rules.js';

/** A machine laid out. Every coordinate is from the chart's own top left. */
export interface Graph {
  readonly width: number;
  readonly height: number;
  /** Outermost first. The rules are those that are not drawn as arrows. */
  readonly states: readonly { node: AnyStateNode; box: ElkNode; rules: readonly Rule[] }[];
  readonly arrows: readonly { route: readonly ElkPoint[]; label: ElkLabel; rules: readonly Rule[] }[];
}

// In px, for the chart's monospaced type.
export const LINE = 13;
export const TITLE = 22;
export const INSET = 8;
const LETTER = 6.65;

const widthOf = ({ event, guard, rest }: Rule): number =>
  LETTER * [event, guard && `✓${guard}`, rest].filter(Boolean).join(' ').length;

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

type Direction = 'RIGHT' | 'DOWN';

interface Link {
  readonly from: AnyStateNode;
  readonly to: AnyStateNode;
  readonly rules: Rule[];
}

/** The innermost state that holds both ends. */
const holderOf = ({ from, to }: Link): AnyStateNode => lineOf(from).find((node) => lineOf(to).includes(node))!;

/** Arrows are laid out from the earlier state to the later, so that the chart reads in the order it was written. */
const isBackward = ({ from, to }: Link): boolean => from.order > to.order;

function edgeFor(id: string, link: Link): ElkExtendedEdge {
  const [first, second] = isBackward(link) ? [link.to, link.from] : [link.from, link.to];
  const label = { text: id, width: Math.max(...link.rules.map(widthOf)) + 2, height: link.rules.length * LINE };
  return { id, sources: [first.id], targets: [second.id], labels: [label] };
}

/** `way` is for the levels that no arrow leads into or out of. The rest run to the right, or arrows would cross titles. */
async function layOutOneWay(elk: ELK, machine: AnyStateMachine, way: Direction): Promise<Graph> {
  const { root } = machine;
  const links = new Map<string, Link>();
  const rules = new Map<AnyStateNode, Rule[]>();
  for (const from of statesOf(root)) {
    rules.set(from, []);
    for (const rule of rulesOf(from)) {
      const to = rule.arrowTo;
      const id = `${from.id} → ${to?.id}`;
      if (to) links.set(id, { from, to, rules: [...(links.get(id)?.rules ?? []), { ...rule, rest: '' }] });
      else rules.get(from)!.push(rule);
    }
  }
  const isSealed = (node: AnyStateNode): boolean =>
    [...links.values()].every((link) => {
      const holder = holderOf(link);
      return !lineOf(node).includes(holder) || (link.from.parent === holder && link.to.parent === holder);
    });

  const boxFor = (node: AnyStateNode): ElkNode => {
    const own = rules.get(node)!;
    const width = 2 * INSET + Math.max(7.3 * node.key.length + 12, ...own.map(widthOf));
    const height = TITLE + own.length * LINE + 4;
    const children = childrenOf(node).map(boxFor);
    if (!children.length) return { id: node.id, width, height };
    const direction = isSealed(node) ? way : 'RIGHT';
    const edges = [...links].filter(([, link]) => holderOf(link) === node).map(([id, link]) => edgeFor(id, link));
    const layoutOptions = {
      ...SPACING,
      'elk.algorithm': 'layered',
      'elk.direction': direction,
      'elk.hierarchyHandling': isSealed(node) ? 'SEPARATE_CHILDREN' : 'INCLUDE_CHILDREN',
      'elk.json.shapeCoords': 'ROOT',
      'elk.json.edgeCoords': 'ROOT',
      'elk.padding': `[top=${height},left=${INSET},bottom=${INSET},right=${INSET}]`,
      'elk.nodeSize.constraints': 'MINIMUM_SIZE',
      // The layout turns a holder's least size along with the direction.
      'elk.nodeSize.minimum': direction === 'DOWN' ? `(${height},${width})` : `(${width},${height})`,
    };
    return { id: node.id, children, edges, layoutOptions };
  };
  const placed = await elk.layout(boxFor(root));
  const flatten = (box: ElkNode): ElkNode[] => [box, ...(box.children ?? []).flatMap(flatten)];
  const boxes = new Map(flatten(placed).map((box) => [box.id, box]));
  const arrows = [...boxes.values()].flatMap(({ edges = [] }) => edges);
  return {
    width: Math.max(placed.width!, 2 * INSET + Math.max(0, ...rules.get(root)!.map(widthOf))),
    height: placed.height!,
    states: [...rules].map(([node, own]) => ({ node, rules: own, box: boxes.get(node.id)! })),
    arrows: arrows.map(({ id, sections = [], labels }) => {
      const link = links.get(id)!;
      const route = sections.flatMap(({ startPoint, bendPoints = [], endPoint }) => [
        startPoint,
        ...bendPoints,
        endPoint,
      ]);
      return { route: isBackward(link) ? route.reverse() : route, label: labels![0]!, rules: link.rules };
    }),
  };
}

let engine: Promise<ELK> | undefined;
const graphs = new WeakMap<AnyStateMachine, Promise<readonly Graph[]>>();

async function loadEngine(): Promise<ELK> {
  const loaded: unknown = await import('elkjs/lib/elk.bundled.js');
  const { default: Elk } = loaded as { default: new () => ELK };
  return new Elk();
}

/** A machine laid out in two ways, for the caller to take whichever fits. The layout library loads on first use. */
export function layOut(machine: AnyStateMachine): Promise<readonly Graph[]> {
  if (!graphs.has(machine)) {
    const both = (elk: ELK): Promise<Graph[]> =>
      Promise.all([layOutOneWay(elk, machine, 'DOWN'), layOutOneWay(elk, machine, 'RIGHT')]);
    graphs.set(machine, (engine ??= loadEngine()).then(both));
  }
  return graphs.get(machine)!;
}
