// What has been done to a level's own platforms and zones. Every hash is 0 while nothing has.
import type { Platform, Rect, World } from '@surefoot/controller';
import { changedPlatforms, platformOf } from '@surefoot/controller/tools';
import { mix } from '../../navigation/graph/hash.js';
import { crumblesForGood } from '../../navigation/graph/movers.js';
import { gap } from '../puzzle/targets.js';

/** Those that were paused, started, sent to a stop or made to crumble. */
function changed(world: World): Platform[] {
  const found: Platform[] = [];
  for (const { id, how } of changedPlatforms(world)) if (how === 'changed') found.push(platformOf(world, id)!);
  return found;
}

const isRuin = (platform: Platform): boolean => crumblesForGood(platform) && platform.state !== 'whole';

/** A hash of those that have been switched on or off, or removed. */
export function switchesOf(world: World): number {
  let hash = 0;
  for (const { id, how } of changedPlatforms(world)) {
    const platform = how === 'changed' ? platformOf(world, id) : undefined;
    if (how === 'removed' || (platform && platform.paused !== !!platform.options.paused)) hash = mix(hash, id);
  }
  return hash;
}

/** 0 for a platform that is at home, or will come back there by itself. */
function whereabouts(platform: Platform, unit: number): number {
  const { id, x, y, paused, options } = platform;
  if (isRuin(platform)) return mix(id, -2);
  if (!paused && (options.startWhenStoodOn || options.crumble !== undefined)) return 0;
  const stop = [options, ...(options.path ?? [])].findIndex(
    (point) => Math.abs(point.x - x) + Math.abs(point.y - y) < 2,
  );
  if (stop === 0) return 0;
  return paused ? mix(mix(id, Math.round(x / unit)), Math.round(y / unit)) : mix(id, stop);
}

/** A hash for each one that has crumbled for good, stands at another place, or is on its way to one. */
export function displacements(world: World, unit: number): number[] {
  return changed(world)
    .map((platform) => whereabouts(platform, unit))
    .filter((hash) => hash !== 0);
}

/** One hash of all the `displacements`. */
export function displacementOf(world: World, unit: number): number {
  return changedPlatforms(world).length === 0 ? 0 : displacements(world, unit).reduce((sum, hash) => mix(sum, hash), 0);
}

/** How many have crumbled for good within a distance of a body. */
export function ruinsNear(world: World, body: Rect, distance: number): number {
  return changed(world).filter((platform) => isRuin(platform) && gap(platform, body) <= distance).length;
}
