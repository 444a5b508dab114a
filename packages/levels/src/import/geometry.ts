import type { Figure, Point, Rect } from '@surefoot/controller';
import { type Cell, flip, type SourceLayer, type SourceObject, type SourceTile, tileOf } from './source-map.js';

/** A shape as points, so that flips and turns treat all alike. An ellipse's are the corners of its box. */
export interface Contour {
  readonly form: 'polygon' | 'polyline' | 'ellipse';
  readonly points: readonly Point[];
  /** The collision shape of a tile that this came from, which may be labelled with a role of its own. */
  readonly part?: SourceObject;
}

/** Turns clockwise about 0,0. The result is cut to millionths, so that quarter turns are exact on every engine. */
export function turn({ x, y }: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const tidy = (value: number) => Math.round(value * 1e6) / 1e6 + 0;
  return { x: tidy(x * cos - y * sin), y: tidy(x * sin + y * cos) };
}

export function cornersOf({ x, y, width, height }: Rect): Point[] {
  return [0, 1, 3, 2].map((corner) => ({ x: corner & 1 ? x + width : x, y: corner & 2 ? y + height : y }));
}

export function boxAround(points: readonly Point[]): Rect {
  const extreme = (axis: 'x' | 'y', sign: number) =>
    sign * points.reduce((most, point) => Math.max(most, sign * point[axis]), -Infinity) + 0;
  const [x, y] = [extreme('x', -1), extreme('y', -1)];
  return { x, y, width: extreme('x', 1) - x, height: extreme('y', 1) - y };
}

function circle(steps: number): Point[] {
  return Array.from({ length: steps }, (_, step) => turn({ x: 1, y: 0 }, ((step + 0.5) * 360) / steps));
}

function capsule(width: number, height: number): Point[] {
  const radius = Math.min(width, height) / 2;
  return circle(24).map(({ x, y }) => ({
    x: (x > 0 ? width - radius : radius) + x * radius,
    y: (y > 0 ? height - radius : radius) + y * radius,
  }));
}

function mapPoints(contours: readonly Contour[], move: (point: Point) => Point): Contour[] {
  return contours.map((contour) => ({ ...contour, points: contour.points.map(move) }));
}

/** Flips a point of the unit square as a cell's picture is flipped. */
export function flipped(point: Point, cell: Cell): Point {
  const { x, y } = cell & flip.diagonal ? { x: point.y, y: point.x } : point;
  return { x: cell & flip.x ? 1 - x : x, y: cell & flip.y ? 1 - y : y };
}

/** A tile's collision shapes in a box at 0,0, flipped with its art; or the box itself when it has none. */
export function tileContours(tiles: readonly SourceTile[], cell: Cell, width: number, height: number): Contour[] {
  const tile = tileOf(tiles, cell);
  // A slope's corner that was meant to be on the tile's edge must meet its neighbour's.
  const snap = (value: number, size: number, reach: number) =>
    Math.abs(value) <= reach ? 0 : Math.abs(value - size) <= reach ? 1 : value / size;
  const contours = tile.shapes.flatMap((part) => {
    const reach = !part.points || tile.width < 12 ? 0 : tile.width < 32 ? 1 : 2;
    return mapPoints(objectContours([], { ...part, cell: undefined }), (point) => {
      const { x, y } = flipped({ x: snap(point.x, tile.width, reach), y: snap(point.y, tile.height, reach) }, cell);
      return { x: x * width, y: y * height };
    }).map((contour) => ({ ...contour, part }));
  });
  return contours.length ? contours : [{ form: 'polygon', points: cornersOf({ x: 0, y: 0, width, height }) }];
}

/** An object's shapes in the map's pixels. Points and text have none. */
export function objectContours(tiles: readonly SourceTile[], object: SourceObject): Contour[] {
  const { form, width, height, points = [], cell } = object;
  const box = cornersOf({ x: 0, y: 0, width, height });
  let contours: Contour[] = [{ form: form === 'ellipse' ? form : 'polygon', points: box }];
  if (form === 'point' || form === 'text' || (object.points && points.length < 2)) return [];
  if (form === 'tile' && cell) contours = tileContours(tiles, cell, width, height);
  else if (form === 'capsule') contours = [{ form: 'polygon', points: capsule(width, height) }];
  else if (object.points) contours = [{ form: form === 'polygon' && points.length > 2 ? form : 'polyline', points }];
  else if (!width || !height) contours = [{ form: 'polyline', points: [box[0] as Point, box[2] as Point] }];
  return moveContours(
    object.rotation ? mapPoints(contours, (point) => turn(point, object.rotation)) : contours,
    object,
  );
}

/** The box around an object. `whole`: around all of a tile's picture, and not only its collision shapes. */
export function boxOf(tiles: readonly SourceTile[], object: SourceObject, whole: boolean): Rect {
  const outline =
    whole && (object.form === 'tile' || object.form === 'text') ? { ...object, form: 'rect' as const } : object;
  const points = objectContours(tiles, outline).flatMap((contour) => contour.points);
  return boxAround(points.length ? points : [object]);
}

export function moveContours(contours: readonly Contour[], by: Point): Contour[] {
  return mapPoints(contours, ({ x, y }) => ({ x: x + by.x, y: y + by.y }));
}

/** Where a tile of a layer is drawn, from the top left of its cell. Large tiles reach up and to the right. */
export function drawnBox(tiles: readonly SourceTile[], cell: Cell, { cellHeight }: SourceLayer): Rect {
  const { drawn } = tileOf(tiles, cell);
  const [width, height] = cell & flip.diagonal ? [drawn.height, drawn.width] : [drawn.width, drawn.height];
  return { x: drawn.x, y: drawn.y + cellHeight - height, width, height };
}

/** The rectangle that a contour is, when it is an upright one. */
export function uprightBox({ form, points }: Contour): Rect | undefined {
  const square = points.every((point, index) => {
    const next = points[(index + 1) % points.length] as Point;
    return point.x === next.x || point.y === next.y;
  });
  return form !== 'polyline' && points.length === 4 && square ? boxAround(points) : undefined;
}

export function figureOf(contour: Contour, thickness: number): Figure {
  const { form, points } = contour;
  if (form === 'polyline') return { polyline: points, thickness };
  const box = uprightBox(contour);
  if (box) return form === 'ellipse' ? { ellipse: box } : { rect: box };
  if (form === 'polygon') return { polygon: points };
  const [a, b, , d] = points as [Point, Point, Point, Point];
  const along = (axis: 'x' | 'y', { x, y }: Point) =>
    a[axis] + ((b[axis] - a[axis]) * (x + 1) + (d[axis] - a[axis]) * (y + 1)) / 2;
  return { polygon: circle(24).map((point) => ({ x: along('x', point), y: along('y', point) })) };
}
