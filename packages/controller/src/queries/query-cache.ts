import { Nearby } from '../collision/nearby.js';
import type { WorldCore } from '../world/world-core.js';

const caches = new WeakMap<WorldCore, Nearby>();

/** The up-to-date cache of pieces that a world's queries share, with the solid characters that are not ignored. */
export function queryCache(world: WorldCore, ignores?: (character: unknown) => boolean): Nearby {
  let near = caches.get(world);
  if (!near) caches.set(world, (near = new Nearby(world)));
  const { bodies } = world;
  near.guests = bodies && {
    gather: (window) => bodies.gather(window, { solid: false, meets: (body) => !ignores?.(body.character) }),
  };
  near.refresh();
  return near;
}
