import { checkChoice, checkKeys, checkNumber, checkObject } from '../checks/check.js';
import { type Action, type Binding, defaultBindings, isDirection, mergeBinding } from './bindings.js';
import { Gamepads } from './gamepad.js';
import { listenToKeyboard } from './keyboard.js';
import { Latch } from './latch.js';
import { listenToFingers, padDirections } from './touch.js';

/** Options of `createControls`. `Own` names the game's own actions. */
export interface ControlsOptions<Own extends string = never> {
  /** Changes to the default bindings, and the game's own actions. What is left out keeps its default. */
  readonly bindings?: { readonly [A in Own]: Partial<Binding> } & { readonly [A in Action]?: Partial<Binding> };
  /** How far a stick tilts before it counts, from 0 to 0.8. Default 0.25. */
  readonly deadZone?: number;
  /** The window to listen to. Default the global one. */
  readonly window?: Window;
}

/** The input of one tick, ready for `step`. */
export type ControlsReading<Own extends string = never> = { readonly moveX: number; readonly moveY: number } & {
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
  readonly bindings: Readonly<Record<Action | Own, Binding>>;
  /** Changes the keys or buttons of one action, and nothing else. */
  rebind(action: Action | Own, binding: Partial<Binding>): void;
  /** Reports presses as they happen, for menus, "press any key" and rebinding. Returns the unsubscribe function. */
  onPress(listener: (press: Press<Own>) => void): () => void;
  /** Makes an element hold an action while it is touched. Returns the function that undoes it. */
  touchButton(element: HTMLElement, action: Action | Own): () => void;
  /** Makes an element an eight-way pad that a thumb can slide over. Returns the function that undoes it. */
  touchPad(element: HTMLElement): () => void;
  /** Lets go of everything and forgets unread presses. */
  clear(): void;
  /** Stops listening. */
  dispose(): void;
}

/** Starts listening to the keyboard and gamepads. */
export function createControls<Own extends string = never>(options: ControlsOptions<Own> = {}): Controls<Own> {
  type Name = Action | Own;
  checkKeys('controls', options, ['bindings', 'deadZone', 'window']);
  const deadZone = checkNumber('controls.deadZone', options.deadZone ?? 0.25, 0, 0.8);
  let bindings = { ...defaultBindings } as Record<Name, Binding>;
  for (const [action, change] of Object.entries(checkObject('bindings', options.bindings ?? {}))) {
    bindings[action as Name] = mergeBinding(action, change ?? {}, bindings[action as Name]);
  }
  const names = Object.keys(bindings) as Name[];
  const latches = new Map(names.map((name) => [name, new Latch(!isDirection(name))]));
  const listeners = new Set<(press: Press<Own>) => void>();
  const target = options.window ?? window;
  const stop = new AbortController();
  const { signal } = stop;
  let enabled = true;
  let focused = true;

  function hold(holder: string, actions: readonly Name[]): void {
    for (const [name, latch] of latches) {
      if (enabled && actions.includes(name)) latch.press(holder);
      else latch.release(holder);
    }
  }

  function announce(press: Press<Own>): void {
    // A copy, so that a listener added by this press does not hear it.
    for (const listener of Array.from(listeners)) listener(press);
  }

  function clear(): void {
    for (const latch of latches.values()) latch.clear();
  }

  const gamepads = new Gamepads(target, deadZone, {
    down(holder, button) {
      if (!focused) return;
      const actions = names.filter((name) => bindings[name].buttons.includes(button));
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
    if (!repeat) {
      hold(key, actions);
      announce({ device: 'keyboard', actions, key });
    } else if (used) {
      // After a clear, a direction that is still down counts again. A button does not: that would be a new press.
      for (const name of actions.filter(isDirection)) latches.get(name)?.press(key);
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

  listenToKeyboard(target, { down: keyDown, up: (key) => hold(key, []) }, signal);
  target.addEventListener('blur', leave, { signal });
  target.addEventListener('focus', () => void (focused = true), { signal });
  target.addEventListener('visibilitychange', clear, { signal });

  return {
    read() {
      poll();
      const down = Object.fromEntries(names.map((name) => [name, latches.get(name)?.read()]));
      const { left, right, up, down: below, ...buttons } = down;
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
      if (value !== enabled) clear();
      enabled = value;
    },
    get bindings() {
      return bindings;
    },
    rebind(action, binding) {
      checkChoice('action', action, names);
      bindings = { ...bindings, [action]: mergeBinding(action, binding, bindings[action]) };
      latches.get(action)?.clear();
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
