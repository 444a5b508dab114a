import { colours, stateColour } from '../panel/colours.js';
import { svg } from '../panel/dom.js';
import { arrowThrough } from './arrow.js';
import { type Graph, INSET, LINE, TITLE } from './graph.js';
import { Lights } from './lights.js';
import { isInitial, type Rule } from './rules.js';

/** A whole machine as SVG, with every transition. */
export class Drawing {
  readonly element: SVGSVGElement;
  readonly lights = new Lights();

  constructor(readonly graph: Graph) {
    this.element = svg('svg', { class: 'chart', viewBox: `0 0 ${graph.width} ${graph.height}` });
    for (const { node, box, rules } of graph.states) {
      const { x = 0, y = 0, width = 0, height = 0 } = box;
      const isHolder = !!box.children?.length;
      const kinds = [isHolder && 'holder', rules.length && 'detailed', node.parent?.type === 'parallel' && 'region'];
      const group = svg('g', { class: ['state', ...kinds].filter(Boolean).join(' '), 'data-state': node.key });
      group.style.setProperty('--state', isHolder ? colours.accent : stateColour(node.key));
      if (node.parent) group.append(svg('rect', { x, y, width, height, rx: 6 }));
      if (isInitial(node)) group.append(svg('circle', { cx: x + INSET + 2, cy: y + 13, r: 2.5 }));
      const left = x + INSET + (isInitial(node) ? 10 : isHolder || rules.length ? 0 : 6);
      group.append(svg('text', { class: 'name', x: left, y: y + 17 }, node.key));
      this.element.append(group, ...this.lines(rules, x + INSET, y + TITLE - 1));
      this.lights.states.set(node, group);
    }
    for (const { route, label, rules } of graph.arrows) {
      const { x = 0, y = 0 } = label;
      this.element.append(this.lights.whenTaken(arrowThrough(route), rules), ...this.lines(rules, x + 1, y));
    }
  }

  private lines(rules: readonly Rule[], x: number, top: number): SVGElement[] {
    return rules.map((rule, i) =>
      this.lights.write(svg('text', { class: 'rule', x, y: top + i * LINE + 10 }), rule, (...parts) =>
        svg('tspan', ...parts),
      ),
    );
  }
}
