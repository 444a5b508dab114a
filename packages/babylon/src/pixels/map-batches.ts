import type { Scene } from '@babylonjs/core/scene.js';
import type { Rect } from '@surefoot/controller';
import { Atlas, type Pixels } from './atlas.js';
import { Batch } from './batch.js';
import { Shelves } from './shelves.js';

/** Keeps one pixel in `step` along each axis. */
function shrunk(image: Pixels, step: number): Pixels {
  if (step === 1) return image;
  const [width, height] = [Math.ceil(image.width / step), Math.ceil(image.height / step)];
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    const from = (Math.floor(at / width) * image.width + (at % width)) * step * 4;
    data.set(image.data.subarray(from, from + 4), at * 4);
  }
  return { width, height, data };
}

/** The smallest square that holds all the images. If none that the device allows does, they are shrunk. */
function fitAtlas(images: readonly Pixels[], largest: number): { side: number; step: number } {
  for (let room = 512; ; room *= 2) {
    const side = Math.min(room, largest);
    const step = room / side;
    const shelves = new Shelves(side, side);
    if (images.every(({ width, height }) => shelves.place(Math.ceil(width / step), Math.ceil(height / step)))) {
      return { side, step };
    }
  }
}

/** When the batch behind the characters and the one in front are drawn. A higher number is later. */
export interface MapOrder {
  readonly back: number;
  readonly front: number;
}

/** One texture with a map's images, and the two batches that draw from it. The rooms of a world can share them. */
export class MapBatches {
  readonly back: Batch;
  readonly front: Batch;
  /** The pixels of an image for each pixel of the texture. */
  readonly step: number;
  readonly places: ReadonlyMap<Pixels, Rect | undefined>;

  constructor(scene: Scene, images: readonly (Pixels | undefined)[], order: MapOrder) {
    const tallestFirst = [...new Set(images)]
      .filter((image) => image !== undefined)
      .sort((a, b) => b.height - a.height);
    const { side, step } = fitAtlas(tallestFirst, Math.min(8192, scene.getEngine().getCaps().maxTextureSize));
    const atlas = new Atlas(scene, side, side);
    this.back = new Batch(atlas, order.back);
    this.front = new Batch(atlas, order.front);
    this.step = step;
    this.places = new Map(tallestFirst.map((image) => [image, atlas.placeOf(shrunk(image, step))]));
  }

  dispose(): void {
    this.back.dispose();
    this.front.dispose();
  }
}
