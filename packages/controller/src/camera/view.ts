import { checkNumber } from '../checks/check.js';
import type { Point, Rect } from '../geometry.js';
import { limits } from '../limits.js';

/** A width and a height in pixels. */
export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Where a view goes on a screen, in whole device pixels. */
export interface ViewFit extends Rect {
  /** Device pixels per view pixel: a whole number, or 1/2, 1/3… on a screen smaller than the view. */
  readonly scale: number;
}

export function checkSize(field: string, size: Size | undefined, min = 1): void {
  checkNumber(`${field}.width`, size?.width, min, limits.coordinate);
  checkNumber(`${field}.height`, size?.height, min, limits.coordinate);
}

/** Centres a view on a screen, given in device pixels, at the largest scale that keeps all its pixels one size. */
export function fitView(view: Size, screen: Size): ViewFit {
  checkSize('view', view);
  checkSize('screen', screen, 0);
  const room = Math.min(Math.max(1, screen.width) / view.width, Math.max(1, screen.height) / view.height);
  const scale = room >= 1 ? Math.floor(room) : 1 / Math.ceil(1 / room);
  const width = Math.max(1, Math.floor(view.width * scale));
  const height = Math.max(1, Math.floor(view.height * scale));
  const centre = (spare: number): number => Math.max(0, Math.floor(spare / 2));
  return { scale, width, height, x: centre(screen.width - width), y: centre(screen.height - height) };
}

/**
 * The part of the world to draw, `alpha` of the way from the camera's previous place to its present one.
 * Its corner is a whole number of device pixels at this `scale`, so that still things keep their spacing.
 * It is larger than `view` while the camera is zoomed out.
 */
export function cameraView(
  camera: Point & { readonly previous: Point; readonly zoom?: number; readonly previousZoom?: number },
  view: Size,
  alpha = 1,
  scale = 1,
): Rect {
  const { zoom = 1, previousZoom = zoom } = camera;
  const growth = 1 / previousZoom + (1 / zoom - 1 / previousZoom) * alpha;
  const [width, height] = [view.width * growth, view.height * growth];
  const corner = (from: number, to: number, size: number): number =>
    Math.floor((from + (to - from) * alpha - size / 2) * scale + 0.5) / scale;
  return {
    x: corner(camera.previous.x, camera.x, width),
    y: corner(camera.previous.y, camera.y, height),
    width,
    height,
  };
}
