import type { Level, Point, Rect, ZoneOptions } from '@surefoot/controller';
import { LevelError } from '../level-error.js';
import { importLimits } from './files.js';
import {
  boxAround,
  type Contour,
  cornersOf,
  drawnBox,
  flipped,
  moveContours,
  objectContours,
  tileContours,
} from './geometry.js';
import type { Verdict } from './roles/judge.js';
import type { Reading } from './reading.js';
import type { LayerPlan } from './roles/plan.js';
import { isTerrain, wordsOf } from './roles/vocabulary.js';
import { type Cell, flip, type Labels, type SourceMap, type SourceObject, tileOf } from './source-map.js';
import { type Frame, type Piece, plainBox, Terrain } from './terrain.js';

/** A slope that fills its box and falls to the right or not, turned as the tile's picture is. */
function flippedSlope(box: Rect, falls: boolean, cell: Cell): Point[] {
  return cornersOf({ x: 0, y: 0, width: 1, height: 1 })
    .filter((_, corner) => corner !== Number(falls))
    .map((point) => flipped(point, cell))
    .map(({ x, y }) => ({ x: box.x + x * box.width, y: box.y + y * box.height }));
}

function pieceOf(verdict: Verdict, contours: readonly Contour[], labels: Labels, cell: Cell, reading: Reading): Piece {
  const { role } = verdict;
  const words = [...labels.classes, labels.name, ...Object.keys(labels.properties)].flatMap(wordsOf);
  // "SlopeRight" is taken for the right side of a hill.
  const namedFalling = words.includes('right') || words.includes('down');
  const box = role === 'ladder' ? boxAround(contours.flatMap(({ points }) => points)) : plainBox(contours);
  const directed =
    role === 'slope' ? namedFalling || words.includes('left') || words.includes('up') : role.startsWith('slope');
  if (box && directed && cell & 7 && reading.improves()) {
    const points = flippedSlope(box, role === 'slope' ? namedFalling : role === 'slopeDown', cell);
    return { verdict, contours: [{ form: 'polygon', points }], box: undefined, falls: false };
  }
  return { verdict, contours, box, falls: namedFalling !== Boolean(cell & flip.x) };
}

function addTiles(
  terrain: Terrain,
  map: SourceMap,
  { layer, tiles }: LayerPlan,
  tileSize: number,
  reading: Reading,
): void {
  const { offset } = layer;
  const prepare = (cell: Cell): ((x: number, y: number) => void) => {
    const verdict = tiles.get(cell >> 3);
    if (!verdict || !isTerrain(verdict.role)) return () => {};
    const box = drawnBox(map.tiles, cell, layer);
    const own = verdict.role === 'ladder' ? [] : tileContours(map.tiles, cell, box.width, box.height);
    const contours = own.length ? moveContours(own, box) : [{ form: 'polygon', points: cornersOf(box) } as const];
    const piece = pieceOf(verdict, contours, tileOf(map.tiles, cell), cell, reading);
    const within = own.every(({ points }) =>
      points.every(({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) <= tileSize),
    );
    return !piece.box && within && box.width === tileSize && box.height === tileSize
      ? (x, y) => terrain.addInCell(piece, box, x, y)
      : (x, y) => terrain.add(piece, x, y);
  };
  const adders = new Map<Cell, ReturnType<typeof prepare>>();
  layer.placements.forEach((x, y, cell) => {
    if (!adders.has(cell)) adders.set(cell, prepare(cell));
    adders.get(cell)?.(x + offset.x, y + offset.y);
  });
}

/** Paints the terrain of every layer. `skipped` objects have become platforms or zones instead. */
export function paintCollision(
  map: SourceMap,
  plans: readonly LayerPlan[],
  frame: Frame,
  reading: Reading,
  skipped: ReadonlySet<SourceObject> = new Set(),
): Level & { zones: ZoneOptions[] } {
  const terrain = new Terrain(frame);
  let painted = 0;
  for (const plan of plans) {
    addTiles(terrain, map, plan, frame.tileSize, reading);
    plan.objects.forEach((verdict, index) => {
      const object = plan.layer.objects[index] as SourceObject;
      const contours = isTerrain(verdict.role) && !skipped.has(object) ? objectContours(map.tiles, object) : [];
      if (!contours.length) return;
      const { width, height } = boxAround(contours.flatMap(({ points }) => points));
      painted += Math.min(frame.columns, width / frame.tileSize) * Math.min(frame.rows, height / frame.tileSize);
      if (painted > importLimits.totalCells) {
        const reason = `The objects together cover more than the limit of ${importLimits.totalCells} cells.`;
        throw new LevelError({ file: map.file, place: `object ${object.id}` }, reason, 'Remove those that overlap.');
      }
      terrain.add(pieceOf(verdict, contours, object, object.cell ?? 0, reading), 0, 0);
    });
  }
  return terrain.finish({ name: map.name, spawn: frame.origin });
}
