import type { Rect } from '@surefoot/controller';
import type { Bitmap } from '../../art/bitmap.js';
import { element } from '../../play/dom.js';
import { screenX, screenY, type View } from '../../render/view.js';
import type { EditedLevel } from '../model/edited-level.js';
import type { Outline } from '../model/sheet.js';
import { Overview } from './overview.js';
import { Pencil } from './pencil.js';
import { blankCanvas } from './swatches.js';
import { shared, type Viewport } from './viewport.js';

const dotColors: Readonly<Record<string, string>> = {
  coin: '#ffd23f',
  gem: '#ff7ac0',
  goal: '#ffffff',
  checkpoint: '#86cc5c',
};

/** The view that has a box in its middle, with a margin, on a canvas of this size. */
function viewAround(box: Rect, across: number, down: number, margin: number): View {
  const scale = Math.min(Math.max(1, across - 2 * margin) / box.width, Math.max(1, down - 2 * margin) / box.height);
  const [width, height] = [across / scale, down / scale];
  return {
    x: box.x - (width - box.width) / 2,
    y: box.y - (height - box.height) / 2,
    width,
    height,
    scale,
    grain: 1,
    snap: false,
  };
}

function drawDots(pencil: Pencil, { zones = [], platforms = [], entities = [], spawn, tileSize }: Outline): void {
  const { context, ratio, view } = pencil;
  const least = (1.5 * ratio) / view.scale;
  const dot = ({ x, y, width, height }: Rect, color: string): void =>
    pencil.fill({ x, y, width: Math.max(least, width), height: Math.max(least, height) }, color);
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  for (const zone of zones) dot(zone, zone.hazard ? '#ff4d5e' : '#9cecff30');
  for (const platform of platforms) dot(platform, '#e6b26b');
  for (const entity of entities)
    if (Object.hasOwn(dotColors, entity.type)) dot(entity, dotColors[entity.type] as string);
  pencil.knob({ x: spawn.x, y: spawn.y - tileSize / 2 }, 1.5, '#9cecff', true);
}

/**
 * The whole level in a strip, with a frame for the view that can be dragged. Its terrain and its dots are kept as
 * pictures of its own size, so that painting a cell redraws only that cell.
 */
export class Minimap {
  private readonly context = blankCanvas(1, 1);
  readonly element = element('div', 'editor-minimap', this.context.canvas);
  private readonly overview: Overview;
  /** The overview as a canvas, a pixel a cell. */
  private readonly pixels = blankCanvas(1, 1);
  private readonly terrain = blankCanvas(1, 1);
  private readonly dots = blankCanvas(1, 1);
  private drawn: { view: View; bitmap: Bitmap; outline?: Outline } | undefined;

  constructor(
    private readonly level: EditedLevel,
    private readonly viewport: Viewport,
  ) {
    this.overview = new Overview(level);
    const { canvas } = this.context;
    Object.assign(canvas, { role: 'img', ariaLabel: 'Minimap' });
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.goTo(event);
    });
    canvas.addEventListener('pointermove', (event) => canvas.hasPointerCapture(event.pointerId) && this.goTo(event));
  }

  /** Draws the level in flat colours, as of the latest `draw`. */
  drawOverview(pencil: Pencil): void {
    const { bitmap, step } = this.overview;
    const { origin, tileSize } = this.level.outline;
    pencil.image(this.pixels.canvas, {
      ...origin,
      width: bitmap.width * step * tileSize,
      height: bitmap.height * step * tileSize,
    });
  }

  draw(): void {
    const { bounds, outline } = this.level;
    const { bitmap } = this.overview;
    const { canvas } = this.context;
    const ratio = window.devicePixelRatio;
    const [width, height] = [
      Math.round(this.element.clientWidth * ratio),
      Math.round(this.element.clientHeight * ratio),
    ];
    let changed = this.overview.takeChanges();
    if (this.drawn?.bitmap !== bitmap || canvas.width !== width || canvas.height !== height) {
      for (const context of [this.context, this.terrain, this.dots]) Object.assign(context.canvas, { width, height });
      Object.assign(this.pixels.canvas, { width: bitmap.width, height: bitmap.height });
      this.drawn = { view: viewAround(bounds, width, height, 6 * ratio), bitmap };
      changed = { x: 0, y: 0, width: bitmap.width, height: bitmap.height };
    }
    const { view } = this.drawn;
    if (changed) this.patch(view, changed);
    if (this.drawn.outline !== outline) drawDots(new Pencil(this.dots, view, ratio), outline);
    this.drawn.outline = outline;
    this.context.clearRect(0, 0, width, height);
    for (const layer of [this.terrain, this.dots]) this.context.drawImage(layer.canvas, 0, 0);
    new Pencil(this.context, view, ratio).frame(shared(this.viewport.box, bounds), '#ffd23f');
  }

  /** Brings both pictures up to date with these pixels of the overview. */
  private patch(view: View, changed: Rect): void {
    const { bitmap, step } = this.overview;
    const { origin, tileSize } = this.level.outline;
    const source = new ImageData(new Uint8ClampedArray(bitmap.data.buffer), bitmap.width);
    this.pixels.putImageData(source, 0, 0, changed.x, changed.y, changed.width, changed.height);
    const side = step * tileSize * view.scale;
    const [left, top] = [Math.ceil(changed.x * side), Math.ceil(changed.y * side)];
    const width = Math.ceil((changed.x + changed.width) * side) - left;
    const height = Math.ceil((changed.y + changed.height) * side) - top;
    if (width <= 0 || height <= 0) return;
    const colors = new Uint32Array(bitmap.data.buffer);
    const scaled = new Uint32Array(width * height).map((_, at) => {
      const [x, y] = [Math.floor((left + (at % width)) / side), Math.floor((top + Math.floor(at / width)) / side)];
      return colors[y * bitmap.width + x] ?? 0;
    });
    const image = new ImageData(new Uint8ClampedArray(scaled.buffer), width);
    this.terrain.putImageData(image, screenX(view, origin.x) + left, screenY(view, origin.y) + top);
  }

  private goTo({ offsetX, offsetY }: PointerEvent): void {
    const view = this.drawn?.view;
    if (!view) return;
    const scale = view.scale / window.devicePixelRatio;
    this.viewport.centreOn({ x: view.x + offsetX / scale, y: view.y + offsetY / scale });
  }
}
