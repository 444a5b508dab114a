import { type Figure, levelFromShapes, type Point, type Shape } from '@surefoot/controller';
import type Phaser from 'phaser';

type TiledObject = Phaser.Types.Tilemaps.TiledObject;

/** How a tile lies in its cell, and the cell's size in world pixels. */
export interface Lie extends Pick<Phaser.Tilemaps.Tile, 'flipX' | 'flipY'> {
  /** Quarter turns clockwise, after the flips. */
  readonly turns: number;
  readonly width: number;
  readonly height: number;
}

const ellipseCorners = 32;

/** An object's outline in the tile's own pixels. */
function outlineOf({
  x = 0,
  y = 0,
  width = 0,
  height = 0,
  rotation = 0,
  polygon,
  polyline,
  ellipse,
}: TiledObject): Point[] {
  const round = (_: unknown, i: number): Point => {
    const angle = (2 * Math.PI * i) / ellipseCorners;
    return { x: (width * (1 + Math.cos(angle))) / 2, y: (height * (1 + Math.sin(angle))) / 2 };
  };
  const box = [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
  const own =
    polygon ?? polyline ?? (ellipse ? Array.from({ length: ellipseCorners }, round) : width && height ? box : []);
  const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
  return own.map((point) => ({ x: x + point.x * cos - point.y * sin, y: y + point.x * sin + point.y * cos }));
}

/**
 * The shape that was drawn for a tile in Tiled's collision editor, laid as the tile lies. Undefined if none was.
 * `cell` is the size of a cell in the tile's own pixels.
 */
export function drawnShape(
  objects: readonly TiledObject[],
  cell: { readonly width: number; readonly height: number },
  lie: Lie,
  kind: Figure['kind'],
): Shape | undefined {
  function laid(point: Point): Point {
    let x = (point.x - cell.width / 2) * (lie.flipX ? -1 : 1);
    let y = (point.y - cell.height / 2) * (lie.flipY ? -1 : 1);
    for (let turn = 0; turn < lie.turns; turn++) [x, y] = [-y, x];
    return { x: (x / cell.width + 0.5) * lie.width, y: (y / cell.height + 0.5) * lie.height };
  }
  const figures = objects.flatMap((object): Figure[] => {
    const points = outlineOf(object).map(laid);
    if (object.polyline) return points.length > 1 ? [{ polyline: points, kind }] : [];
    return points.length > 2 ? [{ polygon: points, kind }] : [];
  });
  if (figures.length === 0) return undefined;
  const tileSize = Math.max(4, lie.width, lie.height);
  const bounds = { x: 0, y: 0, width: tileSize, height: tileSize };
  const [shape] = levelFromShapes(figures, { spawn: { x: 0, y: 0 }, tileSize, bounds }).shapes;
  if (!shape) return undefined;
  // A shape is square. What lies outside an oblong cell is cleared.
  const pixels = shape.pixels.map((row, y) => row.slice(0, y < lie.height ? lie.width : 0).padEnd(tileSize, '.'));
  return { ...shape, pixels };
}
