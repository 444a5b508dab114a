import type { ElkPoint } from 'elkjs/lib/elk-api.js';
import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { colours, stateColour } from '../panel/colours.js';
import { setAttribute, setText, svg } from '../panel/dom.js';
import { type Graph, INSET, LINE, type Rule, TITLE } from './graph.js';

const CORNER = 5;

/** The point so far from `from` on the way to `to`, but no more than half way. */
function towards(from: ElkPoint, to: ElkPoint, distance: number): string {
  const part = Math.min(0.5, distance / (Math.hypot(to.x - from.x, to.y - from.y) || 1));
  return `${from.x + (to.x - from.x) * part} ${from.y + (to.y - from.y) * part}`;
}

function arrowThrough(points: readonly ElkPoint[]): SVGElement[] {
  const [before, end] = points.slice(-2) as [ElkPoint, ElkPoint];
  const bends = points.slice(1, -1).map((bend, i) => {
    return `L${towards(bend, points[i]!, CORNER)}Q${bend.x} ${bend.y} ${towards(bend, points[i + 2]!, CORNER)}`;
  });
  const angle = (Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI;
  return [
    svg('path', { d: `M${points[0]!.x} ${points[0]!.y}${bends.join('')}L${towards(end, before, 3)}` }),
    svg('polygon', { points: '0,0 -7,-3.5 -7,3.5', transform: `translate(${end.x} ${end.y}) rotate(${angle})` }),
  ];
}

/** A laid-out machine as SVG, with the parts that light up. */
export class Drawing {
  readonly element: SVGSVGElement;
  readonly states = new Map<AnyStateNode, SVGElement>();
  private readonly marks: { readonly guard: string; readonly element: SVGElement }[] = [];
  private readonly takeable: { readonly rules: readonly Rule[]; readonly element: SVGElement }[] = [];

  constructor(readonly graph: Graph) {
    this.element = svg('svg', { class: 'chart', viewBox: `0 0 ${graph.width} ${graph.height}` });
    for (const { node, box, rules } of graph.states) {
      const { x = 0, y = 0, width = 0, height = 0 } = box;
      const isHolder = !!box.children?.length;
      const isInitial = node.parent?.type === 'compound' && node.parent.initial.target[0] === node;
      const kinds = [isHolder && 'holder', rules.length && 'detailed', node.parent?.type === 'parallel' && 'region'];
      const group = svg('g', { class: ['state', ...kinds].filter(Boolean).join(' '), 'data-state': node.key });
      group.style.setProperty('--state', isHolder ? colours.accent : stateColour(node.key));
      if (node.parent) group.append(svg('rect', { x, y, width, height, rx: 6 }));
      if (isInitial) group.append(svg('circle', { cx: x + INSET + 2, cy: y + 13, r: 2.5 }));
      const left = x + INSET + (isInitial ? 10 : isHolder || rules.length ? 0 : 6);
      group.append(svg('text', { class: 'name', x: left, y: y + 17 }, node.key));
      this.element.append(group, ...this.lines(rules, x + INSET, y + TITLE - 1));
      this.states.set(node, group);
    }
    for (const { route, label, rules } of graph.arrows) {
      const { x = 0, y = 0 } = label;
      const element = svg('g', { class: 'edge' }, ...arrowThrough(route));
      this.takeable.push({ rules, element });
      this.element.append(element, ...this.lines(rules, x + 1, y));
    }
  }

  light(
    active: readonly AnyStateNode[],
    taken: readonly AnyTransitionDefinition[],
    guards: Readonly<Record<string, boolean>>,
  ): void {
    for (const [node, element] of this.states) setAttribute(element, 'aria-current', active.includes(node));
    for (const { rules, element } of this.takeable) {
      element.classList.toggle(
        'taken',
        rules.some(({ transitions }) => transitions.some((it) => taken.includes(it))),
      );
    }
    for (const { guard, element } of this.marks) {
      const value = guards[guard];
      setText(element, value === undefined ? '?' : value ? '✓' : '✗');
      setAttribute(element, 'data-value', value ?? 'unknown');
    }
  }

  private lines(rules: readonly Rule[], x: number, top: number): SVGElement[] {
    return rules.map((rule, i) => {
      const { event, guard, rest } = rule;
      const element = svg('text', { class: 'rule', x, y: top + i * LINE + 10 }, event);
      if (guard) {
        const mark = svg('tspan', { 'data-guard': guard });
        this.marks.push({ guard, element: mark });
        element.append(event && ' ', mark, svg('tspan', { class: 'guard' }, guard));
      }
      element.append(rest && ` ${rest}`);
      this.takeable.push({ rules: [rule], element });
      return element;
    });
  }
}
