import type { Entity, Rect } from '@surefoot/controller';
import type { Binding, Press } from '@surefoot/controller/input';
import { overlap, type View, widened } from '../render/view.js';
import { element } from './dom.js';

const arrows: Readonly<Record<string, string>> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };
const buttons = ['A', 'B', 'X', 'Y', 'LB', 'RB', 'LT', 'RT', 'Select', 'Start', 'L3', 'R3', '↑', '↓', '←', '→'];

/** What a player would call the key, button or touch control of an action. */
export function controlName(action: string, binding: Binding, device: Press['device']): string {
  const [key] = binding.keys;
  const [button] = binding.buttons;
  if (device === 'gamepad' && button !== undefined) return buttons[button] ?? `Button ${button}`;
  if (device === 'keyboard' && key !== undefined) return arrows[key] ?? key.replace(/^(Key|Digit)|(Left|Right)$/g, '');
  const word = action.charAt(0).toUpperCase() + action.slice(1);
  return arrows[`Arrow${word}`] ?? word;
}

/** A sign's words, with the name of a control at every odd index. `{jump}` in the text stands for that action's. */
export function signWords(
  text: string,
  bindings: Readonly<Record<string, Binding>>,
  device: Press['device'],
): string[] {
  const isAction = (name: string): boolean => Object.hasOwn(bindings, name);
  const spoken =
    device === 'touch'
      ? text
          .replace(/\{(left|right|up|down)\}( \{(left|right|up|down)\})*/, '$& on the pad')
          .replace(/\{(?!(?:left|right|up|down)\})(\w+)\}/g, (all, name: string) =>
            isAction(name) ? `the ${all} button` : all,
          )
      : text;
  return spoken
    .split(/\{(\w+)\}/)
    .map((part, index) => (index % 2 && isAction(part) ? controlName(part, bindings[part] as Binding, device) : part));
}

/** Shows the words of the sign that the player stands by. They keep to the picture's edge, clear of what they describe. */
export class SignCaption {
  private readonly caption = element('div', 'hud-sign');
  private shown = '';

  constructor(
    parent: HTMLElement,
    private readonly wordsOf: (text: string) => string[],
  ) {
    this.caption.hidden = true;
    parent.append(this.caption);
  }

  update(signs: readonly Entity[], reader: Rect, view: View): void {
    const sign = signs.find((it) => overlap(widened(it, 22 * view.grain), reader));
    const text = sign?.properties?.text;
    this.caption.hidden = typeof text !== 'string';
    if (!sign || typeof text !== 'string') return;

    const parts = this.wordsOf(text);
    if (parts.join('\n') !== this.shown) {
      this.shown = parts.join('\n');
      this.caption.replaceChildren(...parts.map((part, index) => (index % 2 ? element('kbd', '', part) : part)));
    }
    // The bottom edge, unless the sign stands on it.
    this.caption.classList.toggle('high', sign.y + sign.height > view.y + view.height * 0.88);
  }
}
