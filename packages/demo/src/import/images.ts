import { decodeImage } from '@surefoot/babylon/pixels';
import type { MapArt } from '@surefoot/levels';
import type { Pool } from './pool.js';

/**
 * The pixels of each image of a map, or undefined for one that was not given or that the browser cannot read.
 * The rooms of a world share one `decoded`, so that their tileset is decoded once.
 */
export function decodeImages(
  art: MapArt | undefined,
  pool: Pool,
  mapPath: string,
  decoded = new Map<string, Promise<ImageData | undefined>>(),
): Promise<(ImageData | undefined)[]> {
  return Promise.all(
    (art?.images ?? []).map(async ({ path, transparent }) => {
      const parts = mapPath.split('/').slice(0, -1);
      for (const part of path.split('/')) {
        if (part === '..') parts.pop();
        else parts.push(part);
      }
      const file = pool.find(parts.join('/'));
      const key = `${parts.join('/')} ${transparent}`;
      if (file && !decoded.has(key))
        decoded.set(
          key,
          decodeImage(file, transparent).catch(() => undefined),
        );
      return decoded.get(key);
    }),
  );
}
