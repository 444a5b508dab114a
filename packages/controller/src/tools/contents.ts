import type { Character } from '../character/character.js';
import type { Neighbour } from '../rules/neighbours.js';
import { entriesOf } from '../stored/table.js';
import type { Platform, World } from '../world/world.js';
import { worldCore } from '../world/world-core.js';

/** A platform that is not as its level has it. A zone is one too, with `zone` set. */
export interface PlatformChange {
  readonly id: number;
  readonly zone: boolean;
  /** `changed` is one of the level's own that was moved, paused, started or made to crumble. */
  readonly how: 'added' | 'addedAndMoved' | 'changed' | 'removed';
}

const NONE: readonly never[] = [];
const lists = /* @__PURE__ */ new WeakMap<object, readonly PlatformChange[]>();

/** The platform with this id, such as `contacts.platform`, wherever in the world it is. */
export function platformOf(world: World, id: number): Platform | undefined {
  return worldCore(world).box(id);
}

/** In the order of their ids. It gives the same list for as long as nothing more happens to a platform or zone. */
export function changedPlatforms(world: World): readonly PlatformChange[] {
  const { changes, original } = worldCore(world).fixtures;
  if (!changes) return NONE;
  const known = lists.get(changes);
  if (known) return known;
  const list = entriesOf(changes).map(([id, record]): PlatformChange => {
    const own = original[id - 1];
    if (own) return { id, zone: own.zone, how: record ? 'changed' : 'removed' };
    const { zone, options, trail } = record!;
    const moved = trail.some(({ x, y }) => Math.abs(x - options.x) > 0.5 || Math.abs(y - options.y) > 0.5);
    return { id, zone, how: moved ? 'addedAndMoved' : 'added' };
  });
  lists.set(changes, list);
  return list;
}

/** Whether characters in it can meet, so that one's step might push another. */
export function hasBodies(world: World): boolean {
  return !!worldCore(world).bodies?.byId.size;
}

/** The living characters that others can push, in no set order. */
export function pushablesIn(world: World): readonly Character[] {
  const { bodies } = worldCore(world);
  if (!bodies?.anyPushable) return NONE;
  const found: Character[] = [];
  for (const body of bodies.byId.values())
    if ((body as Neighbour).options.pushable) found.push(body.character as Character);
  return found;
}
