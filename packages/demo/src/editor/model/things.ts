import {
  type Entity,
  limits,
  type PlatformOptions,
  type Point,
  type Rect,
  type ZoneOptions,
} from '@surefoot/controller';
import type { ArtSprite } from '@surefoot/levels';
import type { Outline } from './sheet.js';

/** The spawn, an entity, a platform or a zone: a box, with whichever fields its kind has. */
export type Thing = Rect & Partial<Entity & PlatformOptions & ZoneOptions>;

/** Back to front. */
const lists = ['zones', 'platforms', 'entities', 'spawn'] as const;
export type ThingList = (typeof lists)[number];

export interface ThingRef {
  readonly list: ThingList;
  readonly index: number;
}

export function sameRef(a: ThingRef, b: ThingRef): boolean {
  return a.list === b.list && a.index === b.index;
}

/** The spawn is a point. It is handled as the one cell that stands on that point. */
function thingsIn(outline: Outline, list: ThingList): readonly Thing[] {
  if (list !== 'spawn') return outline[list] ?? [];
  const { spawn, tileSize } = outline;
  return [{ x: spawn.x - tileSize / 2, y: spawn.y - tileSize, width: tileSize, height: tileSize }];
}

export function thingAt(outline: Outline, { list, index }: ThingRef): Thing | undefined {
  return thingsIn(outline, list)[index];
}

/** The things that pass a test, back to front. */
export function findThings(outline: Outline, test: (thing: Thing) => boolean): (ThingRef & { thing: Thing })[] {
  return lists.flatMap((list) =>
    thingsIn(outline, list).flatMap((thing, index) => (test(thing) ? [{ list, index, thing }] : [])),
  );
}

/** The thing under a point. The smallest wins, so that a coin inside a zone can be reached. */
export function topThing(outline: Outline, { x, y }: Point, slack: number): ThingRef | undefined {
  const within = (reach: number) =>
    findThings(
      outline,
      (it) => x >= it.x - reach && x < it.x + it.width + reach && y >= it.y - reach && y < it.y + it.height + reach,
    );
  const exact = within(0);
  const [found] = (exact.length > 0 ? exact : within(slack))
    .reverse()
    .sort((a, b) => a.thing.width * a.thing.height - b.thing.width * b.thing.height);
  return found && { list: found.list, index: found.index };
}

/** The thing, and its path with it, somewhere else. */
export function shifted(thing: Thing, by: Point): Thing {
  const within = (place: number): number => Math.max(-limits.coordinate, Math.min(limits.coordinate, place));
  const move = ({ x, y }: Point): Point => ({ x: within(x + by.x), y: within(y + by.y) });
  return { ...thing, ...move(thing), ...(thing.path && { path: thing.path.map(move) }) };
}

/** Changes the pictures that an imported map has for the things of a list. Undefined removes one. */
function withPictures(
  outline: Outline,
  list: ThingList,
  change: (sprite: ArtSprite, owner: number, link: 'entity' | 'platform') => ArtSprite | undefined,
): Outline {
  const link = list === 'entities' ? 'entity' : list === 'platforms' ? 'platform' : undefined;
  const { art } = outline;
  if (!art || !link) return outline;
  const layers = art.layers.map((layer) => {
    const { sprites = [] } = layer;
    const changed = sprites.map((sprite) => (sprite[link] === undefined ? sprite : change(sprite, sprite[link], link)));
    if (changed.every((sprite, index) => sprite === sprites[index])) return layer;
    return { ...layer, sprites: changed.filter((sprite) => sprite !== undefined) };
  });
  return layers.every((layer, depth) => layer === art.layers[depth])
    ? outline
    : { ...outline, art: { ...art, layers } };
}

function following(sprite: ArtSprite, from: Rect, to: Rect): ArtSprite {
  const [scaleX, scaleY] = [from.width ? to.width / from.width : 1, from.height ? to.height / from.height : 1];
  const [x, y] = [to.x + (sprite.x - from.x) * scaleX, to.y + (sprite.y - from.y) * scaleY];
  return { ...sprite, x, y, width: sprite.width * scaleX, height: sprite.height * scaleY };
}

