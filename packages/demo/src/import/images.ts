import type { MapArt } from '@surefoot/levels';
import type { Pool } from './pool.js';

async function decode(file: File, transparent: string | undefined): Promise<ImageData> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  });
  if (!context) throw new Error('The image is too large for a canvas.');
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const image = context.getImageData(0, 0, width, height);
  if (transparent === undefined) return image;
  const colour = Number.parseInt(transparent.slice(1), 16);
  const pixels = new DataView(image.data.buffer);
  for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) >>> 8 === colour) pixels.setUint32(at, 0);
  return image;
}

/** The pixels of each image of a map, or undefined for one that was not given or that the browser cannot read. */
export function decodeImages(art: MapArt | undefined, pool: Pool, mapPath: string): Promise<(ImageData | undefined)[]> {
  return Promise.all(
    (art?.images ?? []).map(async ({ path, transparent }) => {
      const parts = mapPath.split('/').slice(0, -1);
      for (const part of path.split('/')) {
        if (part === '..') parts.pop();
        else parts.push(part);
      }
      const file = pool.find(parts.join('/'));
      return file && decode(file, transparent).catch(() => undefined);
    }),
  );
}
