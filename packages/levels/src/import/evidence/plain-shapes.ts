import type { Level, Rect } from '@surefoot/controller';
import { quote } from '../../level-error.js';
import { boxOf } from '../geometry.js';
import type { Reading } from '../reading.js';
import type { Verdict } from '../roles/judge.js';
import { isPlain, type LayerPlan, verdictsOf } from '../roles/plan.js';
import type { SourceMap, SourceObject } from '../source-map.js';
import { dropOf, type Marker, markersOf } from './markers.js';

/** Past this many pairs of a shape and a tile, the shapes are judged without the tiles. */
const maxComparisons = 2e7;

const isShape = (object: SourceObject): boolean =>
  isPlain(object) && (object.form === 'rect' || object.form === 'polygon');

const holds = (box: Rect, x: number, y: number): boolean =>
  x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;

/** The tile layer that the boxes are an outline of: they lie on its tiles, and on most of them. */
function outlined(boxes: readonly Rect[], plans: readonly LayerPlan[]): string | undefined {
  const area = boxes.reduce((sum, { width, height }) => sum + width * height, 0);
  return plans.find(({ layer, tiles }) => {
    const { placements, offset, cellWidth, cellHeight } = layer;
    const art = [...tiles.values()].every(({ role }) => role === 'none' || role === 'solid');
    if (!art || !placements.count || placements.count * boxes.length > maxComparisons) return false;
    let under = 0;
    placements.forEach((x, y) => {
      if (boxes.some((box) => holds(box, offset.x + x + cellWidth / 2, offset.y + y + cellHeight / 2))) under++;
    });
    const backdrop = placements.count * cellWidth * cellHeight > 2 * area;
    return !backdrop && under * cellWidth * cellHeight >= 0.7 * area;
  })?.layer.name;
}

function liesOnGrid(boxes: readonly Rect[], { gridSize }: SourceMap): boolean {
  const near = (edge: number) => Math.abs(edge - Math.round(edge / gridSize) * gridSize) <= gridSize / 8;
  return boxes.filter(({ x, y, width }) => near(x) && near(y) && near(x + width)).length >= 0.8 * boxes.length;
}

function bearsAny(boxes: readonly Rect[], markers: readonly Marker[], ground: () => Level, slack: number): boolean {
  return markers.some((marker) => {
    const { x, y } = marker.feet;
    const gaps = boxes.filter((box) => x >= box.x && x <= box.x + box.width).map((box) => box.y - y);
    const gap = gaps.reduce((least, each) => (each >= -slack ? Math.min(least, each) : least), Infinity);
    // The player may be dropped in from above. Anything else that is in the air may fly.
    return gap < (marker.role === 'spawn' ? Infinity : slack) && gap + slack < dropOf(ground(), marker);
  });
}

/** Makes terrain of an object layer whose name says nothing and whose unmarked shapes the map uses as terrain. */
export function findPlainTerrain(
  map: SourceMap,
  plans: readonly LayerPlan[],
  ground: () => Level,
  reading: Reading,
): readonly LayerPlan[] {
  const isOpen = (plan: LayerPlan) => !plan.verdict && plan.layer.objects.some(isShape);
  if (reading.isFormer || !plans.some(isOpen)) return plans;
  const markers = markersOf(map, plans);
  const groundIsMarked = plans.some((plan) =>
    verdictsOf(plan).some(({ role, word, weak }) => role === 'solid' && (word || !weak)),
  );
  return plans.map((plan) => {
    const { layer } = plan;
    const boxes = isOpen(plan) ? layer.objects.filter(isShape).map((object) => boxOf(map.tiles, object, false)) : [];
    // Boxes around things are rooms, camera bounds or triggers.
    const regions = boxes.filter((box) => markers.some(({ body }) => holds(box, body.x, body.y)));
    if (regions.length * 3 >= boxes.length) return plan;
    const picture = outlined(boxes, plans);
    const onGrid = boxes.length >= 3 && liesOnGrid(boxes, map);
    const unnamed = /^(object ?(layer|group)?)? ?\d*$/i.test(layer.name);
    let reason: string | undefined;
    if (bearsAny(boxes, markers, ground, map.gridSize / 4)) reason = 'things stand on its unmarked shapes';
    else if (picture !== undefined) reason = `its unmarked shapes outline the tiles of ${quote(picture)}`;
    else if (onGrid && (unnamed || !groundIsMarked)) reason = 'its unmarked shapes lie on the tile grid';
    const key = `layer:${layer.name}`;
    if (!reason || !reading.improves()) {
      const kept = `Its unmarked shapes are kept as entities. If they are terrain, map ${key} to solid.`;
      reading.warn({ file: map.file, place: `layer ${quote(layer.name)}` }, kept);
      return plan;
    }
    const solid: Verdict = { key, role: 'solid', reason };
    return {
      ...plan,
      objects: plan.objects.map((old, index) =>
        isShape(layer.objects[index] as SourceObject) && !old.mapped ? solid : old,
      ),
    };
  });
}
