/** Knows whether the player can see and steer the game. Their clock runs only then. */
export class Attention {
  private hasFocus = true;
  private hasPicture = true;

  /** @param onLost Is told each time that the player is cut off, and why. */
  constructor(canvas: HTMLCanvasElement, onLost: (cause: 'focus' | 'picture') => void) {
    window.addEventListener('blur', () => {
      // A frame beside the game, such as XState's inspector, is there to be used while the game runs.
      if (document.activeElement instanceof HTMLIFrameElement) return;
      this.hasFocus = false;
      onLost('focus');
    });
    for (const type of ['focus', 'keydown', 'pointerdown']) {
      window.addEventListener(type, () => void (this.hasFocus = true), { capture: type !== 'focus' });
    }
    document.addEventListener('visibilitychange', () => document.hidden && onLost('focus'));
    canvas.addEventListener('webglcontextlost', () => {
      this.hasPicture = false;
      onLost('picture');
    });
    canvas.addEventListener('webglcontextrestored', () => void (this.hasPicture = true));
  }

  /** What keeps the player from playing, if anything does. */
  get lacks(): 'focus' | 'picture' | undefined {
    if (!this.hasPicture) return 'picture';
    return this.hasFocus ? undefined : 'focus';
  }
}
