import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { SurefootError } from '@surefoot/controller';
import { checkKeys, checkNumber, refuse } from '@surefoot/controller/stage';
import type { LevelDocument, MapArt } from '@surefoot/levels';
import { type Batch, decodeImage, MapLinks, MapPainter, type Pixels, parseColor } from '../pixels/index.js';
import { depthSign, planeView, screenOf } from './plane-view.js';
import { drawLast, type SceneBinding } from './stage-of.js';

/** Options of `drawMap`. */
export interface MapOptions {
  /** The address of the map's file, beside which its images are found. Or a function that gives each image's address. */
  readonly url: string | URL | ((path: string) => string | URL);
  /** How far behind the play plane the map's back layers are, in metres, so that models fit in front. Default 2. */
  readonly depth?: number;
}

async function loadImage({ path, transparent }: MapArt['images'][number], url: MapOptions['url']): Promise<Pixels> {
  const beside = path.split('/').map(encodeURIComponent).join('/');
  const address = typeof url === 'function' ? url(path) : new URL(beside, new URL(url, document.baseURI));
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`The server answered ${response.status}.`);
    return await decodeImage(await response.blob(), transparent);
  } catch (error) {
    throw new SurefootError(
      `The map's image "${path}" could not be read from ${String(address)}. ${(error as Error).message}`,
    );
  }
}

/** Lays a batch of device pixels over the whole of what the camera sees at depth `z`. */
function cover({ mesh }: Batch, binding: SceneBinding, z: number): void {
  const view = planeView(binding, z);
  if (!view) return;
  const screen = screenOf(binding.scene.activeCamera!);
  const corner = binding.units.toMetres(view);
  const pixel = binding.units.vectorToMetres({ x: view.width / screen.width, y: view.height / screen.height });
  mesh.position.set(corner.x, corner.y, z);
  mesh.scaling.set(pixel.x, pixel.y, 1);
}

/**
 * Draws an imported Tiled or LDtk map for the active camera, which must look straight at the play plane.
 * It resolves, once the images are loaded, to the function that removes the map.
 */
export async function drawMap(binding: SceneBinding, level: LevelDocument, options: MapOptions): Promise<() => void> {
  checkKeys('options', options, ['url', 'depth']);
  const { scene, subject, loop } = binding;
  const art = level?.art ?? refuse('level.art', level?.art, 'the art of an imported Tiled or LDtk map');
  const url = options.url ?? refuse('options.url', options.url, "the address of the map's file");
  const depth = checkNumber('options.depth', options.depth ?? 2, 0, 1e6);
  const images = await Promise.all(art.images.map((image) => loadImage(image, url)));
  if (scene.isDisposed) return () => {};

  const painter = new MapPainter(scene, art, images, { back: 0, front: 0 });
  const links = new MapLinks(level, subject);
  // Depth is cleared between rendering groups, so this one is in front of any model.
  painter.front.mesh.renderingGroupId = 1;
  const background = parseColor(art.background);
  if (background !== undefined) scene.clearColor = Color4.FromHexString(`${art.background}ff`);

  function draw(): void {
    const view = planeView(binding, binding.z);
    const { tick, tickRate } = subject.world;
    if (view) {
      const exact = screenOf(scene.activeCamera!).height / view.height;
      // The camera's matrices are of single precision, which must not make some tiles a pixel wider.
      const scale = Math.abs(exact - Math.round(exact)) < 1e-3 ? Math.round(exact) : exact;
      painter.draw({ ...view, scale }, (tick + loop.alpha) / tickRate, (sprite) => links.placeOf(sprite, loop.alpha));
    }
    cover(painter.back, binding, binding.z + depthSign(binding) * depth);
    cover(painter.front, binding, binding.z);
    painter.back.flush();
    painter.front.flush();
  }
  return drawLast(binding, draw, () => painter.dispose());
}
