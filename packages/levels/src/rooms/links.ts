import type { Entity, Link } from '@surefoot/controller';
import { compact, unlessEmpty } from '../compact.js';
import type { LevelDocument } from '../document.js';
import { quote } from '../level-error.js';
import { nameOf } from '../paths.js';

type Thing = Pick<Entity, 'id' | 'name'>;

/** Tiled and text have no type for a reference to another map, so it is written `ROOM#ID` in one of these. */
const leadsAway = /^(to|target|destination|leads_?to)$/i;

/** The links that an entity's properties spell out, before it is known whether they lead anywhere. */
export function writtenLinks(properties: Entity['properties'] = {}): Link[] {
  return Object.entries(properties).flatMap(([property, value]) => {
    const [, room, id] = (leadsAway.test(property) && typeof value === 'string' && /^([^#]*)#(.+)$/.exec(value)) || [];
    return id ? [compact({ property, id, room: room || undefined })] : [];
  });
}

function thingsOf({ entities = [], platforms = [], zones = [] }: LevelDocument): Thing[] {
  return [...entities, ...platforms, ...zones].filter(({ id }) => id !== undefined);
}

/** Gives a function that resolves an entity's links among these rooms, and drops those that lead nowhere. */
export function linker(
  rooms: readonly LevelDocument[],
): (entity: Entity, room: LevelDocument, warn: (why: string) => void) => Entity {
  const things = new Map(rooms.map((room) => [room, new Map<string, Thing>()]));
  const byLabel = new Map<string, LevelDocument>();
  // An LDtk iid is unique in its whole project, so it finds its room by itself.
  const byIid = new Map<Thing['id'], LevelDocument>();
  for (const [room, known] of things) {
    const own = thingsOf(room);
    if (room.source?.format === 'ldtk') for (const { id } of own) byIid.set(id, room);
    for (const thing of own.toReversed()) if (thing.name) known.set(thing.name, thing);
    for (const thing of own.toReversed()) known.set(String(thing.id), thing);
    if (room.id) byLabel.set(nameOf(room.id), room).set(room.id, room);
  }
  for (const room of rooms.toReversed()) byLabel.set(room.name, room);

  return (entity, room, warn) => {
    if (!entity.links) return entity;
    const links = entity.links.flatMap(({ property, id, room: label }) => {
      const named = label === undefined ? room : (byLabel.get(label) ?? byLabel.get(nameOf(label)));
      const there = named && things.get(named)?.has(String(id)) ? named : (byIid.get(id) ?? named);
      // A map that is opened by itself cannot know the rest of its world.
      if (!there && rooms.length === 1 && room.id === undefined) return [{ property, id, room: label }];
      const target = there && things.get(there)?.get(String(id));
      if (target?.id !== undefined)
        return [compact({ property, id: target.id, room: there === room ? undefined : there?.name })];
      const missing = there
        ? `${quote(String(id))}, but the room ${quote(there.name)} has no entity with that id`
        : `the room ${quote(label ?? '')}, which is not in the world`;
      warn(`The ${property} of the ${entity.type} at ${entity.x},${entity.y} refers to ${missing}. Set it again.`);
      return [];
    });
    return compact({ ...entity, links: unlessEmpty(links) });
  };
}
