import type { Batch } from '@surefoot/babylon/pixels';
import type { Character, Point, Rect } from '@surefoot/controller';
import type { Bitmap, Color } from '../art/bitmap.js';
import { frameAt } from '../art/noise.js';
import { particles } from '../art/sprites/particles.js';
import { screenX, screenY, type View } from './view.js';

/** How a sprite is drawn. */
export interface Style {
  /** Which point of the picture goes on the place, from 0 to 1. Default its bottom middle. */
  readonly anchor?: Point;
  /** Stretches it about the anchor. A negative `scaleX` mirrors it. */
  readonly scaleX?: number;
  readonly scaleY?: number;
  /** Turns it about the anchor, so that its bottom is that way. */
  readonly down?: Character['gravityDirection'];
  readonly tint?: Color;
  readonly opacity?: number;
}

export const centred: Point = { x: 0.5, y: 0.5 };
export const byCorner: Point = { x: 0, y: 0 };
const standing: Point = { x: 0.5, y: 1 };

/** Where a picture's own right and down point. Its right stays right, or becomes down, as a character's facing does. */
const turned = {
  down: (x: number, y: number) => [x, y] as const,
  up: (x: number, y: number) => [x, -y] as const,
  left: (x: number, y: number) => [-y, x] as const,
  right: (x: number, y: number) => [y, x] as const,
};

/** Of a panel's 16 px picture, this much on each side is its edge. */
const panelEdge = 4;

/** Draws sprites at places in the world, for one frame. Later ones cover earlier ones. */
export class Pen {
  constructor(
    private readonly batch: Batch,
    readonly view: View,
  ) {}

  sprite(picture: Bitmap, at: Point, style: Style = {}): void {
    const { anchor = standing, scaleX = 1, scaleY = 1 } = style;
    const pixel = this.view.grain * this.view.scale;
    const turn = turned[style.down ?? 'down'];
    const [left, top] = turn(
      Math.round(Math.round(picture.width * anchor.x) * pixel * scaleX),
      Math.round(Math.round(picture.height * anchor.y) * pixel * scaleY),
    );
    const [x, y] = [screenX(this.view, this.snapped(at.x)) - left, screenY(this.view, this.snapped(at.y)) - top];
    const across = turn(Math.round(picture.width * pixel * scaleX), 0);
    const down = turn(0, Math.round(picture.height * pixel * scaleY));
    this.batch.add(this.batch.atlas.placeOf(picture), [x, y, ...across, ...down], style.tint, style.opacity);
  }

  /** Covers a box with one colour. */
  fill(box: Rect, color: Color, opacity: number): void {
    this.piece(this.batch.atlas.placeOf(frameAt(particles.dot, 0)), this.snappedBox(box), color, opacity);
  }

  /** As `fill`, for boxes that must meet with no gap at any zoom. */
  patch({ x, y, width, height }: Rect, color: Color): void {
    const [right, bottom] = [this.snapped(x + width), this.snapped(y + height)];
    this.fill({ x, y, width: right - this.snapped(x), height: bottom - this.snapped(y) }, color, 1);
  }

  /** Covers a box with copies of a picture, cut off at its right and bottom. */
  tile(picture: Bitmap, box: Rect): void {
    this.repeat(this.batch.atlas.placeOf(picture), this.snappedBox(box));
  }

  /** Covers a box with a picture whose corners stay as they are, while its edges and middle repeat. */
  panel(picture: Bitmap, where: Rect): void {
    const box = this.snappedBox(where);
    const place = this.batch.atlas.placeOf(picture);
    const { grain } = this.view;
    const thirds = (from: number, size: number, start: number, length: number) => {
      const edge = Math.min(panelEdge, Math.floor(length / grain / 2));
      return [
        [from, edge, start, edge * grain],
        [from + panelEdge, size - 2 * panelEdge, start + edge * grain, length - 2 * edge * grain],
        [from + size - edge, edge, start + length - edge * grain, edge * grain],
      ] as const;
    };
    for (const [sourceY, sourceHeight, y, height] of thirds(place.y, place.height, box.y, box.height)) {
      for (const [sourceX, sourceWidth, x, width] of thirds(place.x, place.width, box.x, box.width)) {
        this.repeat({ x: sourceX, y: sourceY, width: sourceWidth, height: sourceHeight }, { x, y, width, height });
      }
    }
  }

  private repeat(source: Rect, box: Rect): void {
    const { view } = this;
    const [stepX, stepY] = [source.width * view.grain, source.height * view.grain];
    if (stepX === 0 || stepY === 0) return;
    // Only the copies in view are made, however large the box is.
    const firstX = box.x + Math.max(0, Math.floor((view.x - box.x) / stepX)) * stepX;
    const firstY = box.y + Math.max(0, Math.floor((view.y - box.y) / stepY)) * stepY;
    const [right, bottom] = [box.x + box.width, box.y + box.height];
    for (let y = firstY; y < Math.min(bottom, view.y + view.height); y += stepY) {
      for (let x = firstX; x < Math.min(right, view.x + view.width); x += stepX) {
        const [width, height] = [Math.min(stepX, right - x), Math.min(stepY, bottom - y)];
        this.piece({ ...source, width: width / view.grain, height: height / view.grain }, { x, y, width, height });
      }
    }
  }

  private piece(source: Rect, box: Rect, tint?: Color, opacity?: number): void {
    const [x, y] = [screenX(this.view, box.x), screenY(this.view, box.y)];
    const [right, bottom] = [screenX(this.view, box.x + box.width), screenY(this.view, box.y + box.height)];
    if (right > x && bottom > y) this.batch.add(source, [x, y, right - x, 0, 0, bottom - y], tint, opacity);
  }

  private snapped(value: number): number {
    const { snap, grain, scale } = this.view;
    return snap ? Math.round(value / grain) * grain : Math.round(value * scale) / scale;
  }

  private snappedBox({ x, y, width, height }: Rect): Rect {
    return { x: this.snapped(x), y: this.snapped(y), width, height };
  }
}
