import { diff, get } from '../stored/table.js';
import type { Children } from './children.js';
import type { SavedEntities } from './entities.js';
import { idOf } from './entity.js';
import { coinValue } from './pickups.js';

/** Gives a function for the value of the coins that are left, awake or asleep. It costs only what has changed. */
export function coinsLeft({ atlas, entities }: Children): () => number {
  let counted: SavedEntities;
  let left: number | undefined;
  const worth = (table: SavedEntities, serial: number): number => {
    const saved = get(table, serial);
    const entity = saved === undefined ? atlas.entity(serial) : saved?.entity;
    if (entity?.type !== 'coin' || saved?.value === 'collected') return 0;
    return coinValue({ ...entity, id: idOf(entity, serial) });
  };
  return () => {
    if (left === undefined) {
      left = 0;
      for (let serial = 1; serial <= atlas.entityCount; serial++) left += worth(undefined, serial);
    }
    const now = entities.save();
    diff(counted, now, (serial) => (left! += worth(now, serial) - worth(counted, serial)));
    counted = now;
    return left;
  };
}
