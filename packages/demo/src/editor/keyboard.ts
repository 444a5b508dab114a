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
  function onArrow({ x, y }: Point, shift: boolean): void {
    const isPan = bench.choices.selection.length === 0;
    const step = isPan ? panStep * (shift ? 4 : 1) : shift ? 1 : bench.level.outline.tileSize / 2;
    if (isPan) board.viewport.pan(x * step, y * step);
    else if (!board.hand.busy) bench.nudgeSelection({ x: x * step, y: y * step });
  }

  /** Returns whether the key is the editor's. */
  function handle(event: KeyboardEvent): boolean {
    const key = keyOf(event);
    const command = Object.values(commands).find(({ keys }) => keys.includes(key));
    const focused = document.activeElement;
    if (focused?.matches('textarea, select, input:not([type=checkbox])')) {
      const leaves = key === 'Escape' || command === commands.save || (key === 'Enter' && focused.matches('input'));
      // Leaving the field applies it.
      if (leaves) board.focus();
      if (command !== commands.save) return leaves;
    }
    const arrow = arrows[key];
    if (key === ' ' && focused?.matches('button, summary, input')) return false;
    if (key === ' ') board.pointers.grab(true);
    else if (key === 'Escape' && board.hand.busy) board.hand.abandon();
    else if (key === 'Escape') bench.choose({ selection: [] });
    else if (arrow) onArrow(arrow, event.shiftKey);
    else if (/^[1-9]$/.test(key)) bench.chooseLayer(Number(key) - 1);
    else if (!command) return false;
    else if (!event.repeat || command.repeats) {
      if (command.group !== 'View') board.hand.release();
      command.run();
    }
    return true;
  }

  // Captured, so that the key which ends a preview is seen while the editor is still hidden, and does not start another.
  window.addEventListener(
    'keydown',
    (event) => {
      if (!root.closest('[hidden]') && !root.querySelector('dialog') && !event.altKey && handle(event))
        event.preventDefault();
    },
    { signal, capture: true },
  );
  window.addEventListener('keyup', ({ key }) => key === ' ' && board.pointers.grab(false), { signal });
  window.addEventListener('blur', () => board.pointers.grab(false), { signal });
  // A list that was used with the mouse would otherwise take the next tool's letter as a choice.
  let lastPressed: EventTarget | null = null;
  root.addEventListener('pointerdown', ({ target }) => void (lastPressed = target));
  root.addEventListener('focusout', ({ target }) => void (lastPressed = lastPressed === target ? null : lastPressed));
  root.addEventListener(
    'change',
    ({ target }) => target instanceof HTMLSelectElement && target === lastPressed && board.focus(),
  );
  // After a click, Space and the arrows are for the level again. A button reached by Tab keeps the focus.
  root.addEventListener('click', ({ detail, target }) => {
    const isControl = target instanceof Element && target.closest('button, summary, [type=checkbox]');
    if (detail > 0 && isControl && !root.querySelector('dialog')) board.focus();
  });
}
