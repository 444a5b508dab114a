import type { Scene } from '@babylonjs/core/scene.js';
import type { Point, Rect } from '@surefoot/controller';
import type { Room } from '@surefoot/controller/game';
import type { ArtLayer, ArtSprite, ArtTile, MapArt } from '@surefoot/levels';
import type { Pixels } from './atlas.js';
import type { Batch, Quad } from './batch.js';
import { clipped } from './clip.js';
import { MapBatches, type MapOrder } from './map-batches.js';
import { overlap, type PixelView, screenBox, widened } from './view.js';

/** Turns `#rrggbb` into a number. Anything else gives undefined. */
export function parseColor(text: string | undefined): number | undefined {
  return text && /^#[\da-f]{6}$/i.test(text) ? Number.parseInt(text.slice(1), 16) : undefined;
}

/** A sprite's top left corner, and the degrees by which it is turned clockwise about it. */
export type SpritePlace = Point & Pick<ArtSprite, 'rotation'>;

/** Where a layer's sprite is now, or undefined if it is gone. */
export type SpritePlacer = (sprite: ArtSprite) => SpritePlace | undefined;

/** The piece of an image that a tile shows at a time. */
function frameOf(tile: ArtTile, seconds: number): Rect & { readonly image: number } {
  if (!tile.frames) return tile;
  let left = (seconds * 1000) % tile.frames.reduce((sum, { duration }) => sum + duration, 0);
  return tile.frames.find(({ duration }) => (left -= duration) < 0) ?? tile;
}

/** Draws an imported map's pictures in two calls: one behind the characters, and one in front. */
export class MapPainter {
  readonly back: Batch;
  readonly front: Batch;
  private seconds = 0;
  private place: Point = { x: 0, y: 0 };
  /** In device pixels: the box that the layer being drawn is kept inside. */
  private clip: Rect | undefined;
  private readonly places: readonly (Rect | undefined)[];
  private readonly tiles: readonly ArtTile[];
  private readonly step: number;
  /** How far any tile can stick out of its cell. */
  private readonly overhang: number;

  /**
   * @param images The pixels of `art.images`, with undefined for any that is missing.
   * @param into Batches that hold these images, or the order for batches of its own.
   */
  constructor(
    scene: Scene,
    readonly art: MapArt,
    images: readonly (Pixels | undefined)[],
    into: MapBatches | MapOrder,
  ) {
    const batches = into instanceof MapBatches ? into : new MapBatches(scene, images, into);
    this.back = batches.back;
    this.front = batches.front;
    this.step = batches.step;
    this.places = images.map((image) => image && batches.places.get(image));
    // A tile of no width stands for its whole image.
    this.tiles = art.tiles.map((tile) => {
      const { width = 0, height = 0 } = images[tile.image] ?? {};
      return tile.width === 0 ? { ...tile, width, height } : tile;
    });
    this.overhang = this.tiles.reduce((most, tile) => {
      const { width, height } = tile.size ?? tile;
      return Math.max(most, Math.max(width, height) + Math.abs(tile.offset?.x ?? 0) + Math.abs(tile.offset?.y ?? 0));
    }, 0);
  }

  /** Whether the image of this cell or sprite was given. */
  has(cell: number): boolean {
    return this.places[this.tileOf(cell)?.image ?? -1] !== undefined;
  }

  /** Whether every layer that could picture ground has its images. One far away, or of one picture, is a backdrop. */
  showsGround(): boolean {
    const near = this.art.layers.filter(
      ({ grid, sprites = [], parallax }) => !parallax && (grid || sprites.length > 1),
    );
    const given = (cell: number) => !cell || this.has(cell);
    const whole = ({ grid, sprites = [] }: ArtLayer) =>
      (grid?.cells ?? []).every(given) && sprites.every(({ tile }) => given(tile));
    return near.length > 0 && near.every(whole);
  }

  /**
   * Adds what is in view to the batches. `seconds` is the clock of animated tiles. With a `room`, the view is in its
   * world's pixels, and layers that slide or repeat are cut off at its edges.
   */
  draw(
    whole: PixelView,
    seconds: number,
    placeOf: SpritePlacer = (sprite) => sprite,
    room?: Pick<Room, 'place' | 'bounds'>,
  ): void {
    this.seconds = seconds;
    this.place = room?.place ?? { x: 0, y: 0 };
    const view = { ...whole, x: whole.x - this.place.x, y: whole.y - this.place.y };
    const origin = this.art.parallaxOrigin ?? { x: 0, y: 0 };
    for (const layer of this.art.layers) {
      this.clip = room && (layer.parallax || layer.repeat) && screenBox(whole, room.bounds);
      const { x = 1, y = 1 } = layer.parallax ?? {};
      const shiftX = (view.x + view.width / 2 - origin.x) * (1 - x);
      const shiftY = (view.y + view.height / 2 - origin.y) * (1 - y);
      const seen = { ...view, x: view.x - shiftX, y: view.y - shiftY };
      this.drawGrid(layer, seen);
      for (const sprite of layer.sprites ?? []) {
        const place = placeOf(sprite);
        const { width, height } = sprite.width === 0 ? (this.tileOf(sprite.tile) ?? sprite) : sprite;
        if (place) this.drawSprite(layer, { ...sprite, ...place, width, height }, seen);
      }
    }
  }

