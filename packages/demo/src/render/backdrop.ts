import type { Batch } from '@surefoot/babylon/pixels';
import type { Rect } from '@surefoot/controller';
import { backdropHeight, backdropWidth, type Layer } from '../art/backdrops/layer.js';
import { wrap } from '../art/noise.js';
import type { Theme } from '../art/themes.js';
import type { View } from './view.js';

const painted = new Map<Theme, Layer[]>();

/** However high a level is, the layers sink as if the camera had climbed less than this, in art pixels. */
const mostClimb = 400;

/** Draws a theme's sky and its layers, each shifted by its share of the camera's movement. */
export function drawBackdrop(batch: Batch, theme: Theme, view: View, bounds: Rect, seconds: number): void {
  const layers = painted.get(theme) ?? theme.backdrop();
  painted.set(theme, layers);
  const [width, height] = [view.width * view.scale, view.height * view.scale];
  const pixel = Math.ceil(height / backdropHeight);
  const step = view.snap ? pixel : 1;
  const toDevice = (artPixels: number): number => Math.round((artPixels * pixel) / step) * step;
  const travelled = (view.x - bounds.x) / view.grain;
  const climbed = Math.max(0, bounds.y + bounds.height - view.y - view.height) / view.grain;

  for (const { picture, top, depth, drift = 0, hangs } of layers) {
    const sunk = hangs ? 0 : (climbed / (1 + climbed / mostClimb)) * depth * 0.6;
    const y = toDevice(top + sunk);
    const period = backdropWidth * pixel;
    for (let x = -wrap(toDevice(travelled * depth + seconds * drift), period); x < width; x += period) {
      batch.add(batch.atlas.placeOf(picture), [x, y, period, 0, 0, picture.height * pixel]);
    }
  }
}
