import { checkInteger, checkKeys, checkObject, refuse, SurefootError } from '../checks/check.js';
import type { Shape } from '../level/level.js';
import { exactGradient, withGradient } from './gradient.js';
import { checkTileSize } from './standard.js';

/** Four bytes a pixel, row by row: a canvas's `ImageData`, or what a PNG decoder gives. */
export interface RgbaImage {
  readonly width: number;
  readonly height: number;
  readonly data: ArrayLike<number>;
}

/** Which colours, written `'#rrggbb'`, mean what. Other colours and see-through pixels are empty. */
export interface ImageShapeOptions {
  /** Default 16. */
  readonly tileSize?: number;
  /** Left out, every opaque colour that is not one of the other two is solid. */
  readonly solid?: string;
  readonly oneWay?: string;
  readonly hazard?: string;
}

/** Colour management and lossy saves shift a channel by a few steps. */
const colourTolerance = 12;

function channels(field: string, colour: unknown): number[] {
  if (typeof colour !== 'string' || !/^#[0-9a-f]{6}$/i.test(colour))
    refuse(field, colour, 'a colour such as "#ff0000"');
  return [1, 3, 5].map((start) => Number.parseInt(colour.slice(start, start + 2), 16));
}

/** Cuts an image into tiles and reads each as a shape, row by row. A tile with no collision gives null. */
export function shapesFromImage(image: RgbaImage, options: ImageShapeOptions = {}): (Shape | null)[] {
  checkKeys('options', options, ['tileSize', 'solid', 'oneWay', 'hazard']);
  const size = checkTileSize('options.tileSize', options.tileSize ?? 16);
  const width = checkInteger('image.width', checkObject('image', image).width, 1);
  const height = checkInteger('image.height', image.height, 1);
  const { data } = image;
  if (data?.length !== width * height * 4) refuse('image.data.length', data?.length, `${width * height * 4}, for RGBA`);
  if (width % size || height % size) {
    throw new SurefootError(`The image is ${width} × ${height} px; both must be multiples of the tile size, ${size}.`);
  }
  const meanings = (
    [
      ['solid', '#'],
      ['oneWay', '='],
      ['hazard', '^'],
    ] as const
  )
    .filter(([kind]) => options[kind] !== undefined)
    .map(([kind, pixel]) => ({ pixel, colour: channels(`options.${kind}`, options[kind]) }));

  const pixelAt = (x: number, y: number): string => {
    const start = (y * width + x) * 4;
    if ((data[start + 3] as number) < 128) return '.';
    const meaning = meanings.find(({ colour }) =>
      colour.every((value, channel) => Math.abs(value - (data[start + channel] as number)) <= colourTolerance),
    );
    return meaning?.pixel ?? (options.solid === undefined ? '#' : '.');
  };

  const places = Array.from({ length: size }, (_, index) => index);
  const shapes: (Shape | null)[] = [];
  for (let top = 0; top < height; top += size) {
    for (let left = 0; left < width; left += size) {
      const pixels = places.map((y) => places.map((x) => pixelAt(left + x, top + y)).join(''));
      shapes.push(pixels.some((row) => /[^.]/.test(row)) ? withGradient({ pixels }, exactGradient(pixels)) : null);
    }
  }
  return shapes;
}
