import type { Entity, PlatformOptions, Point, Rect, ZoneOptions } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import { boxAround, cornersOf, drawnBox, objectContours } from './geometry.js';
import { numberOf, Routes } from './motion.js';
import type { Verdict } from './roles/judge.js';
import type { LayerPlan } from './roles/plan.js';
import { type Labels, type SourceLayer, type SourceMap, type SourceObject, tileOf } from './source-map.js';
import { causeOf, isHarmful, isTerrain } from './terrain.js';

/** What a picture stands for, so that it goes when a coin is taken and moves when a platform does. */
export interface Link {
  readonly entity?: number;
  readonly platform?: number;
  /** How far the start of its path is from where it was drawn. */
  readonly shift?: Point;
}

export interface Things {
  readonly entities: Entity[];
  readonly platforms: PlatformOptions[];
  readonly zones: ZoneOptions[];
  /** The box of the likeliest spawn; of no size for a point. */
  readonly spawn: Rect | undefined;
  /** Objects that must not also be painted as terrain. */
  readonly taken: ReadonlySet<SourceObject>;
  readonly objectLinks: ReadonlyMap<SourceObject, Link>;
  /** By the index of the placement in its layer. */
  readonly tileLinks: ReadonlyMap<SourceLayer, ReadonlyMap<number, Link>>;
}

const gameTypes = ['coin', 'checkpoint', 'goal', 'target'];
/** For 16 px tiles, in px/s: about twice the height of a jump. */
const springSpeed = 460;

function boxOf(map: SourceMap, object: SourceObject, whole: boolean): Rect {
  const outline =
    whole && (object.form === 'tile' || object.form === 'text') ? { ...object, form: 'rect' as const } : object;
  const points = objectContours(map.tiles, outline).flatMap((contour) => contour.points);
  return boxAround(points.length ? points : [object]);
}

/** Gives a point or a line a size. A point becomes a tile that stands on it, or one around it. */
function withSize(box: Rect, tileSize: number, stands: boolean): Rect {
  if (box.width || box.height)
    return { ...box, width: Math.max(1, box.width), height: box.height >= 1 ? box.height : tileSize / 4 };
  return { x: box.x - tileSize / 2, y: box.y - (stands ? tileSize : tileSize / 2), width: tileSize, height: tileSize };
}

function entityOf(
  labels: Labels & { points?: SourceObject['points'] },
  { role }: Verdict,
  box: Rect,
  layer: SourceLayer,
): Entity {
  const label = labels.classes[0] || labels.name || layer.name || 'object';
  // An object that is only kept must not be wired up by the game because of what it is called.
  const type = gameTypes.includes(role) ? role : gameTypes.includes(label) ? `object:${label}` : label;
  const value = role === 'coin' ? numberOf(labels, 'value', 'points', 'score', 'worth') : undefined;
  const { value: _written, ...others } = labels.properties;
  const properties = role === 'coin' ? { ...others, ...(value && value > 0 && { value }) } : labels.properties;
  return compact({ type, ...box, name: labels.name || undefined, properties: unlessEmpty(properties) });
}

/** Turns all that is not terrain into entities, platforms, zones and a spawn. */
export function gatherThings(map: SourceMap, plans: readonly LayerPlan[], tileSize: number): Things {
  const entities: Entity[] = [];
  const platforms: PlatformOptions[] = [];
  const zones: ZoneOptions[] = [];
  const objectLinks = new Map<SourceObject, Link>();
  const tileLinks = new Map<SourceLayer, Map<number, Link>>();
  const routes = new Routes(map);
  const spring = { launch: (springSpeed * tileSize) / 16 };

  const objects = plans.flatMap(({ layer, objects: verdicts, verdict: layerVerdict }) =>
    verdicts.map((verdict, index) => {
      const object = layer.objects[index] as SourceObject;
      const mobile = ['solid', 'oneWay', 'hazard', 'spikes', 'spring', 'movingPlatform'].includes(verdict.role);
      const box = boxOf(map, object, !mobile);
      const route = mobile ? routes.of(object, withSize(box, tileSize, false)) : undefined;
      return { object, layer, verdict, box, route, byLayer: verdict === layerVerdict };
    }),
  );
  const spawns = objects.filter(({ verdict }) => verdict.role === 'spawn');
  const chosen = spawns.find(({ verdict }) => verdict.mapped) ?? spawns.find(({ byLayer }) => !byLayer) ?? spawns[0];
  let spawn = chosen?.box;
  const taken = new Set(routes.guides);

  for (const { object, layer, verdict, box, route } of objects) {
    const { role } = verdict;
    const isGuide = routes.guides.has(object) && (object.points || object.form === 'point');
    if (!isGuide) taken.delete(object);
    if (object === chosen?.object) objectLinks.set(object, {});
    if (role === 'none' || object === chosen?.object || isGuide) continue;
    const sized = withSize(box, tileSize, !isHarmful(role));
    const moving = compact({ ...(route ?? sized), name: object.name || undefined });
    if (isHarmful(role) && (route || object.form === 'point')) {
      zones.push({ ...moving, hazard: { cause: causeOf(verdict) } });
      taken.add(object);
    } else if (route || role === 'movingPlatform' || role === 'spring') {
      const oneWay =
        role === 'oneWay' || role === 'spring' || object.form === 'polyline' || object.properties.oneWay === true;
      const platform =
        platforms.push({ ...moving, ...(oneWay && { oneWay }), ...(role === 'spring' && { surface: spring }) }) - 1;
      objectLinks.set(object, { platform, shift: { x: moving.x - sized.x, y: moving.y - sized.y } });
      taken.add(object);
    } else if (!isTerrain(role)) {
      const points = object.points && objectContours([], object)[0]?.points.map(({ x, y }) => ({ x, y }));
      const labels = points ? { ...object, properties: { points, ...object.properties } } : object;
      objectLinks.set(object, { entity: entities.push(entityOf(labels, verdict, sized, layer)) - 1 });
    }
  }

  for (const { layer, tiles } of plans) {
    if ([...tiles.values()].every(({ role }) => role === 'none' || isTerrain(role))) continue;
    const links = new Map<number, Link>();
    tileLinks.set(layer, links);
    layer.placements.forEach((x, y, cell, index) => {
      const verdict = tiles.get(cell >> 3);
      if (!verdict || verdict.role === 'none' || isTerrain(verdict.role)) return;
      const drawn = drawnBox(map.tiles, cell, layer);
      const box = withSize(
        boxAround(cornersOf({ ...drawn, x: drawn.x + x + layer.offset.x, y: drawn.y + y + layer.offset.y })),
        tileSize,
        false,
      );
      if (verdict.role === 'spawn') {
        spawn ??= box;
        links.set(index, {});
      } else if (verdict.role === 'spring')
        links.set(index, { platform: platforms.push({ ...box, oneWay: true, surface: spring }) - 1 });
      else if (verdict.role === 'movingPlatform') links.set(index, { platform: platforms.push(box) - 1 });
      else links.set(index, { entity: entities.push(entityOf(tileOf(map.tiles, cell), verdict, box, layer)) - 1 });
    });
  }
  return { entities, platforms, zones, spawn, taken, objectLinks, tileLinks };
}
