import type { Bitmap } from '../art/bitmap.js';

export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** Leaves the page alone when the text is the same, as it is on most frames. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** A piece of the game's art as an image for the page. */
export function imageOf({ width, height, data }: Bitmap, alt: string): HTMLImageElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return Object.assign(new Image(), { src: canvas.toDataURL(), alt });
}
