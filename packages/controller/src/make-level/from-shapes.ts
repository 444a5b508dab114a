import { checkChoice, checkInteger, checkKeys, checkList, checkPoint, checkRect, refuse } from '../checks/check.js';
import type { Point, Rect } from '../geometry.js';
import { limits } from '../limits.js';
import { Canvas, type Paint } from '../shapes/canvas.js';
import {
  boundsOf,
  corners,
  ellipseOutline,
  type Outline,
  polygonOutline,
  polylineOutlines,
} from '../shapes/outline.js';
import { checkTileSize } from '../shapes/standard.js';
import type { Level, Shape } from '../level/level.js';

/** A piece of terrain in pixels: a rectangle, an ellipse in its box, a filled polygon, or a line to stand on. */
export type Figure = (
  | { readonly rect: Rect }
  | { readonly ellipse: Rect }
  | { readonly polygon: readonly Point[] }
  | { readonly polyline: readonly Point[]; readonly thickness?: number }
) &
  Pick<Shape, 'surface' | 'hazard' | 'tag'> & {
    /** Default `'solid'`. */
    readonly kind?: 'solid' | 'oneWay' | 'hazard';
  };

/** Where `levelFromShapes` paints: into a new level, or over the cells of a copy of `over`. */
export type ShapeLevelOptions =
  | {
      readonly spawn: Point;
      /** Default 16. */
      readonly tileSize?: number;
      readonly name?: string;
      /** The level's extent; figures are cut off at it. Default: the whole cells that hold the figures and spawn. */
      readonly bounds?: Rect;
    }
  | { readonly over: Level };

function checkPoints(field: string, value: unknown, least: number): Point[] {
  const points = checkList(field, value).map((point, index) => checkPoint(`${field}[${index}]`, point));
  return points.length >= least ? points : refuse(field, value, `a list of at least ${least} points`);
}

function outlinesOf(field: string, figure: Figure): Outline[] {
  const forms = ['rect', 'ellipse', 'polygon', 'polyline'];
  checkKeys(field, figure, [...forms, 'thickness', 'kind', 'surface', 'hazard', 'tag']);
  if ('rect' in figure) return [polygonOutline(corners(checkRect(`${field}.rect`, figure.rect, 0)))];
  if ('ellipse' in figure) return [ellipseOutline(checkRect(`${field}.ellipse`, figure.ellipse, 0))];
  if ('polygon' in figure) return [polygonOutline(checkPoints(`${field}.polygon`, figure.polygon, 3))];
  if (!('polyline' in figure)) refuse(field, figure, `one that has ${forms.join(' or ')}`);
  const thickness = checkInteger(`${field}.thickness`, figure.thickness ?? 2, 1, limits.coordinate);
  return polylineOutlines(checkPoints(`${field}.polyline`, figure.polyline, 2), thickness);
}

function paintOf(field: string, { kind = 'solid', surface, hazard, tag }: Figure): Paint {
  const pixels = { solid: '#', oneWay: '=', hazard: '^' } as const;
  const pixel = pixels[checkChoice(`${field}.kind`, kind, ['solid', 'oneWay', 'hazard'] as const)];
  return { pixel, ...(surface && { surface }), ...(hazard && { hazard }), ...(tag !== undefined && { tag }) };
}

function emptyLevel(options: Exclude<ShapeLevelOptions, { over: Level }>, outlines: readonly Outline[]): Level {
  const tileSize = checkTileSize('options.tileSize', options.tileSize ?? 16);
  const spawn = checkPoint('options.spawn', options.spawn);
  const standing = [
    spawn,
    { x: spawn.x - tileSize / 2, y: spawn.y - tileSize },
    { ...spawn, x: spawn.x + tileSize / 2 },
  ];
  const box = options.bounds
    ? checkRect('options.bounds', options.bounds)
    : boundsOf([...standing, ...outlines.flatMap((outline) => corners(outline.bounds))]);
  const step = options.bounds ? 1 : tileSize;
  const origin = { x: Math.floor(box.x / step) * step + 0, y: Math.floor(box.y / step) * step + 0 };
  const columns = Math.ceil((box.x + box.width - origin.x) / tileSize);
  const rows = Math.ceil((box.y + box.height - origin.y) / tileSize);
  const cells = Array<number>(checkInteger('The number of cells', columns * rows, 1, limits.cells)).fill(0);
  return { name: options.name ?? 'level', tileSize, columns, rows, origin, shapes: [], cells, spawn };
}

/** Turns figures into a level's cells. Later ones cover earlier ones, except that one-way never replaces solid. */
export function levelFromShapes(figures: readonly Figure[], options: ShapeLevelOptions): Level {
  checkKeys('options', options, ['spawn', 'tileSize', 'name', 'bounds', 'over']);
  checkList('figures', figures);
  const outlines = figures.map((figure, index) => outlinesOf(`figures[${index}]`, figure));
  const level = 'over' in options ? options.over : emptyLevel(options, outlines.flat());
  const canvas = new Canvas(level);
  figures.forEach((figure, index) => {
    const paint = paintOf(`figures[${index}]`, figure);
    for (const outline of outlines[index] ?? []) canvas.fill(outline, paint);
  });
  return { ...level, ...canvas.finish() };
}
