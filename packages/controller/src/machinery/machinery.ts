import type { Level } from '../level/level.js';
import { Fixture } from '../world/fixture.js';
import { MACHINE_OPTIONS, type Machinery } from '../world/fixture-set.js';
import type { CollisionSource } from '../world/source.js';
import type { World, WorldOptions } from '../world/world.js';
import { WorldCore } from '../world/world-core.js';
import { checkOptions } from './check-options.js';
import { Mechanism } from './mechanism.js';
import { MechanismRules } from './rules.js';

/** Platforms of every kind. A world pays for the rules only from its first platform that needs them. */
export const machinery: Machinery = {
  check: checkOptions,
  make(record, all) {
    if (MACHINE_OPTIONS.every((key) => record.options[key] === undefined)) return new Fixture(record, all.world);
    if (!record.zone) all.rules ??= new MechanismRules(all);
    return new Mechanism(record, all.world);
  },
};

/** Makes a world from a level, or over the host's own terrain. */
export function createWorld(terrain: Level | CollisionSource, options: WorldOptions = {}): World {
  return new WorldCore(terrain, options, machinery);
}
