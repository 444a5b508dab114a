import { element } from '../play/dom.js';
import type { Session } from '../play/session.js';
import { withAttributes } from './menu/widgets.js';

/** Each shows only if the character has that tuning field, which its ability brings. */
const abilityActions = [
  { action: 'dash', label: 'Dash', field: 'dashSpeed' },
  { action: 'shoot', label: 'Shoot', field: 'shotSpeed' },
  { action: 'grab', label: 'Grab', field: 'wallClimbSpeed' },
] as const;

/** Between a control and the character, in CSS px. */
const clearance = 8;

/** A pad for the left thumb, and for the right one a button for each thing that the character can do. */
export class TouchControls {
  readonly element: HTMLElement;
  private readonly run = withAttributes(element('div', 'touch-button run', 'Run'), { role: 'switch' });
  private readonly abilityButtons: readonly { readonly field: string; readonly button: HTMLElement }[];
  /** Never shown: `holdRun` keeps a finger on it. */
  private readonly runLatch = element('div', '');
  private running = false;

  constructor(private readonly session: Session) {
    const { controls } = session;
    const thumbButton = (action: 'jump' | (typeof abilityActions)[number]['action'], label: string): HTMLElement => {
      const made = withAttributes(element('div', `touch-button ${action}`, label), { role: 'button' });
      controls.touchButton(made, action);
      return made;
    };
    const arrows = ['←', '→', '↑', '↓'].map((arrow) => element('span', '', arrow));
    const pad = withAttributes(element('div', 'touch-pad', ...arrows), { role: 'group', 'aria-label': 'Move' });
    controls.touchPad(pad);
    controls.touchButton(this.runLatch, 'run');
    this.abilityButtons = abilityActions.map(({ action, label, field }) => ({
      field,
      button: thumbButton(action, label),
    }));
    // One thumb cannot hold Run and press Jump, so Run stays on until it is tapped again.
    this.run.addEventListener('pointerdown', () => {
      this.running = !this.running;
      this.update();
    });
    const others = [...this.abilityButtons.map(({ button }) => button), this.run];
    const buttons = element('div', 'touch-buttons', ...others, thumbButton('jump', 'Jump'));
    this.element = element('div', 'touch', pad, buttons);
    session.on('loaded', () => this.update());
    const sizes = new ResizeObserver(() => this.measure(pad, buttons));
    for (const it of [this.element, buttons, session.renderer.stage.frame]) sizes.observe(it);
    window.addEventListener('focus', () => this.update());
  }

  /** Call it when the tuning may have changed, or the controls have let go of everything. */
  update(): void {
    const { tuning } = this.session.game.player;
    this.run.hidden = tuning.walkScale === 1;
    for (const { field, button } of this.abilityButtons) button.hidden = !(field in tuning);
    withAttributes(this.run, { 'aria-checked': this.running });
    this.holdRun();
  }

  /** Tells the camera how much of the picture the thumbs cover. */
  private measure(pad: HTMLElement, buttons: HTMLElement): void {
    const { session } = this;
    const picture = session.renderer.stage.frame.getBoundingClientRect();
    const [left, right] = [pad.getBoundingClientRect(), buttons.getBoundingClientRect()];
    const share = (pixels: number): number => Math.min(0.35, Math.max(0, pixels / picture.width));
    const liesOver = left.width > 0 && picture.width > 0 && left.top < picture.bottom;
    session.covered = liesOver
      ? { left: share(left.right + clearance - picture.left), right: share(picture.right + clearance - right.left) }
      : { left: 0, right: 0 };
  }

  private holdRun(): void {
    const { controls, driven, device } = this.session;
    const finger = { pointerId: -1 };
    this.runLatch.dispatchEvent(new PointerEvent('pointerup', finger));
    const wanted = this.running && controls.enabled && !driven && device === 'touch';
    if (wanted) this.runLatch.dispatchEvent(new PointerEvent('pointerdown', finger));
  }
}
