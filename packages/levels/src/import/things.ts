import type { Entity, MovingBox, PlatformOptions, Point, Rect, ZoneOptions } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import { writtenLinks } from '../rooms/links.js';
import { boxAround, boxOf, cornersOf, drawnBox, objectContours } from './geometry.js';
import { Mechanisms } from './mechanisms.js';
import { numberOf, Routes } from './motion.js';
import { asOwnKind } from './own-names.js';
import type { Reading } from './reading.js';
import type { Verdict } from './roles/judge.js';
import { isPlain, type LayerPlan } from './roles/plan.js';
import { isFluid, isHarmful, isTerrain } from './roles/vocabulary.js';
import { type Labels, type SourceLayer, type SourceMap, type SourceObject, tileOf } from './source-map.js';
import { causeOf } from './terrain.js';

/** What a picture stands for, so that it goes when a coin is taken and moves when a platform does. */
export interface Owner {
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
  /** The paths of water and wind that move. */
  readonly fluidRoutes: ReadonlyMap<SourceObject, MovingBox>;
  readonly objectOwners: ReadonlyMap<SourceObject, Owner>;
  /** By the index of the placement in its layer. */
  readonly tileOwners: ReadonlyMap<SourceLayer, ReadonlyMap<number, Owner>>;
}

/** A list of entities, platforms or zones. */
type Made = (Rect & Pick<Entity, 'id'>)[];

const gameTypes = ['coin', 'checkpoint', 'goal', 'target'];
/** For 16 px tiles, in px/s: about twice the height of a jump. */
const springSpeed = 460;

const isThing = ({ role }: Verdict): boolean => role !== 'none' && !isTerrain(role) && !isFluid(role);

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
  reading: Reading,
): Entity {
  const label = labels.classes[0] || labels.name || layer.name || 'object';
  // An object that is only kept must not be wired up by the game because of what it is called.
  const type = gameTypes.includes(role) ? role : gameTypes.includes(label) ? `object:${label}` : label;
  const value = role === 'coin' ? numberOf(labels, 'value', 'points', 'score', 'worth') : undefined;
  const { value: _written, ...others } = labels.properties;
  const properties = role === 'coin' ? { ...others, ...(value && value > 0 && { value }) } : labels.properties;
  const own = asOwnKind(type, properties);
  const read = own && reading.improves() ? own : { type, properties };
  return compact({ type: read.type, ...box, name: labels.name || undefined, properties: unlessEmpty(read.properties) });
}

/** A Tiled id is a number, as the properties that refer to it are. */
function idOf({ format }: SourceMap, { id }: SourceObject): Entity['id'] {
  return !id ? undefined : format === 'tiled' ? Number(id) : id;
}

/** Gives entities their ids and links, and an id to each platform or zone that one of them refers to. */
function identify(map: SourceMap, entities: Made, made: ReadonlyMap<SourceObject, [Made, number]>): void {
  const objects = map.layers.flatMap((layer) => layer.objects);
  // The spawn, terrain and paths are in the map, but are nothing that a game could follow a link to.
  const consumed = new Set(objects.filter((object) => !made.has(object)).map(({ id }) => id));
  const referred = new Set<string>();
  for (const [object, [list, index]] of made) {
    if (list !== entities) continue;
    const typed = (object.links ?? []).filter(({ id }) => !consumed.has(String(id)));
    const links = [...typed, ...writtenLinks(object.properties)];
    for (const { id } of links) referred.add(String(id));
    list[index] = compact({ ...(list[index] as Entity), id: idOf(map, object), links: unlessEmpty(links) });
  }
  for (const [object, [list, index]] of made)
    if (list !== entities && referred.has(object.id))
      list[index] = compact({ ...(list[index] as Rect), id: idOf(map, object) });
}

