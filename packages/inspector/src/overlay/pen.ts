import type { Point, Rect } from '@surefoot/controller';

/** Dark edges keep the lines readable over any art. */
const EDGE = '#0b0d12b0';

/** Draws in world pixels, with lines whose widths are in CSS pixels. */
export class Pen {
  private readonly scaleX: number;
  private readonly scaleY: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly view: Rect,
    width: number,
    height: number,
  ) {
    this.scaleX = width / view.width;
    this.scaleY = height / view.height;
    context.lineJoin = context.lineCap = 'round';
  }

  fill(boxes: readonly Rect[], colour: string, opacity: number): void {
    this.context.beginPath();
    for (const box of boxes) this.trace(box);
    this.paint(colour, opacity);
  }

  /** Outlines what some boxes cover together. */
  outline(boxes: readonly Rect[], colour: string): void {
    const { context } = this;
    context.beginPath();
    for (const box of boxes) this.trace(box);
    this.stroke(colour, 3);
    context.globalCompositeOperation = 'destination-out';
    this.paint('#000', 1);
    context.globalCompositeOperation = 'source-over';
    this.paint(colour, 0.07);
  }

  /** Fades all that has been drawn so far, to nothing at `reach` from a point. */
  fadeAround(middle: Point, reach: number): void {
    const { context, view } = this;
    context.save();
    context.scale(this.scaleX, this.scaleY);
    context.translate(-view.x, -view.y);
    const fade = context.createRadialGradient(middle.x, middle.y, reach * 0.4, middle.x, middle.y, reach);
    fade.addColorStop(0, '#000');
    fade.addColorStop(1, '#0000');
    Object.assign(context, { fillStyle: fade, globalCompositeOperation: 'destination-in' });
    context.fillRect(view.x, view.y, view.width, view.height);
    context.restore();
  }

  box(box: Rect, colour: string, opacity: number): void {
    this.fill([box], colour, opacity);
    this.stroke(colour, 1.25);
  }

  path(points: readonly Point[], colour: string, width: number, dashes: readonly number[] = []): void {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(this.x(x), this.y(y));
    this.context.setLineDash(dashes);
    this.stroke(EDGE, width + 2);
    this.stroke(colour, width);
    this.context.setLineDash([]);
  }

  dot({ x, y }: Point, colour: string, radius: number, opacity: number): void {
    for (const [paint, size] of [
      [EDGE, radius + 1],
      [colour, radius],
    ] as const) {
      this.context.beginPath();
      this.context.arc(this.x(x), this.y(y), size, 0, 2 * Math.PI);
      this.paint(paint, opacity);
    }
  }

  private x(x: number): number {
    return (x - this.view.x) * this.scaleX;
  }

  private y(y: number): number {
    return (y - this.view.y) * this.scaleY;
  }

  /** On whole pixels, so that boxes that touch leave no seam. */
  private trace({ x, y, width, height }: Rect): void {
    const [left, top] = [Math.round(this.x(x)), Math.round(this.y(y))];
    this.context.rect(left, top, Math.round(this.x(x + width)) - left, Math.round(this.y(y + height)) - top);
  }

  private paint(colour: string, opacity: number): void {
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity });
    this.context.fill();
    this.context.globalAlpha = 1;
  }

  private stroke(colour: string, width: number): void {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width });
    this.context.stroke();
  }
}
