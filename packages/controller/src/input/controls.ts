import { checkChoice, checkInteger, checkKeys, checkNumber, checkObject } from '../checks/check.js';
import {
  type Action,
  type Binding,
  bindingsFor,
  isContinuous,
  isDirection,
  keyboardParts,
  mergeBinding,
} from './bindings.js';
import { Gamepads } from './gamepad.js';
import { listenToKeyboard } from './keyboard.js';
import { Latch } from './latch.js';
import { listenToFingers, padDirections } from './touch.js';

/** Options of `createControls`. `Own` names the game's own actions. */
export interface ControlsOptions<Own extends string = never> {
  /** Changes to the default bindings, and the game's own actions. What is left out keeps its default. */
  readonly bindings?: { readonly [A in Own]: Partial<Binding> } & { readonly [A in Action]?: Partial<Binding> };
  /** Which keys are bound by default: `left` is around WASD, and `right` around the arrows. Default `all`. */
  readonly keyboard?: 'all' | 'left' | 'right' | 'none';
  /** Which gamepad: 0 is the first that was plugged in. A pad gets its number back when it returns. Default `all`. */
  readonly gamepad?: number | 'all' | 'none';
  /** How far a stick tilts before it counts, from 0 to 0.8. Default 0.25. */
  readonly deadZone?: number;
  /** Whether to skip a key on which another listener has called `preventDefault`. Default true. */
  readonly skipHandledKeys?: boolean;
  /** The window to listen to. Default the global one. */
  readonly window?: Window;
}

/** The input of one tick, ready for `step`. */
export type ControlsReading<Own extends string = never> = {
  readonly moveX: number;
  readonly moveY: number;
  /** Left out while it is up. */
  readonly grab?: boolean;
} & {
  readonly [A in Exclude<Action | Own, 'left' | 'right' | 'up' | 'down'>]: boolean;
};

/** A key, button or finger that has just gone down, bound or not. */
export interface Press<Own extends string = never> {
  readonly device: 'keyboard' | 'gamepad' | 'touch';
  /** The actions that it is bound to. */
  readonly actions: readonly (Action | Own)[];
  /** The `KeyboardEvent.code`, for a key. */
  readonly key?: string;
  /** The index, for a gamepad button. */
  readonly button?: number;
}

/** Keyboard, gamepads and touch as one set of actions. */
export interface Controls<Own extends string = never> {
  /** The input for the next tick. Call it exactly once a tick: each press shows up once. */
  read(): ControlsReading<Own>;
  /** Looks at the gamepads. `read` does too; call this each frame if presses matter while no ticks run. */
  poll(): void;
  /** While false, nothing is held and keys are left to the page, but `onPress` still reports: for menus. */
  enabled: boolean;
  /** The present bindings, as plain JSON that `createControls` takes back. */
  readonly bindings: Readonly<Record<Action | 'grab' | Own, Binding>>;
  /** Changes the keys or buttons of one action, and nothing else. */
  rebind(action: Action | 'grab' | Own, binding: Partial<Binding>): void;
  /** Reports presses as they happen, for menus, "press any key" and rebinding. Returns the unsubscribe function. */
  onPress(listener: (press: Press<Own>) => void): () => void;
  /** Makes an element hold an action while it is touched. Returns the function that undoes it. */
  touchButton(element: HTMLElement, action: Action | 'grab' | Own): () => void;
  /** Makes an element an eight-way pad that a thumb can slide over. Returns the function that undoes it. */
  touchPad(element: HTMLElement): () => void;
  /** Lets go of everything and forgets unread presses. */
  clear(): void;
  /** Stops listening. */
  dispose(): void;
}

