import type { Point } from '@surefoot/controller';
import { type Commands, keyOf } from './commands.js';
import type { Workbench } from './tools/workbench.js';
import type { Board } from './view/board.js';

const arrows: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** How far an arrow key pans, in CSS pixels. */
const panStep = 64;

/** Listens for the editor's keys while `root` shows and has no dialog open. */
export function listenToKeys(
  root: HTMLElement,
  bench: Workbench,
  board: Board,
  commands: Commands,
  signal: AbortSignal,
): void {
  const { hand, pointers, viewport } = board;
  const { keyCursor } = pointers;
  /** Someone who goes about by Tab keeps their place. For anyone else, the keys go back to the level after a control. */
  let isTabbing = false;

  function onArrow({ x, y }: Point, shift: boolean): void {
    const times = (step: number): Point => ({ x: x * step, y: y * step });
    if (keyCursor.at) keyCursor.move(times(shift ? 4 : 1));
    else if (bench.choices.selection.length === 0)
      viewport.pan(x * panStep * (shift ? 4 : 1), y * panStep * (shift ? 4 : 1));
    else if (!hand.busy) bench.nudgeSelection(times(shift ? 1 : bench.level.outline.tileSize / 2));
  }

  /** Each press backs out of one thing. A field has already taken the press that cancels what was typed in it. */
  function onEscape(isInField: boolean): void {
    if (isInField) board.focus();
    else if (hand.busy) hand.abandon();
    else if (keyCursor.at) keyCursor.hide();
    else if (bench.choices.selection.length > 0) bench.choose({ selection: [] });
    else commands.exit.run();
  }

  /** Returns whether the key is the editor's. */
  function handle(event: KeyboardEvent): boolean {
    const key = keyOf(event);
    const command = Object.values(commands).find(({ keys }) => keys.includes(key));
    const focused = event.target instanceof Element ? event.target : undefined;
    const isInField = focused?.matches('textarea, select, input:not([type=checkbox])') ?? false;
    if (key === 'Escape') {
      if (!event.repeat) onEscape(isInField);
      return true;
    }
    if (isInField) {
      const isEntered = key === 'Enter' && focused?.matches('input') && !event.defaultPrevented && !isTabbing;
      // Leaving the field applies it.
      if (isEntered || command === commands.save) board.focus();
      if (command !== commands.save) return false;
    }
    const arrow = arrows[key];
    if ((key === ' ' || key === 'Enter') && focused?.matches('button, summary, input')) return false;
    if (key === ' ') pointers.grab(true);
    else if (key === 'Enter') {
      if (!event.repeat) keyCursor.press(event.shiftKey);
    } else if (arrow) onArrow(arrow, event.shiftKey);
    else if (/^[1-9]$/.test(key)) bench.chooseLayer(Number(key) - 1);
    else if (!command) return false;
    else if (!event.repeat || command.repeats) {
      if (command.group !== 'View') hand.release();
      command.run();
    }
    return true;
  }

  // The document comes after the fields and before the game, which listens on the window. So the key that ends a test
  // play is seen while the editor is still hidden, and the one that leaves the editor never reaches the menu behind it.
  document.addEventListener(
    'keydown',
    (event) => {
      isTabbing ||= event.key === 'Tab';
      if (root.closest('[hidden]') || root.querySelector('dialog') || event.altKey || event.isComposing) return;
      if (!handle(event)) return;
      event.preventDefault();
      if (event.key === 'Escape') event.stopPropagation();
    },
    { signal },
  );
  const letGo = (key?: string): void => {
    if (key !== 'Enter') pointers.grab(false);
    if (key !== ' ') keyCursor.release();
  };
  window.addEventListener('keyup', ({ key }) => (key === ' ' || key === 'Enter') && letGo(key), { signal });
  window.addEventListener('blur', () => letGo(), { signal });
  root.addEventListener('pointerdown', () => void (isTabbing = false));
  // A list that was used with the mouse would otherwise take the next tool's letter as a choice.
  root.addEventListener('change', ({ target }) => target instanceof HTMLSelectElement && !isTabbing && board.focus());
  root.addEventListener('click', ({ detail, target }) => {
    const isControl = target instanceof Element && target.closest('button, summary, [type=checkbox]');
    // A tile or a thing is chosen to be used, so even the keyboard goes on to the level.
    const isSwatch = target instanceof Element && target.closest('.swatch');
    if ((isSwatch || (detail > 0 && isControl)) && !root.querySelector('dialog')) board.focus();
  });
}
