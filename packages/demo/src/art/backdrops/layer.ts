import { Bitmap, type Color, mix, shade } from '../bitmap.js';
import { times, wrap } from '../noise.js';

/** The height that backdrops are composed for, in art pixels. */
export const backdropHeight = 180;
/** Every layer repeats after this many art pixels. */
export const backdropWidth = 512;

/** One picture of a parallax background. */
export interface Layer {
  readonly picture: Bitmap;
  /** Where its top is in the view when the camera is at the bottom of the level. */
  readonly top: number;
  /** How much of the camera's movement it shows: 0 is infinitely far away. */
  readonly depth: number;
  /** Its own movement, in art pixels a second. */
  readonly drift?: number;
  /** It hangs from the top of the view, so it must not sink as the camera climbs. */
  readonly hangs?: boolean;
}

export function strip(height: number): Bitmap {
  return new Bitmap(backdropWidth, height, true);
}

/** Bands of colour from the top of the view to the bottom, with a chequered row where two meet. */
export function sky(stops: readonly Color[], bands: number): Bitmap {
  const colors = times(bands, (band) => {
    const along = (band / (bands - 1)) * (stops.length - 1);
    return mix(shade(stops, along), shade(stops, along + 1), along % 1);
  });
  return strip(backdropHeight).paint(0, 0, backdropWidth, backdropHeight, (x, y) =>
    shade(colors, ((y + ((x + y) % 2) * 2) / backdropHeight) * bands),
  );
}

/** Works out a line across a strip once, for painters that ask about it at every pixel. */
export function traced(line: (x: number) => number): (x: number) => number {
  const heights = times(backdropWidth, line);
  return (x) => heights[wrap(x, backdropWidth)] ?? 0;
}

/** Fills everything under a skyline. `colorAt` is told how far below it each pixel is. */
export function land(
  picture: Bitmap,
  skyline: (x: number) => number,
  colorAt: (x: number, y: number, depth: number) => Color,
): Bitmap {
  for (let x = 0; x < picture.width; x++) {
    const top = Math.round(skyline(x));
    for (let y = Math.max(0, top); y < picture.height; y++) picture.set(x, y, colorAt(x, y, y - top));
  }
  return picture;
}

/** Fades a colour into mist in a few flat steps, as `amount` goes from 0 to 1. */
export function misty(color: Color, mist: Color, amount: number, x: number, y: number): Color {
  return mix(color, mist, Math.min(4, Math.max(0, Math.floor(amount * 4 + ((x + y) % 2) * 0.2))) / 4);
}
