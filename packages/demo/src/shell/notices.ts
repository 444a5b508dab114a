import { element } from '../play/dom.js';
import type { Stored } from '../saves/stored.js';

/** Why changes to a stored document are not being kept, or undefined if they are. */
export function storageWarning<T>(stored: Stored<T>, name: string): string | undefined {
  const contents = stored.read();
  if ('reason' in contents)
    return `${name} could not be read. ${contents.reason} It is kept as it is, and nothing is saved over it.`;
  if (!stored.trouble) return undefined;
  const cause = stored.trouble === 'full' ? "This browser's storage is full" : "This browser's storage is blocked";
  return `${cause}, so nothing is being saved. You can play on, and export your file before you leave.`;
}

/** One message at a time over the screen. A click, or leaving the screen, puts it away. */
export class Notices {
  readonly element = element('div', 'notices');
  private readonly warned = new Set<string>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.element.setAttribute('role', 'status');
    this.element.addEventListener('click', () => this.clear());
  }

  say(text: string): void {
    this.show(element('p', '', text), 3);
  }

  warn(text: string, seconds = 12): void {
    this.show(element('p', 'problem', text), seconds);
  }

  /** For a state of affairs that would otherwise be announced on every screen. */
  warnOnce(text: string | undefined): void {
    if (text === undefined || this.warned.has(text)) return;
    this.warned.add(text);
    this.warn(text);
  }

  clear(): void {
    this.element.replaceChildren();
  }

  private show(notice: HTMLElement, seconds: number): void {
    this.element.replaceChildren(notice);
    clearTimeout(this.timer);
    if (seconds < Infinity) this.timer = setTimeout(() => this.clear(), seconds * 1000);
  }
}
