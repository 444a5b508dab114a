import type { Rect } from '@surefoot/controller';
import type { AnyStateMachine, AnyStateNode } from 'xstate';
import { colours, stateColour } from '../panel/colours.js';
import { html, svg } from '../panel/dom.js';
import { arrowThrough } from './arrow.js';
import { isTaken, Lights, type Standing } from './lights.js';
import { Router } from './router.js';
import { childrenOf, isInitial, type Rule, rulesOf, statesOf } from './rules.js';

interface Part {
  readonly box: HTMLElement;
  readonly name: HTMLElement;
  readonly rules: readonly Rule[];
  readonly list: HTMLElement;
}

interface Arrow {
  readonly element: SVGElement;
  readonly rules: readonly Rule[];
}

const depthOf = (node: AnyStateNode): number => Math.max(0, ...childrenOf(node).map((child) => 1 + depthOf(child)));

/**
 * A machine of any size, in little room. Every state keeps its place, and only the active ones are unfolded: their
 * ways out are drawn as arrows, and their rules are listed below. One more state can be picked to unfold.
 */
export class FoldedChart {
  readonly element: HTMLElement;
  readonly lights = new Lights();
  private readonly map = html('div', { class: 'map' });
  private readonly edges = svg('svg', { 'aria-hidden': 'true' });
  private readonly lists = html('div', { class: 'rules' });
  private readonly parts = new Map<AnyStateNode, Part>();
  /** By the states that are unfolded, for the present size. */
  private readonly routed = new Map<string, readonly Arrow[]>();
  private arrows: readonly Arrow[] = [];
  private picked: AnyStateNode | undefined;
  private size = '';
  private unfolded = '';

  constructor(private readonly machine: AnyStateMachine) {
    this.map.append(this.boxFor(machine.root), this.edges);
    this.element = html('div', { class: 'folded' }, this.map, this.lists);
  }

  update(standing: Standing): void {
    const size = `${this.map.offsetWidth} ${this.map.offsetHeight}`;
    const open = [...new Set([...(this.picked ? [this.picked] : []), ...standing.active])];
    // A state that holds several regions goes after all of them.
    open.sort((a, b) => Number(a.type === 'parallel') - Number(b.type === 'parallel'));
    const unfolded = JSON.stringify([this.picked?.id, ...open.map(({ id }) => id)]);
    if (size !== this.size) this.routed.clear();
    if (size !== this.size || unfolded !== this.unfolded) this.unfold(open, unfolded);
    this.size = size;
    this.lights.light(standing);
    for (const { element, rules } of this.arrows) element.classList.toggle('taken', isTaken(rules, standing));
  }

  /** Moves the pick through the states, and past either end to none. */
  pickNext(by: 1 | -1): void {
    const ring = [undefined, ...statesOf(this.machine.root)];
    this.picked = ring.at((ring.indexOf(this.picked) + by) % ring.length);
  }

  private boxFor(node: AnyStateNode): HTMLElement {
    // The small ones go first, and share a row with the name.
    const children = childrenOf(node).sort((a, b) => depthOf(a) - depthOf(b));
    const name = html('span', { class: isInitial(node) ? 'name initial' : 'name', 'data-state': node.key }, node.key);
    name.addEventListener('click', () => (this.picked = this.picked === node ? undefined : node));
    const kinds = [children.length ? 'holder' : 'leaf', node.parent?.type === 'parallel' ? 'region' : ''];
    const box = html('div', { class: kinds.join(' ') }, name, ...children.map((child) => this.boxFor(child)));
    const rules = rulesOf(node);
    const lines = rules.map((rule) =>
      this.lights.write(html('li', { class: 'rule' }), rule, (...parts) => html('span', ...parts)),
    );
    const list = html('ul', { hidden: '' }, html('li', { class: 'from' }, `in ${node.key}`), ...lines);
    for (const element of [box, list])
      element.style.setProperty('--state', children.length ? colours.accent : stateColour(node.key));
    this.lists.append(list);
    this.lights.states.set(node, name);
    this.parts.set(node, { box, name, rules, list });
    return box;
  }

  private unfold(open: readonly AnyStateNode[], key: string): void {
    this.unfolded = key;
    if (!this.routed.has(key)) this.routed.set(key, this.route(this.picked ? [this.picked] : open));
    this.arrows = this.routed.get(key)!;
    this.edges.replaceChildren(...this.arrows.map(({ element }) => element));
    for (const [node, { box, rules, list }] of this.parts) {
      list.hidden = !open.includes(node) || (rules.length === 0 && node !== this.picked);
      box.classList.toggle('picked', node === this.picked);
    }
    this.lists.prepend(...open.map((node) => this.parts.get(node)!.list));
  }

  private route(sources: readonly AnyStateNode[]): Arrow[] {
    const corner = this.map.getBoundingClientRect();
    const placeOf = (element: Element): Rect => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x - corner.x, y: y - corner.y, width, height };
    };
    const parts = [...this.parts.values()];
    const router = new Router(
      corner,
      parts.map(({ name }) => placeOf(name)),
      parts.map(({ box }) => placeOf(box)),
    );
    return sources.flatMap((source) => {
      const { box, rules } = this.parts.get(source)!;
      return [...new Set(rules.map(({ arrowTo }) => arrowTo))].flatMap((target) => {
        const way = target && router.route(placeOf(box), placeOf(this.parts.get(target)!.box));
        return way ? [{ element: arrowThrough(way), rules: rules.filter(({ arrowTo }) => arrowTo === target) }] : [];
      });
    });
  }
}
