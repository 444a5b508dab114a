type Attributes = Readonly<Record<string, string | number>>;
/** A string child always becomes text, so no name from a level or a file can be markup. */
type Child = Node | string;

function fill<E extends Element>(made: E, attributes: Attributes, children: readonly Child[]): E {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** These two leave the page alone when nothing differs, as on most frames. */
export function setText(target: Node, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function setAttribute(target: Element, name: string, value: string | number | boolean): void {
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}

export function button(
  label: string,
  act: (event: MouseEvent) => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const made = html('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', act);
  return made;
}

/** Paths in a square of 16. */
const ICONS = {
  pause: 'M5 3v10M11 3v10',
  play: 'M5 3l8 5-8 5z',
  back: 'M4 3.5v9M12.5 4l-5.5 4 5.5 4z',
  forward: 'M12 3.5v9M3.5 4L9 8l-5.5 4z',
  replay: 'M3 8a5 5 0 1 0 1.8-3.8M4 1.8v3h3',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  expand: 'M9.5 3H13v3.5M6.5 13H3V9.5M13 3L9 7M3 13l4-4',
  close: 'M4 4l8 8M12 4l-8 8',
};

export function setIcon(target: HTMLElement, icon: keyof typeof ICONS, label: string): void {
  if (target.title === label) return;
  target.title = label;
  target.setAttribute('aria-label', label);
  target.replaceChildren(svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: ICONS[icon] })));
}

export function iconButton(
  icon: keyof typeof ICONS,
  label: string,
  act: (event: MouseEvent) => void,
): HTMLButtonElement {
  const made = button('', act, { class: 'icon' });
  setIcon(made, icon, label);
  return made;
}

export function choice(label: string, options: readonly (readonly [value: string, text: string])[]): HTMLSelectElement {
  return html('select', { 'aria-label': label }, ...options.map(([value, text]) => html('option', { value }, text)));
}

/** A named ARIA region with a title bar. */
export function region(name: string, tools: readonly Child[], ...body: Child[]): HTMLElement {
  const attributes = { role: 'region', 'aria-label': name, class: name.toLowerCase().replace(' ', '-') };
  return html('section', attributes, html('header', {}, html('h2', {}, name), ...tools), ...body);
}

/** Sizes a canvas to a box in CSS pixels, and returns its cleared context in those units. */
export function freshContext(canvas: HTMLCanvasElement, width: number, height: number): CanvasRenderingContext2D {
  const ratio = window.devicePixelRatio;
  const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext('2d')!;
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A number with at most so many decimals. */
export const short = (value: number, decimals = 1): string => String(Number(value.toFixed(decimals)));
