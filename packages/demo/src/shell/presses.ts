import type { Press } from '@surefoot/controller/input';
import { isInLevel, screenOf } from './machine.js';
import { confirmKeys, padButtons } from './menu/menus.js';
import type { Shell } from './shell.js';

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Decides who gets each key, button, click and tap, before anything else on the page sees it:
 *
 * 1. Nobody, if it was meant for the screen before.
 * 2. A panel or a page outside `root`, while that has the focus.
 * 3. In a level, the game, for every key that it uses. Tab and Enter are left for the buttons over it.
 * 4. Otherwise the menu.
 */
export class Presses {
  /** What is known of the pointer press that is under way. */
  private gesture = { hasChanged: false, isSpent: false };

  constructor(
    private readonly root: HTMLElement,
    private readonly shell: Shell,
  ) {
    const first = { capture: true };
    window.addEventListener('keydown', (event) => this.onKey(event), first);
    window.addEventListener('pointerdown', (event) => this.onPointerDown(event), first);
    window.addEventListener('pointerup', (event) => this.onPointerUp(event), first);
    for (const type of ['mousedown', 'click', 'dblclick'] as const) {
      window.addEventListener(type, (event) => this.onMouse(event), first);
    }
    shell.session.controls.onPress((press) => this.onControl(press));
  }

  private get inLevel(): boolean {
    return isInLevel(screenOf(this.shell.app));
  }

  private get hasFocus(): boolean {
    return document.activeElement === document.body || this.root.contains(document.activeElement);
  }

  private onKey(event: KeyboardEvent): void {
    const { session, menus, strays } = this.shell;
    const { bindings } = session.controls;
    const isHeldOver = strays.isHeldOver(event);
    if (this.inLevel) {
      const isGameKey = Object.values(bindings).some(({ keys }) => keys.includes(event.code));
      return this.onKeyInLevel(event, isGameKey);
    }
    if (isHeldOver) return swallow(event);
    if (!this.hasFocus) return;
    const isJump = bindings.jump.keys.includes(event.code);
    if ((isJump || confirmKeys.includes(event.code)) && strays.isTooSoon(isJump ? 'play' : 'choose')) swallow(event);
    else menus.onKey(event);
  }

  private onKeyInLevel(event: KeyboardEvent, isGameKey: boolean): void {
    const { activeElement: control } = document;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    // Shift may be on its way to Shift+Tab.
    if (!(control instanceof HTMLElement) || !this.root.contains(control) || isShortcut || event.key === 'Shift')
      return;
    if (isGameKey) {
      // The event's target is fixed, and the controls leave a list's or a button's keys alone. So it is sent anew.
      swallow(event);
      control.blur();
      document.body.dispatchEvent(new KeyboardEvent('keydown', event));
    } else if (event.key === 'Enter' && control instanceof HTMLSelectElement) {
      event.preventDefault();
      control.showPicker?.();
    }
  }

  /** What the game's controls report: the gamepad, touch controls, and keys that the menu has left alone. */
  private onControl(press: Press<string>): void {
    const { app, menus, strays, toolbox } = this.shell;
    if (this.inLevel) {
      if (press.actions.includes('pause')) app.send({ type: 'pause' });
    } else if (toolbox.coversGame) {
      // A page needs a keyboard, but a gamepad that got there must be able to leave.
      if (press.button === padButtons.back) toolbox.askToClose();
    } else if (press.device === 'gamepad') {
      const chooses = press.button === padButtons.confirm || press.button === padButtons.back;
      if (!chooses || !strays.isTooSoon('play')) menus.press(press);
    } else if (press.device === 'keyboard' && this.hasFocus) menus.press(press);
  }

  private onPointerDown(event: PointerEvent): void {
    const { strays } = this.shell;
    const { hasChanged, repeats } = strays.notePointer(event);
    const isTooSoon = event.pointerType === 'touch' && !this.inLevel && strays.isTooSoon('play');
    this.gesture = { hasChanged, isSpent: (hasChanged && repeats) || isTooSoon };
    if (this.gesture.isSpent) swallow(event);
  }

  /** A browser makes no click of a second finger, as when Pause is tapped while a thumb is on the pad. */
  private onPointerUp({ pointerType, isPrimary, target, clientX, clientY }: PointerEvent): void {
    const button = target instanceof Element ? target.closest('button') : null;
    if (pointerType !== 'touch' || isPrimary || this.gesture.isSpent || !button || !this.root.contains(button)) return;
    if (!button.contains(document.elementFromPoint(clientX, clientY))) return;
    this.gesture.isSpent = true;
    button.click();
  }

  private onMouse(event: MouseEvent): void {
    const { hasChanged, isSpent } = this.gesture;
    // `detail` counts a pointer's clicks, and is 0 for one made by a key or by code.
    if (event.detail > 0 && (isSpent || (hasChanged && event.detail === 2))) swallow(event);
  }
}
