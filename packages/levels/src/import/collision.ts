import type { Level, Point, Rect, ZoneOptions } from '@surefoot/controller';
import { LevelError } from '../level-error.js';
import { importLimits } from './files.js';
import {
  boxAround,
  type Contour,
  cornersOf,
  drawnBox,
  moveContours,
  objectContours,
  tileContours,
} from './geometry.js';
import type { Verdict } from './roles/judge.js';
import { type LayerPlan, verdictsOf } from './roles/plan.js';
import { wordsOf } from './roles/vocabulary.js';
import { type Cell, flip, type Labels, type SourceMap, type SourceObject, tileOf } from './source-map.js';
import { type Frame, isTerrain, type Piece, plainBox, Terrain } from './terrain.js';

function pieceOf(verdict: Verdict, contours: readonly Contour[], labels: Labels, cell: Cell = 0): Piece {
  const words = [...labels.classes, labels.name, ...Object.keys(labels.properties)].flatMap(wordsOf);
  // "SlopeRight" is taken for the right side of a hill.
  const falls = (words.includes('right') || words.includes('down')) !== Boolean(cell & flip.x);
  const box = verdict.role === 'ladder' ? boxAround(contours.flatMap(({ points }) => points)) : plainBox(contours);
  return { verdict, contours, box, falls };
}

function addTiles(terrain: Terrain, map: SourceMap, { layer, tiles }: LayerPlan, tileSize: number): void {
  const { offset } = layer;
  const prepare = (cell: Cell): ((x: number, y: number) => void) => {
    const verdict = tiles.get(cell >> 3);
    if (!verdict || !isTerrain(verdict.role)) return () => {};
    const box = drawnBox(map.tiles, cell, layer);
    const own = verdict.role === 'ladder' ? [] : tileContours(map.tiles, cell, box.width, box.height);
    const contours = own.length ? moveContours(own, box) : [{ form: 'polygon', points: cornersOf(box) } as const];
    const piece = pieceOf(verdict, contours, tileOf(map.tiles, cell), cell);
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
  skipped: ReadonlySet<SourceObject>,
): Level & { zones: ZoneOptions[] } {
  const terrain = new Terrain(frame);
  let painted = 0;
  for (const plan of plans) {
    addTiles(terrain, map, plan, frame.tileSize);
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
      terrain.add(pieceOf(verdict, contours, object, object.cell), 0, 0);
    });
  }
  return terrain.finish({ name: map.name, spawn: frame.origin });
}

function cellAt({ origin, tileSize, columns, cells }: Level, { x, y }: Point): number {
  return cells[Math.floor((y - origin.y) / tileSize) * columns + Math.floor((x - origin.x) / tileSize)] ?? 0;
}

/**
 * Takes back "solid" from a layer that is only named like ground, when the map marks its collision elsewhere and
 * this layer is a picture of that, or a floor seen from above.
 */
export function demotePictures(
  map: SourceMap,
  plans: readonly LayerPlan[],
  frame: Frame,
  replan: (plan: LayerPlan, verdict: Verdict) => LayerPlan,
): readonly LayerPlan[] {
  const isDoubtful = (plan: LayerPlan) => plan.layer.kind === 'tiles' && verdictsOf(plan).some(({ weak }) => weak);
  const sure = plans.filter((plan) => !isDoubtful(plan) && verdictsOf(plan).some(({ role }) => role === 'solid'));
  if (!sure.length || !plans.some(isDoubtful)) return plans;
  const marked = paintCollision(map, sure, frame, new Set());
  return plans.map((plan) => {
    if (!isDoubtful(plan)) return plan;
    const { placements, offset, cellWidth, cellHeight, name } = plan.layer;
    let covered = 0;
    placements.forEach((x, y) => {
      if (cellAt(marked, { x: offset.x + x + cellWidth / 2, y: offset.y + y + cellHeight / 2 })) covered++;
    });
    const filled = (placements.count * cellWidth * cellHeight) / (marked.cells.length * frame.tileSize ** 2);
    if (covered < 0.8 * placements.count && filled < 0.9) return plan;
    return replan(plan, { key: `layer:${name}`, role: 'none', reason: 'the collision is marked on another layer' });
  });
}

/** The level's grid: the map's own box, grown to hold tiles that collide and, where it must, everything else. */
export function frameOf(map: SourceMap, plans: readonly LayerPlan[]): Frame {
  // Cells too large or too small for a shape are cut up or put together.
  const { gridSize } = map;
  const tileSize = gridSize < 4 ? gridSize * Math.ceil(4 / gridSize) : Math.round(gridSize / Math.ceil(gridSize / 256));
  const own: Rect | undefined = map.size && { x: 0, y: 0, ...map.size };
  const boxes = own ? [own] : [];
  const objects = plans.flatMap(({ layer, objects: verdicts }) =>
    verdicts.map(({ role }, index) => ({ role, object: layer.objects[index] as SourceObject })),
  );
  const strays = objects.some(
    ({ role, object: { x, y, width } }) =>
      role === 'spawn' && own && (x + width < 0 || x > own.width || y > own.height),
  );
  for (const { role, object } of !own || strays ? objects : []) {
    if (role !== 'none')
      boxes.push(boxAround([object, ...objectContours(map.tiles, object).flatMap(({ points }) => points)]));
  }
  let phase: Point | undefined;
  for (const { layer, tiles } of plans) {
    const collides = [...tiles.values()].some(({ role }) => isTerrain(role));
    if (!layer.placements.count || (own && !collides)) continue;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    layer.placements.forEach((x, y) => {
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + layer.cellWidth);
      bottom = Math.max(bottom, y + layer.cellHeight);
    });
    boxes.push({ x: left + layer.offset.x, y: top + layer.offset.y, width: right - left, height: bottom - top });
    // The grid follows the first layer that collides, so that its tiles stay whole cells.
    if (collides) phase ??= { x: Math.round(layer.offset.x), y: Math.round(layer.offset.y) };
  }
  const box = boxes.length ? boxAround(boxes.flatMap(cornersOf)) : { x: 0, y: 0, width: 0, height: 0 };
  const align = (edge: number, shift = 0) => Math.floor((edge - shift) / tileSize) * tileSize + shift + 0;
  const origin = { x: align(box.x, phase?.x), y: align(box.y, phase?.y) };
  // An infinite map gets air above its highest tile, to stand in.
  if (!own) origin.y -= 2 * tileSize;
  const columns = Math.max(1, Math.ceil((box.x + box.width - origin.x) / tileSize));
  const rows = Math.max(1, Math.ceil((box.y + box.height - origin.y) / tileSize));
  return { tileSize, origin, columns, rows };
}
