import { element } from '../../play/dom.js';
import { button, withAttributes } from '../../shell/menu/widgets.js';
import { type IconName, icon } from './icons.js';

/** A piece of a panel. It is updated in place, so that it keeps the focus. */
export interface Part {
  readonly element: HTMLElement;
  refresh?(): void;
}

export function group(tag: string, className: string, ...children: (Part | HTMLElement | false | undefined)[]): Part {
  const parts = children.flatMap((child): Part[] =>
    !child ? [] : child instanceof HTMLElement ? [{ element: child }] : [child],
  );
  return {
    element: element(tag, className, ...parts.map((part) => part.element)),
    refresh: () => parts.forEach((part) => part.refresh?.()),
  };
}

export function section(title: string, ...children: Parameters<typeof group>[2][]): Part {
  const made = group('section', '', element('h2', '', title), ...children);
  made.element.ariaLabel = title;
  return made;
}

/** A part that is made afresh whenever one of the values that it depends on is a different one. */
export function rebuilt(dependencies: () => readonly unknown[], make: () => Part | undefined): Part {
  const holder = element('div', 'editor-slot');
  let [made, part]: [readonly unknown[] | undefined, Part | undefined] = [undefined, undefined];
  return {
    element: holder,
    refresh() {
      const now = dependencies();
      if (now.length !== made?.length || now.some((value, index) => value !== made?.[index])) {
        made = now;
        part = make();
        holder.replaceChildren(...(part ? [part.element] : []));
      }
      part?.refresh?.();
    },
  };
}

export function named(control: HTMLElement, label: string, tip = label): HTMLElement {
  return withAttributes(control, { 'aria-label': label, title: tip });
}

export function iconButton(name: IconName, label: string, onClick: () => void): HTMLElement {
  return named(button(icon(name), onClick, 'icon'), label);
}

export function pressable(control: HTMLElement, isPressed: () => boolean): Part {
  return { element: control, refresh: () => void (control.ariaPressed = String(isPressed())) };
}

/** Opens the browser's file picker. Nothing is called if it is cancelled. */
export function pickFiles(accept: string, take: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true, accept });
  input.addEventListener('change', () => input.files?.length && take([...input.files]));
  input.click();
}

/** Shows a modal dialog, which Escape closes too. */
export function showDialog(
  parent: HTMLElement,
  title: string,
  fill: (close: () => void) => (HTMLElement | undefined)[],
): void {
  const dialog = Object.assign(document.createElement('dialog'), { ariaLabel: title });
  const close = (): void => {
    dialog.close();
    dialog.remove();
  };
  const header = element('header', '', element('h2', '', title), iconButton('close', 'Close', close));
  dialog.append(header, ...fill(close).filter((child) => child !== undefined));
  dialog.addEventListener('close', close);
  parent.append(dialog);
  dialog.showModal();
}
