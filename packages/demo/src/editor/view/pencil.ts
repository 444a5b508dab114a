import type { Point, Rect } from '@surefoot/controller';
import { screenX, screenY, type View } from '../../render/view.js';

/** Draws on a 2D canvas at places in the world, with lines and text that keep their size at any zoom. */
export class Pencil {
  /** @param ratio Device pixels per CSS pixel. */
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
    readonly ratio: number,
  ) {
    context.imageSmoothingEnabled = false;
  }

  fill(box: Rect, color: string): void {
    this.context.fillStyle = color;
    this.context.fillRect(...this.onScreen(box));
  }

  image(picture: CanvasImageSource, box: Rect, opacity = 1): void {
    this.context.globalAlpha = opacity;
    this.context.drawImage(picture, ...this.onScreen(box));
    this.context.globalAlpha = 1;
  }

  frame(box: Rect, color: string, dashed = false): void {
    this.context.beginPath();
    this.context.rect(...this.onScreen(box));
    this.stroke(color, dashed);
  }

  line(points: readonly Point[], color: string, dashed = false): void {
    this.lines([points], color, dashed);
  }

  lines(paths: readonly (readonly Point[])[], color: string, dashed = false): void {
    const { context, view } = this;
    context.beginPath();
    for (const points of paths)
      points.forEach(({ x, y }, index) => context[index ? 'lineTo' : 'moveTo'](screenX(view, x), screenY(view, y)));
    this.stroke(color, dashed);
  }

  /** `radius` is in CSS pixels. */
  knob(at: Point, radius: number, color: string, isRound: boolean): void {
    const { context } = this;
    const size = radius * this.ratio;
    context.beginPath();
    context.roundRect(
      screenX(this.view, at.x) - size,
      screenY(this.view, at.y) - size,
      2 * size,
      2 * size,
      isRound ? size : 0,
    );
    this.stroke(color, false);
    context.fillStyle = color;
    context.fill();
  }

  /** Words with their middle on a point. */
  text(words: string, at: Point, color: string, halo = '#14101f'): void {
    const { context } = this;
    const [x, y] = [screenX(this.view, at.x), screenY(this.view, at.y)];
    Object.assign(context, {
      font: `700 ${11 * this.ratio}px system-ui, sans-serif`,
      textAlign: 'center',
      textBaseline: 'middle',
    });
    Object.assign(context, { fillStyle: color, strokeStyle: halo, lineWidth: 3 * this.ratio, lineJoin: 'round' });
    context.strokeText(words, x, y);
    context.fillText(words, x, y);
  }

  /** A dark edge keeps the line visible on any art. */
  private stroke(color: string, dashed: boolean): void {
    const { context, ratio } = this;
    context.setLineDash(dashed ? [5 * ratio, 4 * ratio] : []);
    Object.assign(context, { strokeStyle: '#14101f90', lineWidth: 3.5 * ratio, lineJoin: 'round' }).stroke();
    Object.assign(context, { strokeStyle: color, lineWidth: 1.5 * ratio }).stroke();
    context.setLineDash([]);
  }

  private onScreen({ x, y, width, height }: Rect): [number, number, number, number] {
    const [left, top] = [screenX(this.view, x), screenY(this.view, y)];
    return [left, top, screenX(this.view, x + width) - left, screenY(this.view, y + height) - top];
  }
}
