import { watchPageKeys } from './page-keys.js';

/** Receives the keys that are meant for the game. */
export interface KeyListener {
  /** Returns whether the game uses the key, so that the browser must not. */
  down(code: string, repeat: boolean): boolean;
  up(code: string): void;
  /** Whether it wants keys that another listener has handled already. */
  readonly takesHandled: boolean;
}

const modifierFlags = { Shift: 'shiftKey', Control: 'ctrlKey', Alt: 'altKey', Meta: 'metaKey' } as const;
type Modifier = keyof typeof modifierFlags;

const modifierOf = (code: string): Modifier | undefined => /^(Shift|Control|Alt|Meta)/.exec(code)?.[1] as Modifier;

/** The modifier keys that are down as game buttons. A window's players share them, as they share its keyboard. */
const gameModifiers = new WeakMap<EventTarget, Set<string>>();

/** On-screen keyboards and remote desktops may give only a `key`, and autofill gives neither. */
function codeOf({ code, key = '', location }: Partial<KeyboardEvent>): string {
  if (code && code !== 'Unidentified') return code;
  if (key in modifierFlags) return key + (location === 1 ? 'Left' : 'Right');
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (key === ' ') return 'Space';
  return /^(Arrow.+|Enter|Escape)$/.test(key) ? key : '';
}

export function listenToKeyboard(target: EventTarget, listener: KeyListener, signal: AbortSignal): void {
  const held = new Map<string, { readonly key: string; readonly used: boolean }>();
  const belongsToPage = watchPageKeys(target, signal);
  const modifiers = gameModifiers.get(target) ?? new Set();
  gameModifiers.set(target, modifiers);

  function release(code: string): void {
    if (held.get(code)?.used) modifiers.delete(code);
    held.delete(code);
    listener.up(code);
  }

  /** Windows sends one keyup for two Shifts, so the event's own flags have the last word. */
  function releaseModifiers(event: KeyboardEvent): void {
    for (const code of held.keys()) {
      const modifier = modifierOf(code);
      const isAltGraph = modifier === 'Alt' && event.getModifierState?.('AltGraph');
      if (modifier && event[modifierFlags[modifier]] === false && !isAltGraph) release(code);
    }
  }

  function isShortcut(event: KeyboardEvent): boolean {
    // Windows reports AltGr as Ctrl with Alt.
    if (modifiers.has('AltRight') && event.getModifierState?.('AltGraph')) return false;
    return (['Control', 'Alt', 'Meta'] as const).some(
      (name) => event[modifierFlags[name]] && !modifiers.has(`${name}Left`) && !modifiers.has(`${name}Right`),
    );
  }

  function onKeyDown(event: KeyboardEvent): void {
    const code = codeOf(event);
    const modifier = modifierOf(code);
    if (event.defaultPrevented && !listener.takesHandled) return;
    if (!code || event.isComposing || belongsToPage(event, code)) return;
    if (!modifier && isShortcut(event)) return;
    // Windows calls the second Shift a repeat of the first.
    const used = listener.down(code, event.repeat && (!modifier || held.has(code)));
    held.set(code, { key: event.key, used });
    if (used && modifier) modifiers.add(code);
    if (used) event.preventDefault();
  }

  function onKeyUp(event: KeyboardEvent): void {
    const sameKey = event.code || !event.key ? undefined : [...held].findLast(([, { key }]) => key === event.key);
    const code = event.key in modifierFlags ? codeOf(event) : (sameKey?.[0] ?? codeOf(event));
    // Some browsers click a focused button when Space comes up.
    if (held.get(code)?.used) event.preventDefault();
    release(code);
    // macOS sends no keyup for keys that were let go while Command was down.
    if (modifierOf(code) === 'Meta') releaseAll();
    releaseModifiers(event);
  }

  function releaseAll(): void {
    for (const code of held.keys()) release(code);
  }

  target.addEventListener('keydown', (event) => onKeyDown(event as KeyboardEvent), { signal });
  // Captured, so that a panel that stops events cannot leave a key stuck down.
  target.addEventListener('keyup', (event) => onKeyUp(event as KeyboardEvent), { signal, capture: true });
  target.addEventListener('blur', releaseAll, { signal });
  signal.addEventListener('abort', releaseAll);
}
