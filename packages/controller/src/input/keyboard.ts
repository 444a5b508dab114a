/** Receives the keys that are meant for the game. */
export interface KeyListener {
  /** Returns whether the game uses the key, so that the browser must not. */
  down(code: string, repeat: boolean): boolean;
  up(code: string): void;
}

const fields = ['INPUT', 'TEXTAREA', 'SELECT'];
const pressables = ['BUTTON', 'A', 'SUMMARY'];
const activators = ['Space', 'Enter', 'NumpadEnter'];

function isShortcut(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey || event.altKey) && !/^(Control|Alt|Meta)/.test(event.code);
}

function hasFocus(target: EventTarget): boolean {
  const root = (target as Partial<Node>).getRootNode?.() as Partial<DocumentOrShadowRoot> | undefined;
  return root?.activeElement === target;
}

export function listenToKeyboard(target: EventTarget, listener: KeyListener, signal: AbortSignal): void {
  const held = new Map<string, boolean>();
  // A button keeps the focus after a click, but the Space that follows means "jump", not "click again".
  let clicked: readonly EventTarget[] = [];

  function belongsToPage(event: KeyboardEvent): boolean {
    // Unlike event.target, the path reaches inside open shadow roots.
    const element = event.composedPath()[0] as HTMLElement | undefined;
    if (!element) return false;
    if (element.isContentEditable || fields.includes(element.tagName)) return true;
    return pressables.includes(element.tagName) && activators.includes(event.code) && !clicked.includes(element);
  }

  function onPointerDown(event: Event): void {
    // What is pressed now may not take the focus, which then stays on what was clicked before.
    clicked = [...new Set([...clicked.filter(hasFocus), ...event.composedPath()])];
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.code === 'Tab') clicked = [];
    if (event.defaultPrevented || event.isComposing || isShortcut(event) || belongsToPage(event)) return;
    const used = listener.down(event.code, event.repeat);
    held.set(event.code, used);
    if (used) event.preventDefault();
  }

  function onKeyUp(event: KeyboardEvent): void {
    // Some browsers click a focused button when Space comes up.
    if (held.get(event.code)) event.preventDefault();
    // macOS sends no keyup for keys that were let go while Command was down.
    for (const code of event.code.startsWith('Meta') ? [event.code, ...held.keys()] : [event.code]) {
      held.delete(code);
      listener.up(code);
    }
  }

  target.addEventListener('keydown', (event) => onKeyDown(event as KeyboardEvent), { signal });
  // Captured, so that a panel that stops events cannot leave a key stuck down.
  target.addEventListener('keyup', (event) => onKeyUp(event as KeyboardEvent), { signal, capture: true });
  target.addEventListener('pointerdown', onPointerDown, { signal, capture: true });
}
