import { element } from '../../play/dom.js';
import { iconButton } from './part.js';

/** Messages over the top of the level. News fades by itself; a problem stays until it is closed or over. */
export class Notices {
  readonly element = element('div', 'editor-notices');
  private readonly shown = new Map<string, HTMLElement>();

  say(text: string): void {
    const notice = this.show('news', 'status', text, []);
    setTimeout(() => notice.remove(), 5000);
  }

  /** It takes the place of an earlier one on the same topic. */
  warn(topic: string, text: string, actions: readonly HTMLElement[] = [], onDismiss?: () => void): void {
    const dismiss = iconButton('close', 'Dismiss', () => {
      this.clear(topic);
      onDismiss?.();
    });
    this.show(topic, 'alert', text, [...actions, dismiss]);
  }

  clear(topic: string): void {
    this.shown.get(topic)?.remove();
  }

  private show(topic: string, role: string, text: string, actions: readonly HTMLElement[]): HTMLElement {
    const notice = element('div', `editor-notice ${role}`, Object.assign(element('p', '', text), { role }), ...actions);
    this.clear(topic);
    this.shown.set(topic, notice);
    this.element.append(notice);
    return notice;
  }
}