/** Starts listening to the keyboard and gamepads. */
export function createControls<Own extends string = never>(options: ControlsOptions<Own> = {}): Controls<Own> {
  type Name = Action | 'grab' | Own;
  checkKeys('controls', options, ['bindings', 'keyboard', 'gamepad', 'deadZone', 'skipHandledKeys', 'window']);
  const deadZone = checkNumber('controls.deadZone', options.deadZone ?? 0.25, 0, 0.8);
  const keyboard = checkChoice('controls.keyboard', options.keyboard ?? 'all', keyboardParts);
  const { gamepad = 'all' } = options;
  if (typeof gamepad === 'string') checkChoice('controls.gamepad', gamepad, ['all', 'none']);
  else checkInteger('controls.gamepad', gamepad, 0, 255);
  const changes = checkObject('bindings', options.bindings ?? {});
  // A game that names `grab` has it as an action of its own. One that does not may not expect to hear of it.
  const ownsGrab = 'grab' in changes;
  let bindings = bindingsFor(keyboard) as Record<Name, Binding>;
  for (const [action, change] of Object.entries(changes)) {
    const base = action === 'grab' ? undefined : bindings[action as Name];
    bindings[action as Name] = mergeBinding(action, change ?? {}, base);
  }
  const names = Object.keys(bindings) as Name[];
  const latches = new Map(names.map((name) => [name, new Latch(!isDirection(name))]));
  const listeners = new Set<(press: Press<Own>) => void>();
  const target = options.window ?? window;
  const stop = new AbortController();
  const { signal } = stop;
  let enabled = true;
  let focused = true;

  /** What each key, button and finger that is down is bound to, also while the controls are disabled. */
  const holding = new Map<string, readonly Name[]>();

  function hold(holder: string, actions: readonly Name[]): void {
    if (actions.length > 0) holding.set(holder, actions);
    else holding.delete(holder);
    for (const [name, latch] of latches) {
      if (enabled && actions.includes(name)) latch.press(holder);
      else latch.release(holder);
    }
  }

  /** For what has been down since before a pause or a clear. A direction counts again, but a jump would be a new one. */
  function keepHolding(holder: string, actions: readonly Name[]): void {
    if (actions.length > 0) holding.set(holder, actions);
    if (enabled) for (const name of actions.filter(isContinuous)) latches.get(name)?.keep(holder);
  }

  function announce(press: Press<'grab' | Own>): void {
    const actions = press.actions.filter((name): name is Action | Own => ownsGrab || name !== 'grab');
    // A copy, so that a listener added by this press does not hear it.
    for (const listener of Array.from(listeners)) listener({ ...press, actions });
  }

  function clear(): void {
    holding.clear();
    for (const latch of latches.values()) latch.clear();
  }

  const gamepads = new Gamepads(target, gamepad, deadZone, {
    down(holder, button, repeat) {
      if (!focused) return;
      const actions = names.filter((name) => bindings[name].buttons.includes(button));
      if (repeat) return keepHolding(holder, actions);
      hold(holder, actions);
      announce({ device: 'gamepad', actions, button });
    },
    up: (holder) => hold(holder, []),
    flick(direction) {
      if (focused) announce({ device: 'gamepad', actions: [direction] });
    },
  });

  function keyDown(key: string, repeat: boolean): boolean {
    const actions = names.filter((name) => bindings[name].keys.includes(key));
    const used = enabled && actions.length > 0;
    focused = true;
    if (repeat) keepHolding(key, actions);
    else {
      hold(key, actions);
      announce({ device: 'keyboard', actions, key });
    }
    return used;
  }

  function touch(element: HTMLElement, actionsAt: (event: PointerEvent) => readonly Name[]): () => void {
    const held = new Map<string, readonly string[]>();
    const undo = listenToFingers(element, actionsAt, (holder, actions) => {
      const fresh = actions.filter((action) => !held.get(holder)?.includes(action)) as Name[];
      if (actions.length > 0) held.set(holder, actions);
      else held.delete(holder);
      if (fresh.length > 0 || !actions.some((action) => !isDirection(action))) hold(holder, actions as Name[]);
      if (fresh.length > 0) announce({ device: 'touch', actions: fresh });
    });
    signal.addEventListener('abort', undo);
    return undo;
  }

  function leave(): void {
    focused = false;
    clear();
  }

  function poll(): void {
    if (!signal.aborted) gamepads.poll();
  }

  const takesHandled = options.skipHandledKeys === false;
  listenToKeyboard(target, { down: keyDown, up: (key) => hold(key, []), takesHandled }, signal);
  target.addEventListener('blur', leave, { signal });
  target.addEventListener('focus', () => void (focused = true), { signal });
  target.addEventListener('visibilitychange', clear, { signal });

  return {
    read() {
      poll();
      const down = Object.fromEntries(names.map((name) => [name, latches.get(name)?.read()]));
      const { left, right, up, down: below, ...buttons } = down;
      if (!ownsGrab && !buttons.grab) delete buttons.grab;
      const stick = enabled && focused ? gamepads.stick : { x: 0, y: 0 };
      const moveX = Number(right) - Number(left) || stick.x;
      const moveY = Number(below) - Number(up) || stick.y;
      return { moveX, moveY, ...buttons } as ControlsReading<Own>;
    },
    poll,
    get enabled() {
      return enabled;
    },
    set enabled(value) {
      if (value === enabled) return;
      enabled = value;
      for (const latch of latches.values()) latch.clear();
      for (const [holder, actions] of holding) keepHolding(holder, actions);
    },
    get bindings() {
      return bindings;
    },
    rebind(action, binding) {
      checkChoice('action', action, names);
      bindings = { ...bindings, [action]: mergeBinding(action, binding, bindings[action]) };
      latches.get(action)?.clear();
      for (const [holder, actions] of holding)
        holding.set(
          holder,
          actions.filter((name) => name !== action),
        );
    },
    onPress(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    touchButton(element, action) {
      checkChoice('action', action, names);
      return touch(element, () => [action]);
    },
    touchPad: (element) => touch(element, (event) => padDirections(element, event)),
    clear,
    dispose() {
      stop.abort();
      leave();
    },
  };
}
