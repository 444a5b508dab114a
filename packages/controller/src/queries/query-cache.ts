import { Nearby } from '../collision/nearby.js';
import type { WorldCore } from '../world/world-core.js';

const caches = new WeakMap<WorldCore, Nearby>();

/** The up-to-date cache of pieces that a world's queries share. */
export function queryCache(world: WorldCore): Nearby {
  let near = caches.get(world);
  if (!near) caches.set(world, (near = new Nearby(world)));
  near.refresh();
  return near;
}
