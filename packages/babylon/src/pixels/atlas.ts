import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { type Rect, SurefootError } from '@surefoot/controller';
import { Shelves } from './shelves.js';

/** RGBA pixels, as an `ImageData` holds them. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** One nearest-filtered texture that holds many pictures, so that they can share a draw call. */
export class Atlas {
  readonly texture: RawTexture;
  private readonly places = new Map<Pixels, Rect>();
  private readonly shelves: Shelves;
  /** Goes up whenever the browser has taken the texture's contents away. */
  generation = 0;

  constructor(
    readonly scene: Scene,
    readonly width: number,
    readonly height: number,
  ) {
    const nearest = RawTexture.NEAREST_SAMPLINGMODE;
    this.texture = RawTexture.CreateRGBATexture(null, width, height, scene, false, false, nearest);
    this.shelves = new Shelves(width, height);
    const restored = scene.getEngine().onContextRestoredObservable.add(() => {
      this.generation++;
      for (const [picture, { x, y }] of this.places) this.write(picture, x, y);
    });
    this.texture.onDisposeObservable.add(() => restored.remove());
  }

  /** Where a picture is. It is uploaded the first time that it is asked for. */
  placeOf(picture: Pixels): Rect {
    let place = this.places.get(picture);
    if (!place) {
      place = this.shelves.place(picture.width, picture.height);
      if (!place) throw new SurefootError(`The atlas has no room for ${picture.width} × ${picture.height} pixels.`);
      this.places.set(picture, place);
      this.write(picture, place.x, place.y);
    }
    return place;
  }

  /** For owners that lay the texture out themselves. */
  write({ data, width, height }: Pixels, x: number, y: number): void {
    const target = this.texture.getInternalTexture();
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.length);
    // Every engine has this method, but their common class does not declare it.
    if (target) (this.scene.getEngine() as ThinEngine).updateTextureData(target, bytes, x, y, width, height);
  }
}
