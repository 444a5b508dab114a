import type { Run } from '../history/run.js';
import { html } from '../panel/dom.js';

/** Says over the game why it stands still, and lets it go on. */
export class PauseBadge {
  readonly element = html(
    'button',
    { class: 'pause-badge', type: 'button' },
    'Paused by the inspector',
    html('b', {}, 'Resume'),
  );
  private run: Run | undefined;

  constructor() {
    this.element.hidden = true;
    // The keys stay with the game.
    this.element.addEventListener('mousedown', (event) => event.preventDefault());
    this.element.addEventListener('click', () => this.run?.resume());
  }

  /** `picture` is where the game shows in the window, if it does. */
  update(run: Run, picture: DOMRect | undefined): void {
    this.run = run;
    this.element.hidden = !picture || !run.holdsGame;
    if (!picture) return;
    const { left, top, width, height } = picture;
    // Below the top edge, where most games keep their score.
    Object.assign(this.element.style, { left: `${left + width / 2}px`, top: `${top + height * 0.1}px` });
  }
}
