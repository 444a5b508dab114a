import type { Subject } from '@surefoot/controller';
import type { Run } from './history/run.js';
import { checkOptions, type InspectorOptions, startRun } from './options.js';
import { Overlay } from './overlay/overlay.js';
import { Bar } from './panel/bar.js';
import { dock } from './panel/dock.js';
import { html } from './panel/dom.js';
import { Panel } from './panel/panel.js';
import { styles } from './panel/styles.js';
import { openRecording } from './recordings/open.js';

/** A mounted inspector. */
export interface Inspector {
  /** Turns to another game or character, as on a new level. The history starts again, and breakpoints stay. */
  watch(subject: Subject): void;
  /** Removes it, and lets the game run on at full speed from the tick that was shown. */
  unmount(): void;
}

class Mounted implements Inspector {
  private readonly element = html('surefoot-inspector' as 'div');
  private readonly side = html('div', { class: 'side' });
  private readonly under = html('div', { class: 'under' });
  private readonly overlay: Overlay | undefined;
  private readonly bar: Bar;
  private readonly undock: (() => void) | undefined;
  private readonly speed: number | undefined;
  private live: Run;
  private panel!: Panel;
  private request = 0;
  private mounted = true;

  constructor(
    subject: Subject,
    private readonly options: InspectorOptions,
  ) {
    this.live = startRun(subject, options);
    this.speed = options.loop?.speed;
    this.overlay = options.overlay && new Overlay(options.overlay);
    this.bar = new Bar({
      run: () => this.panel.run,
      layers: this.overlay?.layers,
      testSetup: options.testSetup,
      open: (text) => this.open(text),
      backToGame: () => this.show(this.live),
      close: () => {
        this.unmount();
        options.onClose?.();
      },
    });
    const frame = html('div', { class: 'inspector' }, this.side, this.under);
    const root = this.element.attachShadow({ mode: 'open' });
    // Unlike a <style>, this is allowed under a strict content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    root.append(...(this.overlay ? [this.overlay.element, this.overlay.badge.element] : []), frame);
    this.listen(frame);
    this.show(this.live);
    (options.parent ?? document.body).append(this.element);
    frame.classList.toggle('inline', !!options.parent);
    this.undock = options.parent ? undefined : dock(frame, options.overlay?.canvas);
    const onFrame = (): void => {
      this.request = requestAnimationFrame(onFrame);
      this.update();
    };
    onFrame();
  }

  watch(subject: Subject): void {
    if (!this.mounted || subject === this.live.subject) return;
    const old = this.live;
    this.live = startRun(subject, this.options);
    old.stop();
    Object.assign(this.live.breakpoints, old.breakpoints);
    this.show(this.live);
  }

  unmount(): void {
    if (!this.mounted) return;
    const { loop } = this.options;
    this.mounted = false;
    cancelAnimationFrame(this.request);
    this.panel.stop();
    this.live.stop();
    this.element.remove();
    this.undock?.();
    if (loop && this.speed !== undefined) loop.speed = this.speed;
  }

  private open(text: string): string {
    const { run, message } = openRecording(text, this.live, this.options.recordings);
    if (run.detached && this.live.loop) this.live.pause();
    this.show(run);
    this.update();
    return message;
  }

  private show(run: Run): void {
    this.panel?.stop();
    this.panel = new Panel(run, run.detached ? [] : (this.options.actors ?? []), (text) => this.bar.say(text));
    this.side.replaceChildren(this.bar.element, ...this.panel.side);
    this.under.replaceChildren(...this.panel.under);
  }

  private update(): void {
    if (!this.mounted) return;
    this.panel.update();
    this.bar.update();
    this.overlay?.update(this.panel.run, this.panel.whatIf);
  }

  private listen(frame: HTMLElement): void {
    for (const type of ['click', 'input', 'change', 'keydown', 'pointerdown'])
      frame.addEventListener(type, () => this.update());
    // Keys pressed in the panel are not the game's. Releases go on, so that none is left stuck down, and so do
    // the keys that games use to open and close their tools.
    frame.addEventListener('keydown', (event) => {
      if (!/^(F\d+|Backquote)$/.test(event.code)) event.stopPropagation();
      if (event.key === 'Escape') (event.target as HTMLElement).blur();
    });
    for (const type of ['pointerdown', 'focusin']) {
      frame.addEventListener(type, ({ target }) => {
        for (const menu of frame.querySelectorAll('details')) menu.open &&= menu.contains(target as Node);
      });
    }
    // A clicked button does not take the focus, so the player can hold keys while stepping.
    frame.addEventListener('mousedown', (event) => {
      if ((event.target as Element).closest('button, summary')) event.preventDefault();
    });
    for (const type of ['dragover', 'drop'] as const) {
      frame.addEventListener(type, (event) => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        const [file] = event.dataTransfer.files;
        if (file && type === 'drop') void this.bar.openFile(file);
      });
    }
  }
}

/** Opens the inspector on a game or a lone character, and starts recording it. */
export function mountInspector<State = unknown>(subject: Subject, options: InspectorOptions<State> = {}): Inspector {
  checkOptions(options);
  return new Mounted(subject, options as InspectorOptions);
}
