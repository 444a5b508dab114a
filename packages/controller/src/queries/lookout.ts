import { Nearby } from '../collision/nearby.js';
import type { WorldCore } from '../world/world-core.js';

const lookouts = new WeakMap<WorldCore, Nearby>();

/** The up-to-date cache of pieces that a world's queries share. */
export function lookoutOver(world: WorldCore): Nearby {
  let near = lookouts.get(world);
  if (!near) lookouts.set(world, (near = new Nearby(world)));
  near.refresh();
  return near;
}
