import { fitView, type Size } from '@surefoot/controller/camera';

/** The elements that the game is shown in. */
export class Stage {
  /** Exactly covers the picture, for whatever is laid over it. Its `--px` is the CSS size of an art pixel. */
  readonly frame = document.createElement('div');
  readonly canvas = document.createElement('canvas');

  /** @param element Give it any size, at any time: the picture is centred in it. */
  constructor(readonly element: HTMLElement) {
    element.classList.add('stage');
    this.frame.className = 'frame';
    this.canvas.setAttribute('role', 'img');
    this.canvas.setAttribute('aria-label', 'The game');
    this.frame.append(this.canvas);
    element.append(this.frame);
  }

  /** Places a picture on whole device pixels at the largest whole scale that fits, and returns that scale. */
  fit(picture: Size): number {
    const ratio = window.devicePixelRatio;
    const box = this.element.getBoundingClientRect();
    const [left, top] = [Math.round(box.left * ratio), Math.round(box.top * ratio)];
    const room = { width: Math.round(box.right * ratio) - left, height: Math.round(box.bottom * ratio) - top };
    const { x, y, width, height, scale } = fitView(picture, room);
    const properties = {
      left: (left + x) / ratio - box.left,
      top: (top + y) / ratio - box.top,
      width: width / ratio,
      height: height / ratio,
      '--px': height / 180 / ratio,
    };
    for (const [name, value] of Object.entries(properties)) this.frame.style.setProperty(name, `${value}px`);
    return scale;
  }
}
