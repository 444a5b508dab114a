import type { Rect } from '@surefoot/controller';
import { element } from '../../play/dom.js';
import type { View } from '../../render/view.js';
import type { EditedLevel } from '../model/edited-level.js';
import { Overview } from './overview.js';
import { Pencil } from './pencil.js';
import { blankCanvas } from './swatches.js';
import type { Viewport } from './viewport.js';

const dotColors: Readonly<Record<string, string>> = {
  coin: '#ffd23f',
  gem: '#ff7ac0',
  goal: '#ffffff',
  checkpoint: '#86cc5c',
};

/** The whole level in a strip, with a frame for the view that can be dragged. */
export class Minimap {
  private readonly context = blankCanvas(1, 1);
  readonly element = element('div', 'editor-minimap', this.context.canvas);
  private readonly overview: Overview;
  private readonly pixels = blankCanvas(1, 1);
  private view: View | undefined;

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

  /** Draws the level in flat colours, a pixel a cell. */
  drawOverview(pencil: Pencil): void {
    const { bitmap, step } = this.overview;
    const { canvas } = this.pixels;
    const changed = this.overview.takeChanges();
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height)
      Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    if (changed) {
      const image = new ImageData(new Uint8ClampedArray(bitmap.data.buffer), bitmap.width);
      this.pixels.putImageData(image, 0, 0, changed.x, changed.y, changed.width, changed.height);
    }
    const { origin, tileSize } = this.level.outline;
    pencil.image(canvas, { ...origin, width: bitmap.width * step * tileSize, height: bitmap.height * step * tileSize });
  }

  draw(): void {
    const { bounds, outline } = this.level;
    const ratio = window.devicePixelRatio;
    const [width, height] = [
      Math.round(this.element.clientWidth * ratio),
      Math.round(this.element.clientHeight * ratio),
    ];
    if (width === 0 || height === 0) return;
    Object.assign(this.context.canvas, { width, height });
    const scale = Math.min((width - 12 * ratio) / bounds.width, (height - 12 * ratio) / bounds.height);
    const size = { width: width / scale, height: height / scale };
    const corner = { x: bounds.x - (size.width - bounds.width) / 2, y: bounds.y - (size.height - bounds.height) / 2 };
    this.view = { ...corner, ...size, scale, grain: 1, snap: false };
    const pencil = new Pencil(this.context, this.view, ratio);
    this.drawOverview(pencil);
    const least = (1.5 * ratio) / scale;
    const dot = (box: Rect, color: string): void =>
      pencil.fill(
        { x: box.x, y: box.y, width: Math.max(least, box.width), height: Math.max(least, box.height) },
        color,
      );
    for (const zone of outline.zones ?? []) dot(zone, zone.hazard ? '#ff4d5e' : '#9cecff30');
    for (const platform of outline.platforms ?? []) dot(platform, '#e6b26b');
    for (const entity of outline.entities ?? [])
      if (Object.hasOwn(dotColors, entity.type)) dot(entity, dotColors[entity.type] as string);
    pencil.knob({ x: outline.spawn.x, y: outline.spawn.y - outline.tileSize / 2 }, 1.5, '#9cecff', true);
    const seen = this.viewport.box;
    const [x, y] = [Math.max(seen.x, bounds.x), Math.max(seen.y, bounds.y)];
    const [right, bottom] = [
      Math.min(seen.x + seen.width, bounds.x + bounds.width),
      Math.min(seen.y + seen.height, bounds.y + bounds.height),
    ];
    pencil.frame({ x, y, width: right - x, height: bottom - y }, '#ffd23f');
  }

  private goTo({ offsetX, offsetY }: PointerEvent): void {
    const { view } = this;
    if (!view) return;
    const scale = view.scale / window.devicePixelRatio;
    this.viewport.centreOn({ x: view.x + offsetX / scale, y: view.y + offsetY / scale });
  }
}
