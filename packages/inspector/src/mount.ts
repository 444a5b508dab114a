import type { Subject } from '@surefoot/controller';
import type { Run } from './history/run.js';
import { checkOptions, type InspectorOptions, startRun } from './options.js';
import { Overlay } from './overlay/overlay.js';
import { Bar } from './panel/bar.js';
import { dock } from './panel/dock.js';
import { html } from './panel/dom.js';
import { Keyboard } from './panel/keyboard.js';
import { Panel } from './panel/panel.js';
import { styles } from './panel/styles.js';
import { openRecording } from './recordings/open.js';

/** A mounted inspector. */
export interface Inspector {
  /** Turns to another game or character, as on a new level. The history starts again, and breakpoints stay. */
  watch(subject: Subject): void;
  /** Takes it off the page and lets the game run on. It still records, and keeps its edits, but ignores breakpoints. */
  hide(): void;
  /** Puts it back on the page after `hide`. */
  show(): void;
  /** Removes it, and lets the game run on at full speed from the tick that was shown. */
  unmount(): void;
}

class Mounted implements Inspector {
  private readonly element = html('surefoot-inspector' as 'div');
  private readonly side = html('div', { class: 'side' });
  private readonly under = html('div', { class: 'under' });
  private readonly frame = html('div', { class: 'inspector' }, this.side, this.under);
  private readonly keyboard = new Keyboard(this.frame);
  private readonly overlay: Overlay | undefined;
  private readonly bar: Bar;
  private live: Run;
  private panel!: Panel;
  /** Undoes `show`. Undefined while it is hidden. */
  private leavePage: (() => void) | undefined;
  private wasPaused = false;
  private mounted = true;

  constructor(
    subject: Subject,
    private readonly options: InspectorOptions,
  ) {
    this.live = startRun(subject, options);
    this.overlay = options.overlay && new Overlay(options.overlay);
    this.bar = new Bar({
      run: () => this.panel.run,
      whatIf: () => this.panel.whatIf,
      layers: this.overlay?.layers,
      testSetup: options.testSetup,
      open: (text) => this.open(text),
      follow: (who) => {
        this.panel.run.follow(who);
        this.turnTo(this.panel.run);
      },
      backToGame: () => this.turnTo(this.live),
      close: () => {
        this[options.closing ?? 'unmount']();
        options.onClose?.();
      },
    });
    const root = this.element.attachShadow({ mode: 'open' });
    // Unlike a <style>, this is allowed under a strict content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    root.append(...(this.overlay ? [this.overlay.element, this.overlay.badge.element] : []), this.frame);
    this.frame.classList.toggle('inline', !!options.parent);
    this.listen();
    this.turnTo(this.live);
    this.show();
  }

  watch(subject: Subject): void {
    if (!this.mounted || subject === this.live.subject) return;
    const old = this.live;
    this.live = startRun(subject, this.options);
    old.stop();
    Object.assign(this.live.breakpoints, old.breakpoints);
    this.live.breaks = old.breaks;
    this.live.follow(old.who);
    this.turnTo(this.live);
  }

  show(): void {
    if (!this.mounted || this.leavePage) return;
    const { loop, parent, overlay } = this.options;
    const speed = loop?.speed;
    (parent ?? document.body).append(this.element);
    const undock = parent ? undefined : dock(this.frame, overlay?.canvas);
    const onPointer = (event: Event): void => {
      if (!event.composedPath().includes(this.frame)) this.keyboard.onPointerOutside();
    };
    addEventListener('pointerdown', onPointer, { capture: true });
    let request = 0;
    this.leavePage = () => {
      cancelAnimationFrame(request);
      removeEventListener('pointerdown', onPointer, { capture: true });
      this.element.remove();
      undock?.();
      if (loop && speed !== undefined) loop.speed = speed;
    };
    this.live.breaks = true;
    const onFrame = (): void => {
      request = requestAnimationFrame(onFrame);
      this.update();
    };
    onFrame();
  }

  hide(): void {
    const { leavePage } = this;
    if (!leavePage) return;
    this.leavePage = undefined;
    this.panel.leaveFullWindow();
    leavePage();
    this.live.breaks = false;
    this.live.release();
  }

  unmount(): void {
    if (!this.mounted) return;
    this.hide();
    this.mounted = false;
    this.panel.stop();
    this.live.stop();
  }

  private open(text: string): string {
    const { run, message } = openRecording(text, this.live, this.options.recordings);
    if (run.detached && this.live.loop) this.live.pause();
    this.turnTo(run);
    this.update();
    return message;
  }

  private turnTo(run: Run): void {
    this.panel?.stop();
    this.panel = new Panel(run, run.detached ? [] : (this.options.actors ?? []), (text, problem) =>
      this.bar.say(text, problem),
    );
    this.side.replaceChildren(this.bar.element, ...this.panel.side);
    this.under.replaceChildren(...this.panel.under);
  }

  private update(): void {
    if (!this.leavePage) return;
    if (this.wasPaused && !this.live.paused) this.keyboard.onResume();
    this.wasPaused = this.live.paused;
    this.panel.update();
    this.bar.update();
    this.overlay?.update(this.panel.run, this.panel.whatIf);
  }

  private listen(): void {
    const { frame } = this;
    for (const type of ['click', 'input', 'change', 'pointerdown', 'keydown'])
      frame.addEventListener(type, () => this.update());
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