/** Turns all that is not terrain into entities, platforms, zones and a spawn. */
export function gatherThings(map: SourceMap, plans: readonly LayerPlan[], tileSize: number, reading: Reading): Things {
  const entities: Entity[] = [];
  const platforms: PlatformOptions[] = [];
  const zones: ZoneOptions[] = [];
  const objectOwners = new Map<SourceObject, Owner>();
  const tileOwners = new Map<SourceLayer, Map<number, Owner>>();
  const routes = new Routes(map, reading);
  const fluidRoutes = new Map<SourceObject, MovingBox>();
  const made = new Map<SourceObject, [Made, number]>();
  const spring = { launch: (springSpeed * tileSize) / 16 };

  /** An object that swings, turns or crumbles is a platform or a zone, even with no path. */
  function withMechanisms(read: Mechanisms, { role }: Verdict, path: MovingBox | undefined, box: Rect) {
    const more = { ...read.motion(path ?? box), ...(!isHarmful(role) && read.behaviour(box)) };
    const active = path || role === 'movingPlatform' || more.orbit || more.spin || more.crumble;
    const outline = active && !isHarmful(role) ? read.outline(box) : undefined;
    if (!active || !(outline || Object.keys(more).length) || !reading.improves()) return path;
    if (more.pivot && read.axle) routes.guides.add(read.axle);
    return compact({ ...(path ?? box), ...more, outline });
  }

  const objects = plans.flatMap(({ layer, objects: verdicts, verdict: layerVerdict }) =>
    verdicts.map((verdict, index) => {
      const object = layer.objects[index] as SourceObject;
      const mobile = ['solid', 'oneWay', 'hazard', 'spikes', 'spring', 'movingPlatform'].includes(verdict.role);
      const box = boxOf(map.tiles, object, !mobile);
      const sized = withSize(box, tileSize, false);
      const path = mobile || isFluid(verdict.role) ? routes.of(object, sized) : undefined;
      const route = mobile ? withMechanisms(new Mechanisms(map, reading, object), verdict, path, sized) : path;
      if (route && !mobile) fluidRoutes.set(object, route);
      return { object, layer, verdict, box, route: mobile ? route : undefined, byLayer: verdict === layerVerdict };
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
    if (object === chosen?.object) objectOwners.set(object, {});
    const gravity = new Mechanisms(map, reading, object).gravity();
    if (gravity && reading.improves()) {
      const zone = compact({ ...withSize(box, tileSize, false), name: object.name || undefined, ...gravity });
      made.set(object, [zones, zones.push(zone) - 1]);
      taken.add(object);
      continue;
    }
    if (role === 'none' || object === chosen?.object || isGuide) continue;
    if (isFluid(role) && object.form === 'tile' && isPlain(object)) continue;
    const sized = withSize(box, tileSize, !isHarmful(role));
    const moving = compact({ ...(route ?? sized), name: object.name || undefined });
    if (isHarmful(role) && (route || object.form === 'point')) {
      made.set(object, [zones, zones.push({ ...moving, hazard: { cause: causeOf(verdict) } }) - 1]);
      taken.add(object);
    } else if (route || role === 'movingPlatform' || role === 'spring') {
      const oneWay =
        role === 'oneWay' || role === 'spring' || object.form === 'polyline' || object.properties.oneWay === true;
      const platform =
        platforms.push({ ...moving, ...(oneWay && { oneWay }), ...(role === 'spring' && { surface: spring }) }) - 1;
      made.set(object, [platforms, platform]);
      objectOwners.set(object, { platform, shift: { x: moving.x - sized.x, y: moving.y - sized.y } });
      taken.add(object);
    } else if (!isTerrain(role)) {
      const points = object.points && objectContours([], object)[0]?.points.map(({ x, y }) => ({ x, y }));
      const labels = points ? { ...object, properties: { points, ...object.properties } } : object;
      const entity = entities.push(entityOf(labels, verdict, sized, layer, reading)) - 1;
      made.set(object, [entities, entity]);
      objectOwners.set(object, { entity });
    }
  }
  if (!reading.isFormer) identify(map, entities, made);

  for (const { layer, tiles } of plans) {
    if (![...tiles.values()].some(isThing)) continue;
    const owners = new Map<number, Owner>();
    tileOwners.set(layer, owners);
    layer.placements.forEach((x, y, cell, index) => {
      const verdict = tiles.get(cell >> 3);
      if (!verdict || !isThing(verdict)) return;
      const drawn = drawnBox(map.tiles, cell, layer);
      const box = withSize(
        boxAround(cornersOf({ ...drawn, x: drawn.x + x + layer.offset.x, y: drawn.y + y + layer.offset.y })),
        tileSize,
        false,
      );
      if (verdict.role === 'spawn') {
        spawn ??= box;
        owners.set(index, {});
      } else if (verdict.role === 'spring')
        owners.set(index, { platform: platforms.push({ ...box, oneWay: true, surface: spring }) - 1 });
      else if (verdict.role === 'movingPlatform') owners.set(index, { platform: platforms.push(box) - 1 });
      else
        owners.set(index, {
          entity: entities.push(entityOf(tileOf(map.tiles, cell), verdict, box, layer, reading)) - 1,
        });
    });
  }
  return { entities, platforms, zones, spawn, taken, fluidRoutes, objectOwners, tileOwners };
}
