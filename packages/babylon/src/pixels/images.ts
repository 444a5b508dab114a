import { SurefootError } from '@surefoot/controller';

/** Reads an image file's pixels. Those of the colour `transparent`, given as `#rrggbb`, become see-through. */
export async function decodeImage(file: Blob, transparent?: string): Promise<ImageData> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: 'none' });
  const { width, height } = bitmap;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  });
  if (!context) throw new SurefootError('The image is too large for a canvas.');
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  const image = context.getImageData(0, 0, width, height);
  if (transparent === undefined) return image;
  const colour = Number.parseInt(transparent.slice(1), 16);
  const pixels = new DataView(image.data.buffer);
  for (let at = 0; at < pixels.byteLength; at += 4) if (pixels.getUint32(at) >>> 8 === colour) pixels.setUint32(at, 0);
  return image;
}
