import type { Binding } from '@surefoot/controller/input';
import type { Settings } from './settings.js';

/** Every action's keys and buttons. */
export type Bindings = Readonly<Record<string, Binding>>;

/** One key or one gamepad button. */
export type Control = { readonly key: string } | { readonly button: number };

function reassign<T>(lists: Map<string, readonly T[]>, action: string, control: T): Map<string, T[]> {
  const freed = (lists.get(action) ?? []).filter((it) => it !== control).slice(0, 1);
  const changed = new Map([[action, [control]]]);
  for (const [other, list] of lists) {
    if (other === action || !list.includes(control)) continue;
    const rest = list.filter((it) => it !== control);
    changed.set(other, rest.length > 0 ? rest : freed);
  }
  return changed;
}

/**
 * The bindings that change when an action gets a new key or button. Another action that had it loses it, and takes
 * the old one in exchange if that would leave it with none.
 */
export function rebind(bindings: Bindings, action: string, control: Control): Settings['bindings'] {
  const lists = <T>(pick: (binding: Binding) => readonly T[]): Map<string, readonly T[]> =>
    new Map(Object.entries(bindings).map(([name, binding]) => [name, pick(binding)]));
  const keys =
    'key' in control
      ? reassign(
          lists((it) => it.keys),
          action,
          control.key,
        )
      : undefined;
  const buttons =
    'button' in control
      ? reassign(
          lists((it) => it.buttons),
          action,
          control.button,
        )
      : undefined;
  const changed: Settings['bindings'] = {};
  for (const [name, old] of Object.entries(bindings)) {
    if (!keys?.has(name) && !buttons?.has(name)) continue;
    changed[name] = { keys: keys?.get(name) ?? [...old.keys], buttons: buttons?.get(name) ?? [...old.buttons] };
  }
  return changed;
}
