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

/** Shows the words of the sign that the player stands by. `{jump}` in them becomes that action's control. */
export class SignBubble {
  private readonly bubble = element('div', 'hud-sign');
  private shown = '';

  constructor(
    parent: HTMLElement,
    private readonly nameOf: (action: string) => string | undefined,
  ) {
    this.bubble.hidden = true;
    parent.append(this.bubble);
  }

  update(signs: readonly Entity[], reader: Rect, view: View): void {
    const sign = signs.find((it) => overlap(widened(it, 22 * view.grain), reader));
    const text = sign?.properties?.text;
    this.bubble.hidden = typeof text !== 'string';
    if (!sign || typeof text !== 'string') return;

    const parts = text.split(/\{(\w+)\}/).map((part, index) => (index % 2 ? (this.nameOf(part) ?? part) : part));
    if (parts.join('\n') !== this.shown) {
      this.shown = parts.join('\n');
      this.bubble.replaceChildren(...parts.map((part, index) => (index % 2 ? element('kbd', '', part) : part)));
    }
    const across = ((sign.x + sign.width / 2 - view.x) / view.width) * 100;
    const down = ((sign.y - 18 * view.grain - view.y) / view.height) * 100;
    this.bubble.style.left = `clamp(10.3em, ${across}%, 100% - 10.3em)`;
    this.bubble.style.top = `max(8em, ${down}%)`;
  }
}