  dispose(): void {
    this.back.dispose();
    this.front.dispose();
  }

  private tileOf(cell: number): ArtTile | undefined {
    return this.tiles[Math.floor(cell / 8) - 1];
  }

  private drawGrid(layer: ArtLayer, view: PixelView): void {
    if (!layer.grid) return;
    const { x, y, cellWidth, cellHeight, columns, rows, cells } = layer.grid;
    const near = widened(view, this.overhang);
    const [firstColumn, firstRow] = [Math.floor((near.x - x) / cellWidth), Math.floor((near.y - y) / cellHeight)];
    const endColumn = Math.min(columns, (near.x + near.width - x) / cellWidth);
    const endRow = Math.min(rows, (near.y + near.height - y) / cellHeight);
    for (let row = Math.max(0, firstRow); row < endRow; row++) {
      for (let column = Math.max(0, firstColumn); column < endColumn; column++) {
        const cell = cells[row * columns + column] ?? 0;
        const tile = this.tileOf(cell);
        if (!tile) continue;
        const size = tile.size ?? tile;
        const [width, height] = cell & 4 ? [size.height, size.width] : [size.width, size.height];
        const left = x + column * cellWidth + (tile.offset?.x ?? 0);
        const top = y + (row + 1) * cellHeight - height + (tile.offset?.y ?? 0);
        this.stamp(layer, { tile: cell, x: left, y: top, width, height }, view);
      }
    }
  }

  private drawSprite(layer: ArtLayer, sprite: ArtSprite, view: PixelView): void {
    const copies = (
      repeats: boolean | undefined,
      start: number,
      size: number,
      from: number,
      length: number,
    ): number[] => {
      if (!repeats || size < 1) return [start];
      const first = start + Math.floor((from - start) / size) * size;
      return Array.from({ length: Math.min(128, Math.ceil(length / size) + 1) }, (_, index) => first + index * size);
    };
    for (const y of copies(layer.repeat?.y, sprite.y, sprite.height, view.y, view.height)) {
      for (const x of copies(layer.repeat?.x, sprite.x, sprite.width, view.x, view.width)) {
        this.stamp(layer, { ...sprite, x, y }, view);
      }
    }
  }

  private stamp(layer: ArtLayer, sprite: ArtSprite, view: PixelView): void {
    const { tile: cell, rotation = 0, opacity = 1 } = sprite;
    const still = this.tileOf(cell);
    const tile = still && frameOf(still, this.seconds);
    const place = tile && this.places[tile.image];
    if (!place || !overlap(rotation ? widened(sprite, sprite.width + sprite.height) : sprite, view)) return;
    const { step } = this;
    const source = {
      x: place.x + tile.x / step,
      y: place.y + tile.y / step,
      width: tile.width / step,
      height: tile.height / step,
    };

    // Rounded in the world's pixels, so that two rooms meet with no gap at any scale.
    const placed = <T extends Point>(box: T): T => ({ ...box, x: box.x + this.place.x, y: box.y + this.place.y });
    const { width, height, ...corner } = screenBox(placed(view), placed(sprite));
    let { x, y } = corner;
    const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
    const edge = (edgeX: number, edgeY: number, flipped: number): [number, number] => {
      if (!flipped) return [edgeX, edgeY];
      [x, y] = [x + edgeX, y + edgeY];
      return [-edgeX, -edgeY];
    };
    const across = edge(width * cos, width * sin, cell & 1);
    const down = edge(-height * sin, height * cos, cell & 2);
    const [top, side] = cell & 4 ? [down, across] : [across, down];
    const batch = layer.foreground ? this.front : this.back;
    const quad: Quad = [x, y, ...top, ...side];
    const shown = this.clip && !rotation ? clipped(source, quad, this.clip) : ([source, quad] as const);
    if (shown) batch.add(shown[0], shown[1], parseColor(layer.tint), opacity * (layer.opacity ?? 1));
  }
}
