import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { SurefootError } from '@surefoot/controller';
import type { Room } from '@surefoot/controller/game';
import { checkKeys, checkNumber, refuse } from '@surefoot/controller/stage';
import type { LevelDocument, MapArt } from '@surefoot/levels';
import {
  type Batch,
  decodeImage,
  MapBatches,
  MapLinks,
  MapPainter,
  type Pixels,
  type PixelView,
  parseColor,
  widened,
} from '../pixels/index.js';
import { depthSign, planeView, screenOf } from './plane-view.js';
import { drawLast, type SceneBinding } from './stage-of.js';

/** Options of `drawMap`. */
export interface MapOptions {
  /** The address of the map's file, beside which its images are found. Or a function that gives each image's address. */
  readonly url: string | URL | ((path: string) => string | URL);
  /** How far behind the play plane the map's back layers are, in metres, so that models fit in front. Default 2. */
  readonly depth?: number;
}

/** A moving platform or a large picture may reach out of its room. Rooms within this many tiles of the view are drawn. */
const margin = 8;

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

/** The pixels of each map's images. An image that maps share is loaded once. */
function loadImages(arts: readonly MapArt[], url: MapOptions['url']): Promise<Pixels[][]> {
  const loads = new Map<string, Promise<Pixels>>();
  function load(image: MapArt['images'][number]): Promise<Pixels> {
    const key = `${image.transparent} ${image.path}`;
    if (!loads.has(key)) loads.set(key, loadImage(image, url));
    return loads.get(key)!;
  }
  return Promise.all(arts.map(({ images }) => Promise.all(images.map(load))));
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
 * Draws an imported Tiled or LDtk map for the active camera, which must look straight at the play plane. Given the
 * rooms of a world, it draws those in view. It resolves, once the images are loaded, to the function that removes the map.
 */
export async function drawMap(
  binding: SceneBinding,
  level: LevelDocument | readonly LevelDocument[],
  options: MapOptions,
): Promise<() => void> {
  checkKeys('options', options, ['url', 'depth']);
  const { scene, subject, loop } = binding;
  const given = [level].flat();
  const levels = given.filter((each) => each?.art);
  if (levels.length === 0) refuse('level.art', undefined, 'the art of an imported Tiled or LDtk map');
  // A world of rooms has no level of its own.
  const game = 'rooms' in subject && !subject.world.level ? subject : undefined;
  if (!game && given.length > 1) refuse('level', 'a list', 'one map, since what is bound is not a game with `rooms`');
  const names = new Set(game?.rooms.map(({ name }) => name));
  const stranger = game && levels.find(({ name }) => !names.has(name));
  if (stranger) refuse('level.name', stranger.name, "the name of one of the game's rooms");
  const url = options.url ?? refuse('options.url', options.url, "the address of the map's file");
  const depth = checkNumber('options.depth', options.depth ?? 2, 0, 1e6);
  const images = await loadImages(
    levels.map(({ art }) => art!),
    url,
  );
  if (scene.isDisposed) return () => {};

  const batches = new MapBatches(scene, images.flat(), { back: 0, front: 0 });
  // Depth is cleared between rendering groups, so this one is in front of any model.
  batches.front.mesh.renderingGroupId = 1;
  const indexes = new Map(levels.map(({ name }, index) => [name, index]));
  const looks = new Map<number, { painter: MapPainter; links: MapLinks }>();

  function paint(view: PixelView, index: number | undefined, room?: Room): void {
    if (index === undefined) return;
    if (!looks.has(index)) {
      const painter = new MapPainter(scene, levels[index]!.art!, images[index]!, batches);
      looks.set(index, { painter, links: new MapLinks(levels[index]!, subject) });
    }
    const { painter, links } = looks.get(index)!;
    const { tick, tickRate } = subject.world;
    painter.draw(view, (tick + loop.alpha) / tickRate, (sprite) => links.placeOf(sprite, loop.alpha), room);
  }

  let background: string | undefined;
  function showBackground(): void {
    const wanted = levels[game ? (indexes.get(game.room.name) ?? -1) : 0]?.art!.background;
    if (wanted !== background && parseColor(wanted) !== undefined)
      scene.clearColor = Color4.FromHexString(`${wanted}ff`);
    background = wanted;
  }

  function draw(): void {
    const plane = planeView(binding, binding.z);
    if (plane) {
      const exact = screenOf(scene.activeCamera!).height / plane.height;
      // The camera's matrices are of single precision, which must not make some tiles a pixel wider.
      const view = { ...plane, scale: Math.abs(exact - Math.round(exact)) < 1e-3 ? Math.round(exact) : exact };
      if (!game) paint(view, 0);
      for (const room of game?.roomsIn(widened(view, margin * game.world.tileSize)) ?? [])
        paint(view, indexes.get(room.name), room);
    }
    showBackground();
    cover(batches.back, binding, binding.z + depthSign(binding) * depth);
    cover(batches.front, binding, binding.z);
    batches.back.flush();
    batches.front.flush();
  }
  showBackground();
  return drawLast(binding, draw, () => batches.dispose());
}
