import { boxOf } from '../geometry.js';
import type { Judge } from '../roles/judge.js';
import { type LayerPlan, verdictsOf } from '../roles/plan.js';
import type { SourceMap, SourceObject } from '../source-map.js';
import type { Rect } from '@surefoot/controller';
import { markersOf } from './markers.js';

/**
 * Nobody puts the spawn, a checkpoint or the goal on a hazard. So what they stand on or in is harmless, if only one
 * word of its name said otherwise. Tells the judge so, and gives true if there was any.
 */
export function findHarmless(map: SourceMap, plans: readonly LayerPlan[], judge: Judge): boolean {
  const doubtful = plans.filter((plan) => verdictsOf(plan).some(({ loose }) => loose));
  const safe = doubtful.length ? markersOf(map, plans).filter(({ role }) => role !== 'entity') : [];
  const bears = ({ x, y, width, height }: Rect) =>
    safe.some(({ feet }) => feet.x > x && feet.x < x + width && feet.y >= y - 1 && feet.y <= y + height);
  for (const { layer, tiles, objects } of safe.length ? doubtful : []) {
    const { offset, cellWidth: width, cellHeight: height } = layer;
    layer.placements.forEach((x, y, cell) => {
      const verdict = tiles.get(cell >> 3);
      if (verdict?.loose && bears({ x: offset.x + x, y: offset.y + y, width, height })) judge.harmless.add(verdict.key);
    });
    objects.forEach(({ loose, key }, index) => {
      if (loose && bears(boxOf(map.tiles, layer.objects[index] as SourceObject, false))) judge.harmless.add(key);
    });
  }
  return judge.harmless.size > 0 && judge.reading.improves();
}
