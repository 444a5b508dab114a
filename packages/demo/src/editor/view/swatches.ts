import type { Pixels } from '@surefoot/babylon/pixels';
import type { Shape } from '@surefoot/controller';
import type { MapArt } from '@surefoot/levels';
import { Bitmap, shade } from '../../art/bitmap.js';
import { frameAt } from '../../art/noise.js';
import { fixtures } from '../../art/sprites/fixtures.js';
import { hero } from '../../art/sprites/hero.js';
import { steel, things } from '../../art/sprites/things.js';
import { chunkSize, paintChunk } from '../../art/terrain/chunk.js';
import { type Cells, grainOf } from '../../art/terrain/survey.js';
import { type Theme, themeNamed } from '../../art/themes.js';
import { decorCharacter, type Layer, type Outline } from '../model/sheet.js';
import type { Tile } from '../tools/brush.js';
import type { Item } from '../tools/catalog.js';
import { collisionColors } from './overview.js';
import type { Images } from './picture.js';

export function blankCanvas(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  if (!context) throw new Error('The browser has no room for another canvas.');
  context.imageSmoothingEnabled = false;
  return context;
}

const canvases = new WeakMap<Pixels | Shape, HTMLCanvasElement>();

function canvasOf(pixels: Pixels): HTMLCanvasElement {
  let canvas = canvases.get(pixels);
  if (!canvas) {
    const context = blankCanvas(pixels.width, pixels.height);
    context.putImageData(new ImageData(new Uint8ClampedArray(pixels.data), pixels.width), 0, 0);
    canvases.set(pixels, (canvas = context.canvas));
  }
  return canvas;
}

/** Exactly what a shape collides with, in the colours of collision. */
export function maskOf(shape: Shape): HTMLCanvasElement {
  const known = canvases.get(shape);
  if (known) return known;
  const size = shape.pixels.length;
  const { solid, oneWay, hazard, surface, ladder, water } = collisionColors;
  const inks = { '#': shape.surface ? surface : solid, '=': oneWay, '^': hazard };
  const rungs = (x: number, y: number) =>
    shape.tag && (x + y) % Math.ceil(size / 4) === 0 ? (shape.tag === 'water' ? water : ladder) : undefined;
  const mask = canvasOf(new Bitmap(size, size).paint(0, 0, size, size, rungs).text(shape.pixels, inks, 0, 0));
  canvases.set(shape, mask);
  return mask;
}

const first = (frames: readonly Bitmap[]) => (): Bitmap => frameAt(frames, 0);
const slab = (frames: readonly Bitmap[]) => (): Bitmap => {
  const whole = frameAt(frames, 0);
  return new Bitmap(16, 9).stamp(whole, 0, 0).stamp(new Bitmap(16, 3).stamp(whole, 0, -13), 0, 6);
};
const flag = (pole: readonly Bitmap[], cloth: readonly Bitmap[]) => (): Bitmap =>
  new Bitmap(20, 22).stamp(frameAt(cloth, 0), 3, 3).stamp(frameAt(pole, 0), 0, 0);
const area = (color: number, rows: readonly string[]) => (): Bitmap =>
  new Bitmap(16, 16)
    .paint(0, 0, 16, 16, (x, y) => ((x % 15 === 0 || y % 15 === 0) && (x + y) % 3 < 2 ? color : undefined))
    .text(rows, { x: color }, 5, 4);

/** A shape on an axle. `has` is asked about each pixel, from the middle. */
const turning = (has: (x: number, y: number) => boolean) => (): Bitmap =>
  new Bitmap(16, 16)
    .paint(0, 0, 16, 16, (x, y) => (has(x - 7.5, y - 7.5) ? shade(steel, 2) : undefined))
    .stamp(frameAt(fixtures.axle, 0), 5, 5)
    .outlined();

const right = ['..x', '...x', '....x', 'xxxxxx', '....x', '...x', '..x'];
const pool = (rows: readonly string[]) => (): Bitmap =>
  new Bitmap(16, 16)
    .paint(0, 0, 16, 16, (x, y) => (y > 1 ? collisionColors.water : y === 1 || x % 8 < 4 ? 0xdff6ff : undefined))
    .text(rows, { x: 0xffffff }, 5, 5);

