import type { AnyStateNode, AnyTransitionDefinition } from 'xstate';
import { setAttribute, setText } from '../panel/dom.js';
import type { Rule } from './rules.js';

/** How a machine stands. */
export interface Standing {
  /** Each region's innermost state, followed by those that hold it. */
  readonly active: readonly AnyStateNode[];
  readonly taken: readonly AnyTransitionDefinition[];
  readonly guards: Readonly<Record<string, boolean>>;
}

type Make = (attributes: Readonly<Record<string, string>>, ...children: string[]) => Element;

export const isTaken = (rules: readonly Rule[], { taken }: Standing): boolean =>
  rules.some(({ transitions }) => transitions.some((it) => taken.includes(it)));

/** The parts of a chart that light up. */
export class Lights {
  readonly states = new Map<AnyStateNode, Element>();
  private readonly marks: { readonly guard: string; readonly element: Element }[] = [];
  private readonly takeable: { readonly rules: readonly Rule[]; readonly element: Element }[] = [];

  /** Writes a rule into `line`. `span` makes the elements for its parts. */
  write<Line extends Element>(line: Line, rule: Rule, span: Make): Line {
    const { event, guard, rest } = rule;
    line.append(event);
    if (guard) {
      const mark = span({ 'data-guard': guard });
      this.marks.push({ guard, element: mark });
      line.append(event && ' ', mark, span({ class: 'guard' }, guard));
    }
    line.append(rest && ` ${rest}`);
    return this.whenTaken(line, [rule]);
  }

  whenTaken<Part extends Element>(element: Part, rules: readonly Rule[]): Part {
    this.takeable.push({ rules, element });
    return element;
  }

  light(standing: Standing): void {
    for (const [node, element] of this.states) setAttribute(element, 'aria-current', standing.active.includes(node));
    for (const { rules, element } of this.takeable) element.classList.toggle('taken', isTaken(rules, standing));
    for (const { guard, element } of this.marks) {
      const value = standing.guards[guard];
      setText(element, value === undefined ? '?' : value ? '✓' : '✗');
      setAttribute(element, 'data-value', value ?? 'unknown');
    }
  }
}