/** A spawn that the designer has put somewhere is no longer a guess. */
export function withSpawn({ spawnGuessed: _guessed, ...outline }: Outline, spawn: Point): Outline {
  return { ...outline, spawn };
}

/** A shaped platform stays within the largest size, and its outline is stretched with its box. */
function fitted(thing: Thing, before = thing): Thing {
  if (!thing.outline && !thing.angle && !thing.spin) return thing;
  const [width, height] = [Math.min(thing.width, limits.shapedPlatform), Math.min(thing.height, limits.shapedPlatform)];
  const stretch = ({ x, y }: Point): Point => ({ x: (x * width) / before.width, y: (y * height) / before.height });
  const { outline } = thing;
  const isStretched = typeof outline === 'object' && (width !== before.width || height !== before.height);
  return { ...thing, width, height, ...(isStretched && { outline: outline.map(stretch) }) };
}

/** Replaces several things of a level at once. An imported picture of one follows it. */
export function withThings(outline: Outline, refs: readonly ThingRef[], change: (thing: Thing) => Thing): Outline {
  return lists.reduce((result, list) => {
    const chosen = new Set(refs.filter((ref) => ref.list === list).map(({ index }) => index));
    if (chosen.size === 0) return result;
    const before = thingsIn(result, list);
    const after = before.map((thing, index) => (chosen.has(index) ? fitted(change(thing), thing) : thing));
    const [first] = after;
    if (list === 'spawn' && first)
      return withSpawn(result, { x: first.x + first.width / 2, y: first.y + first.height });
    return withPictures({ ...result, [list]: after }, list, (sprite, owner) => {
      const [from, to] = [before[owner], after[owner]];
      return from && to && from !== to ? following(sprite, from, to) : sprite;
    });
  }, outline);
}

/** A level has one spawn, so adding one moves it. */
export function withNewThing(outline: Outline, list: ThingList, thing: Thing): [Outline, ThingRef] {
  if (list === 'spawn') return [withThings(outline, [{ list, index: 0 }], () => thing), { list, index: 0 }];
  const before = thingsIn(outline, list);
  return [
    { ...outline, [list]: [...before, fitted(thing)] },
    { list, index: before.length },
  ];
}

/** Other things refer to one by its id, so no copy may have it too. */
function withoutId({ id: _id, ...thing }: Thing): Thing {
  return thing;
}

/** Copies of things, and of their imported pictures, a little way off. The spawn is not copied. */
export function withCopies(outline: Outline, refs: readonly ThingRef[], by: Point): [Outline, ThingRef[]] {
  let result = outline;
  const copies: ThingRef[] = [];
  for (const ref of refs) {
    const thing = thingAt(outline, ref);
    if (!thing || ref.list === 'spawn') continue;
    const [added, copy] = withNewThing(result, ref.list, shifted(withoutId(thing), by));
    const link = ref.list === 'entities' ? 'entity' : 'platform';
    const layers = added.art?.layers.map((layer) => {
      const own = ref.list === 'zones' ? [] : (layer.sprites ?? []).filter((sprite) => sprite[link] === ref.index);
      const fresh = own.map((sprite) => ({ ...sprite, x: sprite.x + by.x, y: sprite.y + by.y, [link]: copy.index }));
      return fresh.length > 0 ? { ...layer, sprites: [...(layer.sprites ?? []), ...fresh] } : layer;
    });
    result = added.art && layers ? { ...added, art: { ...added.art, layers } } : added;
    copies.push(copy);
  }
  return [result, copies];
}

/** Removes things with their imported pictures, and renumbers the rest. The spawn stays. */
export function withoutThings(outline: Outline, refs: readonly ThingRef[]): Outline {
  return lists.reduce((result, list) => {
    const gone = refs.filter((ref) => ref.list === list).map(({ index }) => index);
    if (gone.length === 0 || list === 'spawn') return result;
    const left = thingsIn(result, list).filter((_, index) => !gone.includes(index));
    return withPictures({ ...result, [list]: left }, list, (sprite, owner, link) =>
      gone.includes(owner) ? undefined : { ...sprite, [link]: owner - gone.filter((index) => index < owner).length },
    );
  }, outline);
}
