import type { Press } from '@surefoot/controller/input';
import { element } from '../../play/dom.js';
import { type Direction, nearest } from './nearest.js';

/** A menu. `draw` is called again whenever what it shows may have changed. */
export interface Screen {
  draw(): HTMLElement;
  /** Escape, or the gamepad's B. */
  back?(): void;
  /** The pause key, or the gamepad's Start. */
  start?(): void;
  /** Sees each key and gamepad button first, and returns true to keep it from the menu. */
  intercept?(press: { readonly key?: string; readonly button?: number }): boolean;
}

const arrowKeys: Readonly<Record<string, Direction>> = {
  ArrowLeft: 'left',
  ArrowRight: 'right',
  ArrowUp: 'up',
  ArrowDown: 'down',
};
/** In the standard mapping. The menus keep these whatever the game's actions are bound to. */
export const padButtons = { confirm: 0, back: 1, start: 9 };
const padArrows: Readonly<Record<number, Direction>> = { 12: 'up', 13: 'down', 14: 'left', 15: 'right' };
export const confirmKeys = ['Space', 'Enter', 'NumpadEnter'];
const focusable = ':is(button, input, select, textarea, summary, a[href]):not(:disabled)';
const typing = 'textarea, input:not([type=checkbox], [type=file])';

const nameOf = (control: Element): string =>
  control.getAttribute('data-name') ?? control.getAttribute('aria-label') ?? control.textContent ?? '';

/** Whether an arrow has nothing to do in a text field: there is no line above or below, or the caret is at that end. */
function leavesField(field: HTMLElement, direction: Direction): boolean {
  if (!(field instanceof HTMLInputElement)) return false;
  if (direction === 'left') return field.selectionStart === 0;
  return direction !== 'right' || field.selectionEnd === field.value.length;
}

/** Shows one screen at a time over the game, and moves the focus round it by keyboard, gamepad and mouse. */
export class Menus {
  readonly element = element('div', 'menus');
  private screen: Screen | undefined;
  /** What had the focus when each screen was left, so that Back lands where the player was. */
  private readonly lastFocus = new Map<string, string>();
  private name = '';

  constructor() {
    // A text field sees Escape first, and keeps it if there was typing to take back.
    this.element.addEventListener('keydown', (event) => {
      if (event.code === 'Escape' && !event.defaultPrevented) this.leave(event);
    });
    this.element.addEventListener('pointermove', ({ target, pointerType, movementX, movementY }) => {
      if (pointerType !== 'mouse' || (movementX === 0 && movementY === 0) || this.focused?.matches(`select, ${typing}`))
        return;
      if (target instanceof Element) target.closest('button')?.focus({ preventScroll: true });
    });
  }

  /** @param returning Whether the player is coming back to this screen from one that it opened. */
  show(name: string, screen: Screen | undefined, returning = false): void {
    if (this.focused) this.lastFocus.set(this.name, nameOf(this.focused));
    this.name = name;
    this.screen = screen;
    this.element.replaceChildren(...(screen ? [screen.draw()] : []));
    this.element.firstElementChild?.classList.add('arriving');
    this.focus(returning ? this.lastFocus.get(name) : undefined);
  }

  /** Draws the screen again, with the focus and the scrolling where they were. */
  refresh(): void {
    const { focused, scroller } = this;
    const drawn = this.screen?.draw();
    if (!drawn || drawn === this.element.firstElementChild) return;
    const top = scroller?.scrollTop;
    this.element.replaceChildren(drawn);
    this.scroller?.scrollTo({ top });
    if (focused || document.activeElement === document.body) this.focus(focused && nameOf(focused));
  }

  /** Focuses the control of that name, or else the screen's main one. */
  focus(name?: string): void {
    const { controls } = this;
    const named = controls.find((control) => nameOf(control) === name);
    const main =
      controls.find((control) => control.matches('[data-first]')) ??
      controls.find((control) => control.matches('.primary'));
    (named ?? main ?? controls[0])?.focus();
  }

  /** Takes what the game's controls report: the gamepad, and the keys that the player moves and jumps with. */
  press({ actions, key, button }: Press<string>): void {
    const { screen } = this;
    if (!screen || (key !== undefined && confirmKeys.includes(key))) return;
    if (button !== undefined && screen.intercept?.({ button })) return;
    const direction =
      button === undefined ? Object.values(arrowKeys).find((it) => actions.includes(it)) : padArrows[button];
    if (direction) this.move(direction);
    else if (button === undefined ? actions.includes('jump') : button === padButtons.confirm) this.activate();
    else if (button === padButtons.back) screen.back?.();
    else if (button === padButtons.start || actions.includes('pause')) screen.start?.();
  }

  /** Takes a key before the page does. The arrows always move the focus; a list opens with Enter or Space. */
  onKey(event: KeyboardEvent): void {
    const { screen, focused } = this;
    const { code, repeat } = event;
    if (!screen) return;
    if (event.ctrlKey || event.metaKey || event.altKey) {
      // A modifier may be bound to an action like any other key.
      if (/^(Control|Alt)/.test(code) && screen.intercept?.({ key: code })) event.preventDefault();
      return;
    }
    const direction = arrowKeys[code];
    if (focused?.matches(typing) && (event.shiftKey || !direction || !leavesField(focused, direction))) return;
    if (!repeat && screen.intercept?.({ key: code })) event.preventDefault();
    else if (direction) {
      event.preventDefault();
      this.move(direction);
    } else if (code === 'Escape') this.leave(event);
    else if (confirmKeys.includes(code)) this.confirm(event);
  }

  /** A button presses itself. This sees to the cases in which the browser would do too much or too little. */
  private confirm(event: KeyboardEvent): void {
    const { activeElement } = document;
    const opensList = activeElement instanceof HTMLSelectElement && event.code !== 'Space';
    if (!event.repeat && !opensList && activeElement !== document.body) return;
    event.preventDefault();
    if (event.repeat) return;
    if (opensList) activeElement.showPicker?.();
    else this.focus();
  }

  private get controls(): HTMLElement[] {
    return [...this.element.querySelectorAll<HTMLElement>(focusable)].filter((it) => it.getClientRects().length > 0);
  }

  private get focused(): HTMLElement | undefined {
    const active = document.activeElement;
    return active instanceof HTMLElement && this.element.contains(active) ? active : undefined;
  }

  private get scroller(): Element | null {
    return this.element.querySelector('.card-body');
  }

  private leave(event: KeyboardEvent): void {
    event.preventDefault();
    if (!event.repeat) this.screen?.back?.();
  }

  private activate(): void {
    const { focused } = this;
    if (!(focused instanceof HTMLSelectElement)) return focused ? focused.click() : this.focus();
    // A gamepad cannot work an open list, so it takes the next entry.
    focused.selectedIndex = (focused.selectedIndex + 1) % focused.length;
    focused.dispatchEvent(new Event('change', { bubbles: true }));
  }

  private move(direction: Direction): void {
    const { focused, scroller } = this;
    if (!focused) return this.focus();
    const others = this.controls.filter((control) => control !== focused);
    const boxes = others.map((control) => control.getBoundingClientRect());
    const next = others[nearest(focused.getBoundingClientRect(), boxes, direction)];
    next?.focus();
    // As Tab does. Typing then replaces the text, and one more arrow goes on to the next control.
    if (next instanceof HTMLInputElement) next.select();
    if (!next && (direction === 'up' || direction === 'down')) scroller?.scrollBy(0, direction === 'up' ? -60 : 60);
  }
}
