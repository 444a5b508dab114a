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

export function svg<Tag extends 'svg' | 'path' | 'g'>(
  tag: Tag,
  attributes: Record<string, string>,
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

/** For each colour of a bitmap, the path that covers its pixels. */
function pathsByColor({ width, data }: Bitmap): Map<number, string> {
  const pixels = new DataView(data.buffer);
  const colorAt = (at: number): number => pixels.getUint32(at * 4);
  const paths = new Map<number, string>();
  for (let at = 0, end = 1; at < data.length / 4; at = end++) {
    const color = colorAt(at);
    while (end % width !== 0 && colorAt(end) === color) end++;
    const run = `M${at % width} ${Math.floor(at / width)}h${end - at}v1h${at - end}z`;
    if ((color & 255) > 0) paths.set(color, (paths.get(color) ?? '') + run);
  }
  return paths;
}

/** A piece of the game's art for the page. It is SVG because a strict Content-Security-Policy forbids `data:` images. */
export function imageOf(bitmap: Bitmap, alt: string): SVGSVGElement {
  const image = svg('svg', { viewBox: `0 0 ${bitmap.width} ${bitmap.height}`, 'shape-rendering': 'crispEdges' });
  for (const [color, d] of pathsByColor(bitmap)) {
    image.append(svg('path', { d, fill: `#${color.toString(16).padStart(8, '0')}` }));
  }
  return described(image, alt);
}

/** Gives an image its words for a screen reader. With none, it is decoration. */
export function described(image: SVGSVGElement, alt: string): SVGSVGElement {
  return Object.assign(image, { role: alt ? 'img' : null, ariaLabel: alt || null, ariaHidden: alt ? null : 'true' });
}
