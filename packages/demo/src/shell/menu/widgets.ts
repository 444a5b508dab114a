import { element } from '../../play/dom.js';

type Child = Node | string | undefined | false;

/** Like `element`, but it leaves out the children that are not there. */
export function box(tag: string, className: string, ...children: Child[]): HTMLElement {
  return element(tag, className, ...children.filter((child) => child !== undefined && child !== false));
}

export function withAttributes<T extends Element>(
  target: T,
  attributes: Readonly<Record<string, string | boolean>>,
): T {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
  return target;
}

export function button(label: Child | Child[], onClick: () => void, className = ''): HTMLElement {
  const made = withAttributes(box('button', className, ...[label].flat()), { type: 'button' });
  made.addEventListener('click', onClick);
  return made;
}

/** Marks the control that has the focus when its screen opens. */
export function first(control: HTMLElement, isFirst = true): HTMLElement {
  control.toggleAttribute('data-first', isFirst);
  return control;
}

export function note(text: string | undefined, className = 'note'): HTMLElement | undefined {
  return text ? element('p', className, text) : undefined;
}

export function problem(text: string | undefined): HTMLElement | undefined {
  return text ? withAttributes(element('p', 'problem', text), { role: 'alert' }) : undefined;
}

export interface CardOptions {
  readonly title: string;
  readonly className?: string;
  /** Shown opposite the title. */
  readonly aside?: Node;
  /** Gives the card a Back button. */
  readonly back?: () => void;
}

/** A screen that is one card over the dimmed game. Its body scrolls if it must. */
export function card({ title, className = '', aside, back }: CardOptions, ...body: Child[]): HTMLElement {
  const header = box('header', '', element('h2', '', title), aside, back && button('Back', back, 'back'));
  const sheet = box('section', `card ${className}`, header, box('div', 'card-body', ...body));
  return element('div', 'screen veil', withAttributes(sheet, { role: 'dialog', 'aria-label': title }));
}

/** A whole row that turns something on and off. */
export function toggle(label: string, hint: string, on: boolean, set: (on: boolean) => void): HTMLElement {
  const words = box('span', 'words', element('span', '', label), hint !== '' && element('span', 'note', hint));
  const row = button([words, element('span', 'lever', on ? 'On' : 'Off')], () => set(!on), 'toggle');
  return withAttributes(row, { role: 'switch', 'aria-checked': on, 'aria-label': label, 'aria-description': hint });
}

/** A line of buttons, of which one is pressed. */
export function choice<T extends string | number>(
  label: string,
  options: readonly (readonly [T, string])[],
  chosen: T,
  choose: (value: T) => void,
): HTMLElement {
  const buttons = options.map(([value, text]) =>
    withAttributes(
      button(text, () => choose(value)),
      { 'aria-pressed': value === chosen, 'data-name': `${label} ${value}` },
    ),
  );
  return withAttributes(element('div', 'row choice', ...buttons), { role: 'group', 'aria-label': label });
}
