import type { Collector, CollisionSource, Rect } from '@surefoot/controller';
import { checkKeys, refuse } from '@surefoot/controller/stage';
import type Phaser from 'phaser';
import { TileReader, type TileShapes } from './tile-reader.js';

/** A layer as `createLayer` gives it. */
export type TileLayer = Phaser.Tilemaps.TilemapLayer | Phaser.Tilemaps.TilemapGPULayer;

/** Options of `tilemapSource`. */
export interface TilemapSourceOptions {
  /** Shapes by tile index, such as `{ 5: 'slope45' }`. Such a tile collides whatever its flags say. */
  readonly shapes?: TileShapes;
  /** Lets characters leave by the left and right edges, which are otherwise walls. */
  readonly openSides?: boolean;
}

/** Phaser's number for the orthogonal orientation. */
const orthogonal = 0;

/** One layer, where it is and as large as it is when the source is made. */
class LayerTerrain {
  readonly bounds: Rect;
  readonly cellWidth: number;
  readonly cellHeight: number;
  private readonly grid: Phaser.Tilemaps.LayerData;
  private readonly reader: TileReader;

  constructor(field: string, layer: TileLayer | null, shapes: TileShapes) {
    if (!layer?.layer?.data) refuse(field, layer, 'a tilemap layer, from createLayer');
    const grid = (this.grid = layer.layer);
    if (Number(grid.orientation) !== orthogonal)
      refuse(`${field}.orientation`, grid.orientation, '0, for an orthogonal map');
    const whole = (side: string, size: number): number =>
      Math.round(size) >= 1 && Math.abs(size - Math.round(size)) < 1e-6
        ? Math.round(size)
        : refuse(
            `The ${side} of a tile of ${field}`,
            size,
            "a whole number of pixels. Change the layer's scale, or zoom the camera",
          );
    this.cellWidth = whole('width', grid.baseTileWidth * layer.scaleX);
    this.cellHeight = whole('height', grid.baseTileHeight * layer.scaleY);
    const [x, y] = [Math.round(layer.x) + 0, Math.round(layer.y) + 0];
    this.bounds = { x, y, width: grid.width * this.cellWidth, height: grid.height * this.cellHeight };
    this.reader = new TileReader(shapes, this.cellWidth, this.cellHeight);
    // Now rather than in the middle of play, if a shape or a property is wrong.
    this.query(this.bounds, { box() {}, shape() {} });
  }

  query(box: Rect, found: Collector): void {
    const { bounds, cellWidth, cellHeight, grid } = this;
    const [left, top] = [box.x - bounds.x, box.y - bounds.y];
    // Shapes are square, so those of oblong cells reach into the next cell.
    const side = Math.max(cellWidth, cellHeight);
    const endRow = Math.min(grid.height, (top + box.height) / cellHeight);
    const endColumn = Math.min(grid.width, (left + box.width) / cellWidth);
    for (let row = Math.max(0, Math.floor((top - side) / cellHeight) + 1); row < endRow; row++) {
      for (let column = Math.max(0, Math.floor((left - side) / cellWidth) + 1); column < endColumn; column++) {
        const tile = grid.data[row]?.[column];
        if (!tile || tile.index < 0) continue;
        const { shape, boxes } = this.reader.read(tile);
        const [x, y] = [bounds.x + column * cellWidth, bounds.y + row * cellHeight];
        if (shape) found.shape(x, y, shape);
        for (const kind of boxes) found.box(x, y, cellWidth, cellHeight, kind);
      }
    }
  }
}

/**
 * Makes terrain of tilemap layers, for `createWorld`. It answers from the layers themselves, so a tile that is put,
 * removed or given other collision flags counts from the next tick.
 */
export function tilemapSource(
  layers: TileLayer | readonly TileLayer[],
  options: TilemapSourceOptions = {},
): CollisionSource {
  checkKeys('options', options, ['shapes', 'openSides']);
  const { shapes = {}, openSides } = options;
  const terrains = Array.isArray(layers)
    ? layers.map((layer: TileLayer, i) => new LayerTerrain(`layers[${i}]`, layer, shapes))
    : [new LayerTerrain('layer', layers as TileLayer, shapes)];
  const [first = refuse('layers', layers, 'at least one layer')] = terrains;
  const least = (of: (box: Rect) => number): number => Math.min(...terrains.map(({ bounds }) => of(bounds)));
  const [x, y] = [least((box) => box.x), least((box) => box.y)];
  return {
    name: 'tilemap',
    tileSize: Math.max(4, Math.min(256, first.cellWidth, first.cellHeight)),
    bounds: { x, y, width: -least((box) => x - box.x - box.width), height: -least((box) => y - box.y - box.height) },
    openSides,
    query(box, found) {
      for (const terrain of terrains) terrain.query(box, found);
    },
  };
}