const itemPictures: Readonly<Record<string, () => Bitmap>> = {
  Coin: first(things.coin),
  Gem: first(things.gem),
  Spawn: first(hero.idle),
  Checkpoint: flag(things.pole, things.raisedFlag),
  Goal: flag(things.tallPole, things.goalFlag),
  Sign: first(things.sign),
  Walker: first(things.walker),
  Chaser: first(things.chaser),
  Target: first(things.target),
  Key: first(things.key),
  Door: first(fixtures.door),
  Crate: first(fixtures.crate),
  Plate: () => new Bitmap(16, 12).stamp(slab(fixtures.plate)(), 0, 0).stamp(frameAt(fixtures.plateBase, 0), 0, 6),
  Crumbling: slab(fixtures.crumblingPlatform),
  Pendulum: () =>
    new Bitmap(16, 20)
      .fill(7, 4, 2, 8, shade(steel, 2))
      .stamp(frameAt(fixtures.pathEnd, 0), 5, 0)
      .stamp(slab(fixtures.oneWayPlatform)(), 0, 11),
  'Tilting bar': turning((x, y) => Math.abs(y + x / 2) < 3),
  Wheel: turning((x, y) => x * x + y * y < 64),
  Platform: slab(fixtures.solidPlatform),
  Lift: slab(fixtures.oneWayPlatform),
  Lava: () => new Bitmap(16, 14).stamp(frameAt(fixtures.lavaBody, 0), 0, 6).stamp(frameAt(fixtures.lavaTop, 0), 0, 0),
  Saw: first(fixtures.saw),
  Powerup: first(things.powerup),
  Refill: first(things.refill),
  Pool: pool([]),
  Current: pool(right),
  Wind: area(0xffffff, right),
  Updraught: area(0xffffff, ['..xx', '.xxxx', 'x.xx.x', '..xx', '..xx', '..xx', '..xx']),
  'Low gravity': area(0x9cecff, ['..xx', '.xxxx', 'xx..xx', '', '..xx', '.xxxx', 'xx..xx']),
  'Turned gravity': area(0x20c9a0, ['..xx', '.xxxx', 'xxxxxx', '..xx', '..xx', '..xx', '..xx']),
  Trigger: area(0xffd23f, ['..xx', '..xx', '..xx', '..xx', '..xx', '', '..xx', '..xx']),
};

export function itemSwatch(item: Item): HTMLCanvasElement {
  return canvasOf(itemPictures[item.label]?.() ?? new Bitmap(1, 1));
}

function artSwatch(art: MapArt | undefined, images: Images, value: number): HTMLCanvasElement | undefined {
  const tile = art?.tiles[(value >> 3) - 1];
  const image = tile && images[tile.image];
  if (!image) return undefined;
  const { x, y, width, height } = tile.width === 0 ? { ...tile, width: image.width, height: image.height } : tile;
  const [across, down] = value & 4 ? [height, width] : [width, height];
  const context = blankCanvas(across, down);
  context.transform(value & 1 ? -1 : 1, 0, 0, value & 2 ? -1 : 1, value & 1 ? across : 0, value & 2 ? down : 0);
  if (value & 4) context.transform(0, 1, 1, 0, 0, 0);
  context.drawImage(canvasOf(image), x, y, width, height, 0, 0, width, height);
  return context.canvas;
}

/** Small pictures of tiles as the game would draw each on its own. */
export class Swatches {
  images: Images = [];
  private readonly made = new Map<Shape | string, HTMLCanvasElement | undefined>();
  private madeWith: readonly [Theme, Images] | undefined;

  constructor(private readonly outline: () => Outline) {}

  /** Undefined for a tile that has no look, as when its image is missing. */
  of(kind: Layer['kind'], tile: Tile): HTMLCanvasElement | undefined {
    const theme = themeNamed(this.outline().settings?.properties?.theme);
    if (this.madeWith?.[0] !== theme || this.madeWith[1] !== this.images) this.made.clear();
    this.madeWith = [theme, this.images];
    const key = typeof tile === 'number' ? `${kind} ${tile}` : tile;
    if (!this.made.has(key)) this.made.set(key, tile === 0 ? undefined : this.make(kind, tile, theme));
    return this.made.get(key);
  }

  private make(kind: Layer['kind'], tile: Tile, theme: Theme): HTMLCanvasElement | undefined {
    if (typeof tile !== 'number') return this.terrain(theme, tile, '.');
    if (kind === 'art') return artSwatch(this.outline().art, this.images, tile);
    const character = decorCharacter(tile);
    const prop = { T: theme.tallProps[0], b: theme.lowProps[0] }[character];
    return prop
      ? canvasOf(prop.picture)
      : '#/\\|'.includes(character)
        ? this.terrain(theme, null, character)
        : undefined;
  }

  private terrain(theme: Theme, shape: Shape | null, background: string): HTMLCanvasElement {
    const outline = this.outline();
    const cells: Cells = {
      tileSize: outline.tileSize,
      // Whatever the scale of the level's art, a swatch is one cell of about 16 px.
      grain: grainOf({ ...outline, cells: [], settings: {} }),
      shapeAt: (column, row) => (column === 0 && row === 0 ? shape : null),
      backgroundAt: (column, row) => (column === 0 && row === 0 ? background : '.'),
    };
    const side = Math.min(chunkSize, Math.ceil(cells.tileSize / cells.grain));
    const under = new Bitmap(side, side).paint(0, 0, side, side, () =>
      shape?.tag === 'water' ? collisionColors.water : undefined,
    );
    return canvasOf(under.stamp(paintChunk(cells, theme, 0, 0), 0, 0));
  }
}
