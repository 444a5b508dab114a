import type { Point, Rect } from '@surefoot/controller';
import { middleOf } from '../../render/view.js';

/** The CSS pixels that an art pixel takes at each step of the zoom. */
const steps = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 1.5, 2, 3, 4, 6, 8] as const;

const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** The part that two boxes have in common. */
export function shared(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

/** The part of the world that the editor shows. Screen places are CSS pixels from the canvas's corner. */
export class Viewport {
  /** Screen pixels per art pixel. */
  zoom = 2;
  private size = { width: 1, height: 1 };
  private middle: Point = { x: 0, y: 0 };

  /**
   * @param grain World pixels per art pixel.
   * @param bounds The middle of the view is kept inside this, so that the level is never lost.
   */
  constructor(
    readonly grain: number,
    private readonly bounds: () => Rect,
    private readonly onChange: () => void,
  ) {}

  /** Screen pixels per world pixel. */
  get scale(): number {
    return this.zoom / this.grain;
  }

  get box(): Rect {
    const [width, height] = [this.size.width / this.scale, this.size.height / this.scale];
    return { x: this.middle.x - width / 2, y: this.middle.y - height / 2, width, height };
  }

  toWorld({ x, y }: Point): Point {
    const { box, scale } = this;
    return { x: box.x + x / scale, y: box.y + y / scale };
  }

  resize(width: number, height: number): void {
    this.size = { width, height };
    this.onChange();
  }

  centreOn({ x, y }: Point): void {
    const bounds = this.bounds();
    this.middle = { x: clamp(x, bounds.x, bounds.x + bounds.width), y: clamp(y, bounds.y, bounds.y + bounds.height) };
    this.onChange();
  }

  /** Moves the view by screen pixels. */
  pan(across: number, down: number): void {
    this.centreOn({ x: this.middle.x + across / this.scale, y: this.middle.y + down / this.scale });
  }

  /** The world point `about` stays where it is on the screen. */
  zoomTo(zoom: number, about = this.middle): void {
    const before = this.zoom;
    this.zoom = clamp(zoom, steps[0], 8);
    const ratio = before / this.zoom;
    this.centreOn({ x: about.x + (this.middle.x - about.x) * ratio, y: about.y + (this.middle.y - about.y) * ratio });
  }

  stepZoom(direction: 1 | -1, about?: Point): void {
    const next = direction > 0 ? steps.find((step) => step > this.zoom) : steps.findLast((step) => step < this.zoom);
    this.zoomTo(next ?? this.zoom, about);
  }

  /** Shows the whole level. */
  fit(): void {
    const bounds = this.bounds();
    this.zoomTo(Math.min(this.size.width / bounds.width, this.size.height / bounds.height) * this.grain * 0.96);
    this.centreOn(middleOf(bounds));
  }

  /** Shows as much of the level's height as can be worked on, about a point and with little outside the level. */
  frame(point: Point): void {
    const bounds = this.bounds();
    this.zoom = steps.findLast((step) => step <= clamp((this.size.height / bounds.height) * this.grain, 1.5, 3)) ?? 2;
    const { width, height } = this.box;
    const margin = 24 / this.scale;
    const within = (wanted: number, start: number, length: number, seen: number): number =>
      seen >= length
        ? start + length / 2
        : clamp(wanted, start + seen / 2 - margin, start + length - seen / 2 + margin);
    this.centreOn({
      x: within(point.x, bounds.x, bounds.width, width),
      y: within(point.y, bounds.y, bounds.height, height),
    });
  }
}
