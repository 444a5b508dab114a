import {
  type BoxKind,
  type Shape,
  type ShapeName,
  SurefootError,
  tileShape,
  transformShape,
} from '@surefoot/controller';
import { checkNumber } from '@surefoot/controller/stage';
import type Phaser from 'phaser';
import { drawnShape, type Lie } from './tile-shapes.js';

type Tile = Phaser.Tilemaps.Tile;

/** Shapes by tile index. */
export type TileShapes = { readonly [index: number]: Shape | ShapeName };

/** What a tile is to collision: a shape, and boxes that fill its cell. */
export interface TileCollision {
  readonly shape?: Shape;
  readonly boxes: readonly BoxKind[];
}

const surfaceRanges = { friction: [0, 100], bounce: [0, 1], conveyor: [-1e6, 1e6], launch: [0, 1e6] } as const;

/** A tile's properties in its tileset, and its class as a property that is on. Case and separators are ignored. */
function propertiesOf(tile: Tile): Record<string, unknown> {
  const { type } = (tile.getTileData() ?? {}) as { type?: string };
  const given = { ...(type && { [type]: true }), ...tile.tileset?.getTileProperties(tile.index) };
  return Object.fromEntries(
    Object.entries(given).map(([key, value]) => [key.toLowerCase().replace(/[\W_]/g, ''), value]),
  );
}

function traitsOf(tile: Tile, properties: Record<string, unknown>): BoxKind {
  const on = (key: string): boolean => properties[key] === true || properties[key] === 'true';
  const surface = Object.entries(surfaceRanges)
    .filter(([key]) => properties[key] !== undefined)
    .map(([key, [min, max]]) => [
      key,
      checkNumber(`The property "${key}" of tile ${tile.index}`, properties[key], min, max),
    ]);
  const { cause } = properties;
  const tag = ['ladder', 'water'].find(on);
  return {
    oneWay: on('oneway'),
    ...(surface.length > 0 && { surface: Object.fromEntries(surface) as BoxKind['surface'] }),
    ...(on('hazard') && { hazard: { ...(typeof cause === 'string' && { cause }), ...(on('hurt') && { hurt: true }) } }),
    ...(tag && { tag }),
  };
}

/** Reads the tiles of one layer. Tiles that are alike share one answer, so each shape is prepared once. */
export class TileReader {
  private readonly known = new Map<number, TileCollision>();

  constructor(
    private readonly shapes: TileShapes,
    private readonly width: number,
    private readonly height: number,
  ) {}

  read(tile: Tile): TileCollision {
    const turns = ((Math.round(tile.rotation / (Math.PI / 2)) % 4) + 4) % 4;
    const sides = +tile.collideUp + 2 * +tile.collideDown + 4 * +tile.collideLeft + 8 * +tile.collideRight;
    const key = tile.index * 256 + sides * 16 + turns * 4 + 2 * +tile.flipX + +tile.flipY;
    let collision = this.known.get(key);
    if (!collision) {
      const { flipX, flipY } = tile;
      collision = this.describe(tile, sides, { flipX, flipY, turns, width: this.width, height: this.height });
      this.known.set(key, collision);
    }
    return collision;
  }

  private describe(tile: Tile, sides: number, lie: Lie): TileCollision {
    const given = this.shapes[tile.index];
    const { tag, hazard, surface, ...marked } = traitsOf(tile, propertiesOf(tile));
    const oneWay = marked.oneWay || (tile.collideUp && !tile.collideDown);
    const tagged = tag === undefined ? [] : [{ tag }];
    if (given !== undefined)
      return { shape: this.givenShape(tile.index, given, lie, { oneWay, surface, hazard }), boxes: tagged };
    if (sides === 0 && !hazard && !marked.oneWay) return { boxes: tagged };
    if (sides !== 0 && sides !== 1 && sides !== 15) {
      const taken = oneWay ? 'one-way ground' : 'solid';
      console.warn(
        `Surefoot: tile ${tile.index} collides on some sides only, and is taken as ${taken}. Only the top can be one-sided.`,
      );
    }
    const objects =
      (tile.getCollisionGroup() as { objects?: Phaser.Types.Tilemaps.TiledObject[] } | null)?.objects ?? [];
    const cell = { width: tile.baseWidth, height: tile.baseHeight };
    const drawn = drawnShape(objects, cell, lie, hazard ? 'hazard' : oneWay ? 'oneWay' : 'solid');
    const traits = { ...(surface && { surface }), ...(hazard && { hazard }) };
    return drawn ? { shape: { ...drawn, ...traits }, boxes: tagged } : { boxes: [...tagged, { oneWay, ...traits }] };
  }

  private givenShape(
    index: number,
    given: Shape | ShapeName,
    { flipX, flipY, turns }: Lie,
    { oneWay, surface, hazard }: BoxKind,
  ): Shape {
    const shape = typeof given === 'string' ? tileShape(given, this.width) : given;
    if (shape.pixels?.length !== this.width || this.width !== this.height) {
      throw new SurefootError(
        `shapes[${index}] must be a square that fills a cell, which is ${this.width} × ${this.height} px.`,
      );
    }
    const laid = transformShape(shape, { flipX, flipY, turns });
    const pixels = laid.pixels.map((row) => row.replaceAll('#', hazard ? '^' : oneWay ? '=' : '#'));
    return { ...(surface && { surface }), ...(hazard && { hazard }), ...laid, pixels };
  }
}
