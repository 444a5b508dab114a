import type { Binding } from '@surefoot/controller/input';
import { element } from '../../play/dom.js';
import { controlName } from '../../play/signs.js';
import { type Control, rebind } from '../../settings/rebinding.js';
import { button, withAttributes } from '../menu/widgets.js';
import type { Shell } from '../shell.js';
import { tools } from '../tools/tools.js';

type Device = 'keyboard' | 'gamepad';

function namesOf(action: string, { keys, buttons }: Binding, device: Device): string {
  const singles =
    device === 'keyboard'
      ? keys.map((key) => ({ keys: [key], buttons: [] }))
      : buttons.map((it) => ({ keys: [], buttons: [it] }));
  return [...new Set(singles.map((single) => controlName(action, single, device)))].join(' / ') || 'None';
}

/** The page of the settings on which an action is given another key or button. */
export class ControlsPage {
  private waiting: { readonly action: string; readonly device: Device } | undefined;

  constructor(private readonly shell: Shell) {}

  cancel(): void {
    this.waiting = undefined;
    this.shell.menus.refresh();
  }

  /** Takes the press that an action is waiting for. */
  intercept({ key, button: padButton }: { readonly key?: string; readonly button?: number }): boolean {
    const { waiting, shell } = this;
    if (!waiting) return false;
    const { pause, ...bindings } = shell.session.controls.bindings;
    const control: Control = key === undefined ? { button: padButton ?? 0 } : { key };
    const wrongDevice = 'key' in control !== (waiting.device === 'keyboard');
    if (wrongDevice || key === 'Escape' || ('button' in control && pause.buttons.includes(control.button)))
      this.cancel();
    else if (key !== undefined && ['', 'Tab', ...pause.keys, ...tools.map((tool) => tool.key)].includes(key)) {
      shell.notices.say('The menus use that key. Press another.');
    } else {
      this.waiting = undefined;
      const changed = rebind(bindings, waiting.action, control);
      const others = Object.keys(changed).filter((action) => action !== waiting.action);
      if (others.length > 0) shell.notices.say(`That was in use, so ${others.join(' and ')} changed too.`);
      shell.preferences.change({ bindings: { ...shell.preferences.settings.bindings, ...changed } });
    }
    return true;
  }

  draw(): HTMLElement[] {
    const { session, preferences } = this.shell;
    const { pause: _pause, ...bindings } = session.controls.bindings;
    const rows = Object.entries(bindings).map(([action, binding]) =>
      element(
        'div',
        'binding',
        element('span', '', action),
        this.cell(action, binding, 'keyboard'),
        this.cell(action, binding, 'gamepad'),
      ),
    );
    const heading = (): HTMLElement =>
      element('div', 'binding note', ...['', 'Keyboard', 'Gamepad'].map((it) => element('span', '', it)));
    const hint = this.waiting ? 'Esc or Start cancels.' : 'Choose one to change it. Esc, P or Start pauses.';
    const reset = button('Reset controls', () => preferences.change({ bindings: {} }));
    return [
      element('div', 'bindings', heading(), heading(), ...rows),
      element('div', 'row spread', element('p', 'note', hint), reset),
    ];
  }

  private cell(action: string, binding: Binding, device: Device): HTMLElement {
    const isWaiting = this.waiting?.action === action && this.waiting.device === device;
    const text = isWaiting ? 'Press...' : namesOf(action, binding, device);
    const cell = button(text, () => {
      this.waiting = isWaiting ? undefined : { action, device };
      this.shell.menus.refresh();
    });
    const name = `${action} on the ${device}`;
    return withAttributes(cell, { 'data-name': name, 'aria-label': `${name}: ${text}`, 'aria-pressed': isWaiting });
  }
}
