import { element } from '../../play/dom.js';
import { button } from '../../shell/menu/widgets.js';
import type { Command, Commands } from '../commands.js';
import { icon } from './icons.js';
import { named, type Part, showDialog } from './part.js';

const pointerHelp = [
  ['Erase, or remove a thing', 'Right drag'],
  ['Pick a tile or a block', 'Alt+drag'],
  ['Straight line', 'Shift+click'],
  ['Add to the selection', 'Shift+click'],
  ['Move by pixels', 'Alt+drag'],
  ['Pan', 'Wheel', 'Space+drag'],
  ['Zoom', 'Ctrl+wheel'],
] as const;

const moreKeys: Readonly<Record<Command['group'], readonly (readonly string[])[]>> = {
  Tools: [
    ['Choose a layer', '1 to 9'],
    ['Show or press the key cursor', 'Enter'],
    ['Move the key cursor', 'Arrows'],
  ],
  Edit: [
    ['Nudge the selection', 'Arrows'],
    ['Nudge by a pixel', 'Shift+arrows'],
    ['Give up a drag, or deselect', 'Esc'],
  ],
  View: [['Pan', 'Arrows']],
  Level: [['Back from playing', 'Esc', 'P']],
};

function spelt(key: string): string {
  if (key === 'Escape') return 'Esc';
  return /Mac|iPhone|iPad/.test(navigator.userAgent) ? key.replace('Ctrl+', '⌘').replace('Alt+', '⌥') : key;
}

function keyCap(key: string): HTMLElement {
  return element('kbd', '', spelt(key));
}

/** `face` is what it shows: its icon, its label with any icon, or its icon over its key. */
export function commandButton(command: Command, face: 'icon' | 'label' | 'keyed', className = ''): Part {
  const { label, keys, isOn, isEnabled } = command;
  const words = face === 'label' ? element('span', '', label) : face === 'keyed' && keyCap(keys[0]);
  const control = button([command.icon && icon(command.icon), words], command.run, `${face} ${className}`);
  return {
    element: named(control, label, `${label} (${spelt(keys[0])})`),
    refresh() {
      if (isOn) control.ariaPressed = String(isOn());
      control.toggleAttribute('disabled', isEnabled?.() === false);
    },
  };
}

export function showShortcuts(parent: HTMLElement, commands: Commands): void {
  const list = (title: string, rows: readonly (readonly string[])[]): HTMLElement => {
    const lines = rows.map(([label = '', ...keys]) =>
      element('div', '', element('dt', '', label), element('dd', '', ...keys.map(keyCap))),
    );
    return element('section', '', element('h3', '', title), element('dl', '', ...lines));
  };
  const lists = Object.entries(moreKeys).map(([title, more]) => {
    const own = Object.values(commands).filter(({ group }) => group === title);
    return list(title, [...own.map(({ label, keys }) => [label, keys[0]]), ...more]);
  });
  showDialog(parent, 'Shortcuts', () => [element('div', 'editor-shortcuts', ...lists, list('Mouse', pointerHelp))]);
}
