import { checkInteger, checkKeys, checkList, checkString } from '../checks/check.js';

/** What triggers an action. */
export interface Binding {
  /** Physical keys, as `KeyboardEvent.code`. */
  readonly keys: readonly string[];
  /** Gamepad buttons, by their index in the standard mapping. */
  readonly buttons: readonly number[];
}

export const directions = ['left', 'right', 'up', 'down'] as const;
export type Direction = (typeof directions)[number];

/** The actions that every game has. The four directions become `moveX` and `moveY`. */
export type Action = 'left' | 'right' | 'up' | 'down' | 'jump' | 'run' | 'dash' | 'shoot';

/** Arrows or WASD to move and Space to jump, with a gamepad's d-pad and face buttons. */
export const defaultBindings: Readonly<Record<Action | 'grab', Binding>> = {
  left: { keys: ['ArrowLeft', 'KeyA'], buttons: [14] },
  right: { keys: ['ArrowRight', 'KeyD'], buttons: [15] },
  up: { keys: ['ArrowUp', 'KeyW'], buttons: [12] },
  down: { keys: ['ArrowDown', 'KeyS'], buttons: [13] },
  jump: { keys: ['Space', 'KeyZ'], buttons: [0] },
  run: { keys: ['ShiftLeft', 'ShiftRight'], buttons: [2] },
  dash: { keys: ['KeyX', 'KeyK'], buttons: [1, 5] },
  shoot: { keys: ['KeyC', 'KeyJ'], buttons: [3, 7] },
  grab: { keys: ['KeyV', 'KeyL'], buttons: [4, 6] },
};

/** The part of the keyboard whose keys are bound by default. */
export const keyboardParts = ['all', 'left', 'right', 'none'] as const;

const halves: Readonly<Record<keyof typeof defaultBindings, { readonly left: string; readonly right: string }>> = {
  left: { left: 'KeyA', right: 'ArrowLeft' },
  right: { left: 'KeyD', right: 'ArrowRight' },
  up: { left: 'KeyW', right: 'ArrowUp' },
  down: { left: 'KeyS', right: 'ArrowDown' },
  jump: { left: 'Space', right: 'Enter' },
  run: { left: 'ShiftLeft', right: 'ShiftRight' },
  dash: { left: 'KeyE', right: 'Slash' },
  shoot: { left: 'KeyF', right: 'Period' },
  grab: { left: 'KeyQ', right: 'Comma' },
};

export function bindingsFor(part: (typeof keyboardParts)[number]): Record<string, Binding> {
  if (part === 'all') return { ...defaultBindings };
  const entries = Object.entries(defaultBindings).map(([action, { buttons }]) => {
    const keys = part === 'none' ? [] : [halves[action as Action][part]];
    return [action, { keys, buttons }] as const;
  });
  return Object.fromEntries(entries);
}

/** Whether only holding the action matters, and not the moment of the press. It may then carry on after a pause. */
export function isContinuous(action: string): boolean {
  return isDirection(action) || action === 'run' || action === 'grab';
}

export function isDirection(action: string): boolean {
  return (directions as readonly string[]).includes(action);
}

/** A checked copy of `change`, with what it leaves out taken from `base`. */
export function mergeBinding(action: string, change: unknown, base: Binding | undefined): Binding {
  const field = `bindings.${action}`;
  const { keys = base?.keys ?? [], buttons = base?.buttons ?? [] } = checkKeys(field, change, ['keys', 'buttons']);
  return {
    keys: checkList(`${field}.keys`, keys).map((key, i) => checkString(`${field}.keys[${i}]`, key)),
    buttons: checkList(`${field}.buttons`, buttons).map((it, i) => checkInteger(`${field}.buttons[${i}]`, it, 0, 255)),
  };
}
